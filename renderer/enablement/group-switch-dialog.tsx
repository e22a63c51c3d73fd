import type { AgentId } from '../../shared/agents/agent.ts'
import { isCellEnabled } from '../../shared/enablement/cell.ts'
import type { GridView } from '../../shared/ipc/enablement.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { showStepsIfAppControlled } from '../chat-apps/actions.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

interface SwitchRequest {
  readonly agentIds: AgentId[]
  readonly on: boolean
}

interface GroupSwitchProps {
  skillIds: SkillId[]
  /** True if one agent switches the group as a plugin, which cannot be combined with the other agents' switches. */
  isPlugin: boolean
  onSwitch(request: SwitchRequest): unknown
}

function AgentSwitches({
  view: { agents, cells },
  skillIds,
  isPlugin,
  onSwitch,
}: GroupSwitchProps & { view: GridView }) {
  const t = useT()
  const cellRows = skillIds.map((id) => cells[id]).filter((row) => row !== undefined)
  const countEnabled = (column: number) => cellRows.filter((row) => isCellEnabled(row[column] ?? 'none')).length
  const agentRows = agents.map(({ id, name }, column) => ({ name, agentIds: [id], enabledCount: countEnabled(column) }))
  const allAgentsRow = {
    name: t('sources.switch.allAgents'),
    agentIds: agents.map(({ id }) => id),
    enabledCount: agentRows.reduce((sum, { enabledCount }) => sum + enabledCount, 0),
  }
  if (agents.length === 0) return <p>{t('grid.noAgents')}</p>
  return (
    <ul className="rows">
      {[...agentRows, ...(agents.length > 1 && !isPlugin ? [allAgentsRow] : [])].map(
        ({ name, agentIds, enabledCount }) => (
          <li key={name} className="row" aria-label={name}>
            <strong className="grow truncate">{name}</strong>
            {agentIds.length === 1 && (
              <span className="muted">
                {t('sources.switch.count', { enabled: enabledCount, total: cellRows.length })}
              </span>
            )}
            <Button
              isDisabled={enabledCount === cellRows.length * agentIds.length}
              onPress={() => onSwitch({ agentIds, on: true })}
            >
              {t('sources.switch.on')}
            </Button>
            <Button isDisabled={enabledCount === 0} onPress={() => onSwitch({ agentIds, on: false })}>
              {t('sources.switch.off')}
            </Button>
          </li>
        ),
      )}
    </ul>
  )
}

function GroupSwitchDialog({ title, ...props }: GroupSwitchProps & { title: string }) {
  return (
    <Dialog title={title} size="medium">
      <QueryResultView query={useIpcQuery('getEnablementGrid', {})}>
        {(view) => <AgentSwitches {...props} view={view} />}
      </QueryResultView>
    </Dialog>
  )
}

/** Shows how many of `skillIds` each agent has enabled, and previews enabling or disabling all of them. */
export async function showGroupSwitchDialog(title: string, skillIds: SkillId[], pluginName?: string): Promise<void> {
  const plugins = pluginName ? await invokeRequest('listPlugins', {}) : []
  const enabledPlugins = plugins.filter(({ name, isEnabled }) => name === pluginName && isEnabled)
  const request = await showDialog<SwitchRequest>((close) => (
    <GroupSwitchDialog title={title} skillIds={skillIds} isPlugin={enabledPlugins.length > 0} onSwitch={close} />
  ))
  const plugin = enabledPlugins.find(({ agentId }) => request?.agentIds.includes(agentId))
  if (plugin && request?.on === false)
    await reviewChange(
      await invokeRequest('previewPluginSwitch', { agentId: plugin.agentId, key: plugin.key, on: false }),
    )
  else if (request && !(await showStepsIfAppControlled(skillIds, request.on, request.agentIds)))
    await reviewChange(await invokeRequest('previewEnablement', { skillIds, ...request }), {
      isBulk: skillIds.length > 1,
    })
}
