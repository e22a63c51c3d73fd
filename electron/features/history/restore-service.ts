import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { History } from '../../changes/history/history.ts'
import { resolveHistoryPath } from '../../changes/history/resolve-path.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import { proposeHunkRestore, proposeRestore, type ProposedRestore } from './restore.ts'
import type { SkillMoveHandler } from './skill-move-handler.ts'

export interface RestoreResult extends Pick<ChangePreview, 'files' | 'notes'> {
  /** The skill's path before the restore. */
  readonly directory: string
  readonly destination: string
}

interface Dependencies {
  readonly library: Library
  readonly history: History
  readonly pendingChanges: PendingChangeStore
  readonly moveHandler: SkillMoveHandler
}

/** Restores a version of a skill, some of its files, or one hunk. */
export class RestoreService {
  private readonly library: Library
  private readonly history: History
  private readonly pendingChanges: PendingChangeStore
  private readonly moveHandler: SkillMoveHandler

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.history = dependencies.history
    this.pendingChanges = dependencies.pendingChanges
    this.moveHandler = dependencies.moveHandler
  }

  previewRestore({ skillId, versionId, files }: RequestInput<'previewRestore'>): ChangePreview {
    const directory = this.library.getSkill(skillId).path
    const source = { directory, key: this.history.keys.getKey(directory), versionId }
    return this.previewProposal(directory, proposeRestore(this.history, this.library.state, source, files))
  }

  previewHunkRestore({ skillId, ...hunkSelection }: RequestInput<'previewRestoreHunk'>): ChangePreview {
    const directory = this.library.getSkill(skillId).path
    return this.previewProposal(
      directory,
      proposeHunkRestore(this.history, this.library.state, directory, hunkSelection),
    )
  }

  /** Restores without a confirmation, and throws on failure. `skillPath` may be outside the library, or deleted. */
  async restoreAtPath(
    skillPath: string,
    versionId: string,
    options: { files?: readonly string[]; isDryRun?: boolean },
  ): Promise<RestoreResult> {
    const { directory, key } = resolveHistoryPath(this.history, skillPath)
    const { change, destination } = proposeRestore(
      this.history,
      this.library.state,
      { directory, key, versionId },
      options.files,
    )
    if (options.isDryRun) {
      const { blockingError, files, notes, warnings = [] } = this.previewProposal(directory, { change, destination })
      if (blockingError) throw new UserFacingError(blockingError.id, blockingError.values)
      return { directory, destination, files, notes: [...notes, ...warnings] }
    }
    const outcome = await this.pendingChanges.applyChangeOrThrow(
      change,
      this.moveHandler.createHooks(directory, destination),
    )
    const { files, notes } = outcome.describe()
    return { directory, destination, files, notes: [...notes, ...(change.warnings ?? [])] }
  }

  private previewProposal(directory: string, { change, destination }: ProposedRestore): ChangePreview {
    return this.pendingChanges.previewChange(change, this.moveHandler.createHooks(directory, destination))
  }
}
