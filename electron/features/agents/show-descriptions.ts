import type { AgentSetup } from '../../../shared/agents/agent.ts'
import type { ProposedChange } from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { setTomlValue } from '../../library/agents/edit-toml.ts'
import { createSettingsEditSteps } from '../enablement/switch-change.ts'

export const enableDescriptions = (text: string) => setTomlValue(text, 'features', 'omit_skill_descriptions', false)

/** Codex lists only skill names to its model until `omit_skill_descriptions` is false. */
export function createShowDescriptionsChange(codex: AgentSetup): ProposedChange {
  const values = { agent: codex.name }
  if (!codex.switchFile) throw new UserFacingError('agents.gone')
  return {
    reason: 'switch',
    title: createMessage('agents.showDescriptions.title', values),
    steps: createSettingsEditSteps(codex, codex.switchFile, enableDescriptions),
  }
}
