import path from 'node:path'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { DeletedSkill } from '../../../shared/changes/version.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { findAvailableRestorePath, findDeletedSkill, listDeletedSkills } from '../../changes/history/deleted.ts'
import type { History } from '../../changes/history/history.ts'
import { deleteSkillHistory } from '../../changes/history/maintenance.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import { getWritePolicy } from '../../changes/writer/write-policy.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { proposeUndelete } from './restore.ts'

interface Dependencies {
  readonly library: Library
  readonly history: History
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

/** Lists, restores and purges the skills that exist only in history. */
export class DeletedSkillService {
  private readonly library: Library
  private readonly history: History
  private readonly pendingChanges: PendingChangeStore
  private readonly events: EventBus

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.history = dependencies.history
    this.pendingChanges = dependencies.pendingChanges
    this.events = dependencies.events
  }

  async listDeletedSkills(): Promise<DeletedSkill[]> {
    const skills = await listDeletedSkills(this.history)
    return skills.map((skill) => ({ ...skill, location: toDisplayPath(this.library.host.home, skill.location) }))
  }

  previewRestore(key: string): ChangePreview {
    const { state, host } = this.library
    const { name, location, versionId } = this.requireDeletedSkill(key)
    const directory = findAvailableRestorePath(location)
    const change = proposeUndelete(this.history, { directory, key, versionId })
    const preview = this.pendingChanges.previewChange({ ...change, title: createMessage('deleted.title', { name }) })
    const isListed = getWritePolicy(state).isInRoot(directory) || this.history.records.readLastSeen(key)?.links.length
    const notes = [
      ...(directory === location ? [] : [createMessage('deleted.newPlace', { name: path.basename(directory) })]),
      ...(isListed ? [] : [createMessage('deleted.unlisted', { location: toDisplayPath(host.home, directory) })]),
    ]
    return { ...preview, notes: [...notes, ...preview.notes] }
  }

  async purgeSkill(key: string): Promise<void> {
    await deleteSkillHistory(this.history, this.requireDeletedSkill(key).key)
    this.events.emit('historyChanged', null)
  }

  private requireDeletedSkill(key: string): DeletedSkill {
    const skill = findDeletedSkill(this.history, key)
    if (!skill) throw new UserFacingError('deleted.notAnyMore')
    return skill
  }
}
