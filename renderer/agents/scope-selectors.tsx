import type { AgentScope, AgentView } from '../../shared/ipc/agents.ts'
import { Select } from '../components/fields.tsx'
import { ModelSelect } from '../fit/model-select.tsx'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { setScopeProject } from './scope.ts'

const NO_PROJECT = 'none'

export function ScopeSelectors({ scope, view }: { scope: AgentScope; view: AgentView }) {
  const t = useT()
  const projects = useLibrary((view) => view.settings.directories).filter(({ kind }) => kind === 'project')
  return (
    <div className="agent-choices">
      <ModelSelect view={view} />
      {projects.length > 0 && (
        <Select
          label={t('agents.project')}
          value={projects.find(({ id }) => id === scope.projectId)?.id ?? NO_PROJECT}
          onChange={(id) => setScopeProject(id === NO_PROJECT ? undefined : id)}
          options={[
            { value: NO_PROJECT, label: t('agents.project.none') },
            ...projects.map(({ id, location }) => ({ value: id, label: location })),
          ]}
        />
      )}
    </div>
  )
}
