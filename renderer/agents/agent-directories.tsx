import { FolderOpen } from 'lucide-react'
import type { AgentView } from '../../shared/ipc/agents.ts'
import { IconButton } from '../components/button.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

export function AgentDirectories({ view }: { view: AgentView }) {
  const t = useT()
  return (
    <>
      <p className="muted">{t('agents.folders.intro', { agent: view.name })}</p>
      <ul className="rows agent-rows">
        {view.directories.map(({ id, location, kind, plugin = '', exists, skillCount }) => (
          <li key={id} className="row">
            <div className="grow">
              <code className={exists ? undefined : 'muted'}>{location}</code>
              <p className="small muted">{t(`agents.folder.${kind}`, { plugin })}</p>
            </div>
            <span className="small muted agent-cost">
              {exists ? t('skills.count', { count: skillCount }) : t('agents.folder.missing')}
            </span>
            {exists && (
              <IconButton
                icon={FolderOpen}
                label={t('agents.folder.reveal')}
                onPress={() => invokeRequest('revealAgentDirectory', { folderId: id })}
              />
            )}
          </li>
        ))}
      </ul>
    </>
  )
}
