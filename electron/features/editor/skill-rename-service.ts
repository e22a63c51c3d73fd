import path from 'node:path'
import type { ChangePreview, ChangeStep } from '../../../shared/changes/change.ts'
import { setSkillName } from '../../../shared/editor/names.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import { preserveDisabledState } from '../enablement/keep-disabled.ts'
import type { SkillMoveHandler } from '../history/skill-move-handler.ts'
import { encodeUtf8 } from './contents.ts'
import type { DraftStore } from './draft-store.ts'
import { requireAvailableName } from './skill-names.ts'

function createNameSteps(skill: Skill, name: string): ChangeStep[] {
  const { source, path: directory, directoryName } = skill
  if (source.kind !== 'file') return []
  const { text, encoding } = getSkillDocument(skill)
  if (encoding !== 'utf-8') throw new UserFacingError('editor.renameNeedsUtf8')
  const bytes = encodeUtf8(setField(text, 'name', name, directoryName))
  return [{ kind: 'write', directory, file: source.fileName, bytes, base: source.bytes }]
}

interface Dependencies {
  readonly library: Library
  readonly skillKeys: SkillKeyStore
  readonly drafts: DraftStore
  readonly pendingChanges: PendingChangeStore
  readonly moveHandler: SkillMoveHandler
}

/** Renames a skill: its `name` field, its directory and its draft. */
export class SkillRenameService {
  private readonly library: Library
  private readonly skillKeys: SkillKeyStore
  private readonly drafts: DraftStore
  private readonly pendingChanges: PendingChangeStore
  private readonly moveHandler: SkillMoveHandler

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.skillKeys = dependencies.skillKeys
    this.drafts = dependencies.drafts
    this.pendingChanges = dependencies.pendingChanges
    this.moveHandler = dependencies.moveHandler
  }

  /**
   * Renames the skill directory after `nameSteps` have written `name` to the skill file. History, drafts and tests
   * follow by key.
   */
  createRenameChange(skill: Skill, name: string, nameSteps: readonly ChangeStep[]) {
    requireAvailableName(this.library.state.skills, name, skill.id)
    const to = path.join(path.dirname(skill.path), name)
    const step: ChangeStep = skill.isStandaloneFile
      ? { kind: 'adopt-file', path: skill.path, directory: to }
      : { kind: 'move-folder', directory: skill.path, to }

    const title = createMessage('editor.change.rename', { from: getSkillDocument(skill).name, to: name })
    return {
      change: preserveDisabledState(this.library.state, { reason: 'rename', title, steps: [...nameSteps, step] }),
      ...this.moveHandler.createHooks(skill.path, to),
    }
  }

  previewRename({ skillId, name }: RequestInput<'previewSkillRename'>): ChangePreview {
    const skill = this.library.getSkill(skillId)
    const key = this.skillKeys.getKey(skill.path)
    const { change, onApplied, onUndone } = this.createRenameChange(skill, name, createNameSteps(skill, name))

    /** Without this, an unsaved draft would appear to conflict with the rename, and saving it would revert the rename. */
    const renameDraft = (newName: string) => {
      const draft = this.drafts.getDraft(key, SKILL_FILE_NAME)
      if (draft)
        this.drafts.saveDraft({
          ...draft,
          base: setSkillName(draft.base, newName),
          text: setSkillName(draft.text, newName),
        })
    }

    return this.pendingChanges.previewChange(change, {
      onApplied: () => {
        renameDraft(name)
        onApplied()
      },
      onUndone: () => {
        renameDraft(getSkillDocument(skill).name)
        onUndone()
      },
    })
  }
}
