import { useState } from 'react'
import type { AgentAccess } from '../../shared/ipc/editor.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { tryApplyChange } from '../changes/try-apply-change.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

function AccessRow({ access, onToggle }: { access: AgentAccess; onToggle(): Promise<void> }) {
  const t = useT()
  const installedAgents = useLibrary((view) => view.agents)
  const getAgentDisplayName = (agentId: string) => installedAgents.find(({ id }) => id === agentId)?.name ?? agentId
  const { agentId, accessKind, location, coupledAgents } = access
  const agent = getAgentDisplayName(agentId)
  return (
    <li className="row">
      <div className="grow">
        <strong>{agent}</strong>
        <p className="small muted">
          {t(`editor.access.${accessKind}`, { location })}{' '}
          {coupledAgents.length > 0 && t('editor.access.together', { agents: coupledAgents.map(getAgentDisplayName) })}
        </p>
      </div>
      {accessKind !== 'own' && (
        <Button
          aria-label={t(accessKind === 'link' ? 'editor.access.removeFrom' : 'editor.access.addTo', { agent })}
          onPress={onToggle}
        >
          {t(accessKind === 'link' ? 'editor.access.remove' : 'editor.access.add')}
        </Button>
      )}
    </li>
  )
}

function AccessDialog({ skill, onClose }: { skill: SkillSummary; onClose(): void }) {
  const t = useT()
  const query = useIpcQuery('listAgentAccess', { skillId: skill.id })
  const [failure, setFailure] = useState<Message>()

  async function toggleAccess({ agentId, accessKind }: AgentAccess) {
    try {
      const result = await tryApplyChange(
        await invokeRequest('previewAgentAccess', { skillId: skill.id, agentId, hasAccess: accessKind === 'none' }),
      )
      if (result.kind === 'applied') onClose()
      else setFailure(result.message)
    } catch (error) {
      setFailure(toErrorMessage(error))
    }
  }

  return (
    <Dialog title={t('editor.access.title', { name: formatSkillLabel(skill) })} size="medium">
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <p className="muted">{t('editor.access.note', { location: skill.location })}</p>
      <QueryResultView query={query}>
        {(accessEntries) => (
          <ul className="rows">
            {accessEntries.map((access) => (
              <AccessRow key={access.agentId} access={access} onToggle={() => toggleAccess(access)} />
            ))}
            {accessEntries.length === 0 && <li>{t('editor.access.noAgents')}</li>}
          </ul>
        )}
      </QueryResultView>
    </Dialog>
  )
}

export const showAgentAccessDialog = (skill: SkillSummary) =>
  showDialog((close) => <AccessDialog skill={skill} onClose={close} />)
