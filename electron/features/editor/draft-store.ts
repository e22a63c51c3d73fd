import type { DraftSummary } from '../../../shared/ipc/editor.ts'
import { UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { openDraftFile, readDrafts, getDraftFileName, type Draft } from './draft-files.ts'
import { getErrorCode } from '../../platform/file-errors.ts'
import type { EventBus } from '../../platform/events.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import { removePath } from '../../platform/retry-locked.ts'

/** Stores unsaved edits, one file per edited file. Only one app instance runs at a time, so the files are read once. */
export class DraftStore {
  private readonly host: HostEnvironment
  private readonly skillKeys: SkillKeyStore
  private readonly events: EventBus
  private readonly notify = (notice: Message) => void this.events.emit('noticePosted', notice)
  private readonly draftsByName = new Map<string, Draft>()
  /** Names of the drafts that are unmodified since they were loaded from disk. */
  private readonly loadedNames = new Set<string>()

  constructor(host: HostEnvironment, skillKeys: SkillKeyStore, events: EventBus) {
    this.host = host
    this.skillKeys = skillKeys
    this.events = events
    this.loadDrafts()
  }

  /** Reloads the stored drafts, which change when a backup is restored or that restore is undone. */
  loadDrafts(): void {
    for (const name of this.loadedNames) this.draftsByName.delete(name)
    this.loadedNames.clear()
    for (const draft of readDrafts(this.host, this.notify)) {
      const name = getDraftFileName(draft.key, draft.file)
      if (this.draftsByName.has(name)) continue
      this.draftsByName.set(name, draft)
      this.loadedNames.add(name)
    }
  }

  getDraft(key: string, file: string): Draft | undefined {
    return this.draftsByName.get(getDraftFileName(key, file))
  }

  /** Returns the unsaved text of the SKILL.md of `skill`. Pass it to `applyDraft` for a listing that includes it. */
  getDraftText(skill: Skill): string | undefined {
    return this.getDraft(this.skillKeys.getKey(skill.path), SKILL_FILE_NAME)?.text
  }

  requireDraft(key: string, file: string): Draft {
    const draft = this.getDraft(key, file)
    if (!draft) throw new UserFacingError('editor.draft.gone')
    return draft
  }

  listSkillDrafts(skill: Skill): Draft[] {
    const key = this.skillKeys.getKey(skill.path)
    return [...this.draftsByName.values()].filter((draft) => draft.key === key)
  }

  /** Updates memory before disk, so that a full disk loses nothing while the app is running. */
  saveDraft(draft: Draft): void {
    if (draft.text === draft.base) return this.deleteDraft(draft.key, draft.file)
    const name = getDraftFileName(draft.key, draft.file)
    const isNew = !this.draftsByName.has(name)
    this.draftsByName.set(name, draft)
    this.loadedNames.delete(name)
    if (isNew) this.events.emit('draftsChanged', null)
    try {
      this.openStoredFile(name).update(() => ({ draft }))
    } catch (error) {
      throw error instanceof UserFacingError
        ? error
        : new UserFacingError('editor.draft.notKept', { detail: getErrorCode(error) ?? '' })
    }
  }

  deleteDraft(key: string, file: string): void {
    const name = getDraftFileName(key, file)
    if (!this.draftsByName.delete(name)) return
    // A file written by a newer release reads as empty, and is not deleted.
    if (this.openStoredFile(name).readOrInitial().draft) removePath(this.openStoredFile(name).path)
    this.events.emit('draftsChanged', null)
  }

  listSummaries(skills: readonly Skill[]): DraftSummary[] {
    const skillsByKey = this.draftsByName.size > 0 ? this.skillKeys.indexSkillsByKey(skills) : undefined
    return [...this.draftsByName.values()].map(({ key, file, skillName }) => ({
      key,
      file,
      skillName,
      skillId: skillsByKey?.get(key)?.id,
    }))
  }

  private openStoredFile(name: string) {
    return openDraftFile(this.host, name, this.notify)
  }
}
