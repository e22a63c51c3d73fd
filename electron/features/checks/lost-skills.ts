import type { ProposedChange } from '../../../shared/changes/change.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import { getNodeContent, type FileTree } from '../../changes/history/tree.ts'
import type { LibraryState } from '../../library/state.ts'
import { createRestoreChange } from '../../changes/history/restore-change.ts'

/**
 * The rules that indicate that another program erased a skill, mapped to the files to restore. Undefined means all
 * files.
 */
const RESTORED_FILES_BY_RULE = new Map([
  ['folder-empty', undefined],
  ['file-missing', [SKILL_FILE_NAME]],
  ['file-empty', [SKILL_FILE_NAME]],
])

const hasInstructions = ({ tree }: { tree: FileTree }) =>
  Boolean(getNodeContent(new Map(tree).get(SKILL_FILE_NAME))?.size)

/**
 * Returns a change that restores the missing files from history, if it has them. Rules cannot provide this fix, because
 * they have no access to history.
 */
export function findRestoreFix(
  { keys, records }: History,
  { byId }: LibraryState,
  { rule, skillIds }: Finding,
): ProposedChange | undefined {
  const directory = RESTORED_FILES_BY_RULE.has(rule) ? byId.get(skillIds[0] ?? '')?.path : undefined
  if (directory === undefined) return undefined
  const key = keys.getKey(directory)
  const version = records.findLatestVersion(key, hasInstructions)
  const change =
    version && createRestoreChange({ directory, key, versionId: version.id }, RESTORED_FILES_BY_RULE.get(rule))
  return change && { ...change, title: createMessage('finding.restore') }
}

export const addRestoreFix = (history: History, state: LibraryState, finding: Finding): Finding =>
  findRestoreFix(history, state, finding)
    ? { ...finding, fix: 'choice', advice: createMessage('finding.restore.advice') }
    : finding
