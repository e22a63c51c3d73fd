import { getAgentName } from '../../shared/agents/catalog.ts'
import { CHAT_SERVICE_NAMES, isChatApp } from '../../shared/agents/chat-apps.ts'
import type { BudgetCost, SourceView } from '../../shared/ipc/install.ts'
import { Checkbox, Select } from '../components/fields.tsx'
import { Banner, Progress } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { Note } from './notes.tsx'
import type { InstallSelection } from './use-install-selection.ts'

const GLOBAL_SCOPE = 'everywhere'
const ADD_PROJECT_OPTION = 'another'

function BudgetCostSummary({ cost: { agent, adds, required, limit, crowdedOut, unseen } }: { cost: BudgetCost }) {
  const t = useT()
  const [firstUnlistedSkill] = unseen
  return (
    <div className="install-cost stack tight small">
      {limit !== undefined && (
        <Progress label={t('add.budget', { agent: getAgentName(agent) })} completed={required} total={limit} />
      )}
      <p className="muted">
        {t(limit === undefined ? 'add.cost' : 'add.costOfLimit', {
          amount: adds,
          wanted: required.toLocaleString('en'),
          limit: limit?.toLocaleString('en') ?? '',
        })}
      </p>
      {crowdedOut > 0 && <Note tone="warning">{t('add.crowdsOut', { count: crowdedOut })}</Note>}
      {firstUnlistedSkill && (
        <Note tone="warning">{t('add.unseen', { ...firstUnlistedSkill, count: unseen.length })}</Note>
      )}
    </div>
  )
}

/** Selects the target agents and the scope (global or project), and shows the budget cost for each agent. */
export function InstallTargets({ source, selection }: { source: SourceView; selection: InstallSelection }) {
  const t = useT()
  const { installRequest, preview, selectedIndexes } = selection
  const getCurrentProjects = () => useLibrary.getState().settings.directories.filter(({ kind }) => kind === 'project')
  const projects = useLibrary((view) => view.settings.directories).filter(({ kind }) => kind === 'project')
  const scopeOptions = [
    { value: GLOBAL_SCOPE, label: t('add.where.everywhere') },
    ...projects.map(({ id, location }) => ({ value: id, label: t('add.where.project', { name: location }) })),
    { value: ADD_PROJECT_OPTION, label: t('add.where.another') },
  ]
  async function handleScopeChange(value: string) {
    if (value !== ADD_PROJECT_OPTION) return selection.setProjectId(value === GLOBAL_SCOPE ? undefined : value)
    await invokeRequest('addDirectory', { kind: 'project' })
    const addedProject = getCurrentProjects().find(({ id }) => !projects.some((project) => project.id === id))
    if (addedProject) selection.setProjectId(addedProject.id)
  }

  return (
    <div className="add-audience stack">
      <Select
        label={t('add.where')}
        options={scopeOptions}
        value={installRequest.projectId ?? GLOBAL_SCOPE}
        onChange={(value) => void handleScopeChange(value)}
      />
      <div className="stack" role="group" aria-label={t('add.agents')}>
        <h3>{t('add.agents')}</h3>
        {preview.error && <Banner tone="warning">{t(preview.error)}</Banner>}
        {source.agents.map(({ id, name }) => {
          const cost = selectedIndexes.length > 0 ? preview.data?.costs.find(({ agent }) => agent === id) : undefined
          const otherAgentIds = installRequest.agents.filter((agentId) => agentId !== id)
          return (
            <div key={id} className="stack tight">
              <Checkbox
                isSelected={installRequest.agents.includes(id)}
                onChange={(isSelected) => selection.setAgents(isSelected ? [...otherAgentIds, id] : otherAgentIds)}
              >
                {name}
              </Checkbox>
              {preview.data?.alsoReaches.includes(id) && (
                <div className="install-cost small">
                  <Note tone="info">{t('add.sharesFolder')}</Note>
                </div>
              )}
              {isChatApp(id) && installRequest.agents.includes(id) && (
                <p className="install-cost small muted">{t('chat.addNote', { app: CHAT_SERVICE_NAMES[id] })}</p>
              )}
              {cost && !isChatApp(id) && <BudgetCostSummary cost={cost} />}
            </div>
          )
        })}
      </div>
    </div>
  )
}
