import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { formatLabel } from '../../../shared/authoring/draft-secrets.ts'
import { skillDraftSchema, type SkillDraft } from '../../../shared/authoring/skill-draft.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { EventBus } from '../../platform/events.ts'
import { getErrorCode } from '../../platform/file-errors.ts'
import { listDirectoryNames } from '../../storage/private-file.ts'
import { StoredFile, type StoredFormat } from '../../storage/stored-file.ts'
import { removePath } from '../../platform/retry-locked.ts'

const FORMAT: StoredFormat<{ draft?: SkillDraft }> = {
  version: 1,
  schema: z.object({ draft: skillDraftSchema }),
  initial: {},
}

/** Stores unpublished skills, one file for each. */
export class SkillDraftStore {
  private readonly directory: string
  private readonly events: EventBus

  constructor(dataDirectory: string, events: EventBus) {
    this.directory = path.join(dataDirectory, 'skill-drafts')
    this.events = events
  }

  listDrafts(): SkillDraft[] {
    return listDirectoryNames(this.directory)
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => this.openFile(path.basename(name, '.json')).readOrInitial().draft ?? [])
  }

  listSummaries(): { id: string; label: string }[] {
    return this.listDrafts()
      .map(({ id, title, purpose, instructions }) => ({
        id,
        label: formatLabel(title.trim() || purpose.trim() || instructions.trim()),
      }))
      .sort((a, b) => a.label.localeCompare(b.label))
  }

  hasDraft(id: string): boolean {
    return fs.existsSync(this.openFile(id).path)
  }

  getDraft(id: string): SkillDraft {
    const { draft } = this.openFile(id).read()
    if (!draft) throw new UserFacingError('authoring.draftGone')
    return draft
  }

  saveDraft(draft: SkillDraft): void {
    try {
      this.openFile(draft.id).update(() => ({ draft }))
    } catch (error) {
      if (error instanceof UserFacingError) throw error
      throw new UserFacingError('authoring.notSaved', { detail: getErrorCode(error) ?? '' })
    }
    this.events.emit('skillDraftsChanged', null)
  }

  deleteDraft(id: string): void {
    const file = this.openFile(id)
    if (!file.read().draft) return
    removePath(file.path)
    this.events.emit('skillDraftsChanged', null)
  }

  /** Adds the drafts of a backup, and returns a rollback function. A local draft is newer, so it is never overwritten. */
  addMissingDrafts(drafts: readonly SkillDraft[]): () => void {
    const missingDrafts = drafts.filter(({ id }) => !this.hasDraft(id))
    for (const draft of missingDrafts) this.saveDraft(draft)
    const readContent = (id: string) => JSON.stringify(this.openFile(id).readOrInitial().draft)
    const contents = new Map(missingDrafts.map(({ id }) => [id, readContent(id)]))
    return () => {
      for (const [id, content] of contents) if (readContent(id) === content) this.deleteDraft(id)
    }
  }

  private openFile(id: string) {
    const filePath = path.join(this.directory, `${id}.json`)
    return new StoredFile(filePath, FORMAT, (notice) => this.events.emit('noticePosted', notice))
  }
}
