import type { ProposedChange } from '../../../shared/changes/change.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import { createDefaultAgentSetup } from '../../../shared/agents/catalog.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { findJsonNode, replaceJsonNode } from '../../library/agents/edit-json.ts'
import type { LibraryState } from '../../library/state.ts'
import { replaceDenyRules } from '../enablement/deny-rule-edits.ts'
import { createSettingsEditSteps, readSettings } from '../enablement/switch-change.ts'
import { createLinkRestoreChanges } from './restore-link.ts'

function replacePluginEntry(text: string, entry: string, correctedEntry: string): string {
  const list = findJsonNode(text, ['skills'])
  const node = (list?.children ?? [list]).find((item) => item?.value === entry)
  if (!node) throw new TypeError(`skills does not contain ${entry}`)
  return replaceJsonNode(text, node, correctedEntry)
}

function createLineRemovalChange(file: string, line: number, name: string): ProposedChange {
  const { base, text } = readSettings(file, () => ({}))
  const lines = text.split(/(?<=\n)/)
  if (!lines[line - 1]?.includes(name)) throw new UserFacingError('finding.gone')
  const bytes = new TextEncoder().encode(lines.toSpliced(line - 1, 1).join(''))
  const title = createMessage('check.fix.removeInstruction', { name })
  return { reason: 'fix', title, steps: [{ kind: 'write-settings', path: file, bytes, base }] }
}

/** Returns one change for each way to apply `finding.repair`. */
export function createRepairChanges(state: LibraryState, { repair, skillIds }: Finding): ProposedChange[] {
  const editClaudeFile = (file: string, edit: (text: string) => string) =>
    createSettingsEditSteps(createDefaultAgentSetup('claude-code'), file, edit)
  switch (repair?.kind) {
    case undefined:
      return []
    case 'remove-deny-rule': {
      const steps = editClaudeFile(repair.file, (text) => replaceDenyRules(text, [repair.rule]))
      return [{ reason: 'fix', title: createMessage('check.fix.removeDenyRule', { rule: repair.rule }), steps }]
    }
    case 'correct-plugin-entry': {
      const { file, entry, correctedEntry } = repair
      const title = createMessage('check.fix.correctPluginEntry', { entry: correctedEntry })
      const steps = editClaudeFile(file, (text) => replacePluginEntry(text, entry, correctedEntry))
      return [{ reason: 'fix', title, steps, warnings: [createMessage('check.fix.pluginUpdateReverts')] }]
    }
    case 'remove-instruction':
      return [createLineRemovalChange(repair.file, repair.line, repair.name)]
    case 'restore-link': {
      const skill = state.byId.get(skillIds[0] ?? '')
      return skill ? createLinkRestoreChanges(state, skill, repair.target) : []
    }
  }
}
