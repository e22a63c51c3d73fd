import * as z from 'zod'
import { RECOVERY_CHOICES, type ApplyResult, type ChangePreview, type InterruptedChange } from '../changes/change.ts'
import type { FileDiff } from '../changes/file-diff.ts'
import { defineRequest, skillId } from './request.ts'
import type { DeletedSkill, HistorySize, SkillHistory } from '../changes/version.ts'
import { MAX_NAME_CHARACTERS, MAX_NOTE_CHARACTERS } from '../changes/version.ts'

const changeId = z.uuid()
/** History keys have the same format as skill ids. */
const key = skillId
const versionId = z.string().regex(/^\d{1,15}$/)
/** Looked up among a version's files, never on disk. */
const file = z.string().max(4_096)
const lineIndex = z.int().min(0)
const label = z.strictObject({
  name: z.string().min(1).max(MAX_NAME_CHARACTERS),
  note: z.string().max(MAX_NOTE_CHARACTERS),
})

export const changesRequests = {
  applyChange: defineRequest<ApplyResult>().acceptInput({ changeId }),
  undoChange: defineRequest<ApplyResult>().acceptInput({ changeId }),
  listInterruptedChanges: defineRequest<InterruptedChange[]>().acceptInput({}),
  recoverChange: defineRequest<ApplyResult>().acceptInput({ changeId, choice: z.enum(RECOVERY_CHOICES) }),

  listVersions: defineRequest<SkillHistory>().acceptInput({ skillId }),
  /** Without `from`, returns every file of `to`. */
  compareVersions: defineRequest<FileDiff[]>().acceptInput({ key, from: versionId.optional(), to: versionId }),
  compareSkills: defineRequest<FileDiff[]>().acceptInput({ a: skillId, b: skillId }),
  previewRestore: defineRequest<ChangePreview>().acceptInput({
    skillId,
    versionId,
    files: z.array(file).min(1).max(2).optional(),
  }),
  previewRestoreHunk: defineRequest<ChangePreview>().acceptInput({
    skillId,
    versionId,
    currentId: versionId,
    file,
    hunk: z.strictObject({ beforeFrom: lineIndex, beforeTo: lineIndex, afterFrom: lineIndex, afterTo: lineIndex }),
  }),
  labelVersion: defineRequest().acceptInput({ key, versionId, label: label.optional() }),
  /** Creates a named version that also sets the skill's version number, adds a changelog entry, or both. */
  previewRelease: defineRequest<ChangePreview>().acceptInput({
    skillId,
    label,
    number: z.string().min(1).max(MAX_NAME_CHARACTERS).optional(),
    logs: z.boolean(),
  }),

  listDeletedSkills: defineRequest<DeletedSkill[]>().acceptInput({}),
  previewRestoreDeletedSkill: defineRequest<ChangePreview>().acceptInput({ key }),
  purgeDeletedSkill: defineRequest().acceptInput({ key }),
  getHistorySize: defineRequest<HistorySize>().acceptInput({}),
  revealHistory: defineRequest().acceptInput({}),
}

export interface ChangesEvents {
  /** A skill has a new version, or was deleted or restored. */
  historyChanged: null
}
