import type { ChangePreview, ProposedChange } from '../../../shared/changes/change.ts'
import { createFileDiff } from '../../../shared/changes/file-diff.ts'
import {
  createCollisionPredicate,
  createSyncSteps,
  decodeUtf8Text,
  type FileSet,
  type InstalledDirectory,
  type SkillFile,
} from '../../../shared/install/files.ts'
import { mergeUpdate, type MergeConflict } from '../../../shared/install/merge.ts'
import type { UpdatePreview } from '../../../shared/ipc/install.ts'
import type { OverwriteSummary } from '../../../shared/ipc/sources.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { createEventHooks, type PendingChangeStore } from '../../changes/pending-changes.ts'
import type { EventBus } from '../../platform/events.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import { createLockEntryReader } from './lock-files.ts'
import { findOverwrittenEdits, type OverwrittenEdit } from './overwritten-edits.ts'
import type { SourceStore } from './source-store.ts'

export interface ReapplyPlan {
  readonly change: ProposedChange
  readonly files: FileSet
  readonly editedFiles: readonly string[]
  readonly conflicts: readonly MergeConflict[]
}

interface ReapplyDependencies {
  readonly history: History
  readonly sourceStore: SourceStore
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

/** Merges each edit into `installed`. In a conflict the edit wins, unless `takeTheirs` lists the file. */
function mergeEdits(installed: InstalledDirectory, edits: readonly OverwrittenEdit[], takeTheirs: readonly string[]) {
  const files = new Map(installed.files)
  const conflicts = new Map<string, MergeConflict>()
  for (const { file, before, after } of edits) {
    const currentFile = files.get(file)
    if (!currentFile && createCollisionPredicate([...files.keys(), ...installed.otherEntries])(file)) {
      conflicts.set(file, { file, kind: 'in-the-way' })
      continue
    }
    const executable = currentFile?.executable ?? false
    const toFileSet = (bytes?: Uint8Array) => new Map<string, SkillFile>(bytes && [[file, { bytes, executable }]])
    const result = mergeUpdate({
      base: new Map(before && [[file, { hash: computeSha256(before), executable, text: decodeUtf8Text(before) }]]),
      mine: { files: toFileSet(after), otherEntries: [] },
      theirs: toFileSet(currentFile?.bytes),
      takeTheirs,
      computeHash: computeSha256,
    })
    const mergedFile = result.files.get(file)
    if (mergedFile) files.set(file, mergedFile)
    else files.delete(file)
    for (const conflict of result.conflicts) conflicts.set(file, conflict)
  }
  return { files, conflicts: [...conflicts.values()] }
}

/** Finds the user's edits that an update or a reinstall overwrote, and merges them into the current files. */
export class ReapplyService {
  private readonly dependencies: ReapplyDependencies
  /** An overwrite changes a skill's files, which yields a new `Skill` object. */
  private intactSkills = new WeakSet<Skill>()

  constructor(dependencies: ReapplyDependencies) {
    this.dependencies = dependencies
  }

  getOverwriteSummary(skill: Skill): OverwriteSummary | null {
    const edits = this.findEdits(skill)
    const time = edits.at(-1)?.time
    return time ? { time, files: [...new Set(edits.map(({ file }) => file))] } : null
  }

  /** Returns the ids of those of `skills` that have overwritten edits. */
  async listAffectedSkillIds(skills: readonly Skill[]): Promise<SkillId[]> {
    const uncheckedSkills = skills.filter((skill) => !this.intactSkills.has(skill))
    const ids = await mapWithYield(uncheckedSkills, (skill) => {
      if (this.findEdits(skill).length > 0) return [skill.id]
      this.intactSkills.add(skill)
      return []
    })
    return ids.flat()
  }

  planReapply(skill: Skill, takeTheirs: readonly string[] = []): ReapplyPlan {
    const edits = this.requireEdits(skill)
    const installed = readInstalledFiles(skill)
    const { files, conflicts } = mergeEdits(installed, edits, takeTheirs)
    const steps = createSyncSteps(skill.path, installed, files)
    const change: ProposedChange = {
      reason: 'edit',
      title: createMessage('reapply.change', { name: getSkillDocument(skill).name }),
      steps,
      // Without steps no version is recorded, so the same edits would be offered again.
      records: steps.length > 0 ? [] : [this.proposeDismissal(skill, edits)],
    }
    return { change, files, conflicts, editedFiles: [...new Set(edits.map(({ file }) => file))] }
  }

  previewReapply(skill: Skill, takeTheirs: readonly string[]): UpdatePreview {
    const { change, conflicts } = this.planReapply(skill, takeTheirs)
    const [myFiles, theirFiles] = (conflicts.length > 0 ? [[], conflicts.map(({ file }) => file)] : []).map(
      (files) => this.planReapply(skill, files).files,
    )
    return {
      change: this.previewChange(change),
      conflicts: conflicts.map(({ file, kind }) => ({
        file,
        kind,
        diff: createFileDiff(file, myFiles?.get(file), theirFiles?.get(file)),
      })),
      merged: [],
      kept: [],
      dangers: [],
      findings: [],
    }
  }

  previewDismissal(skill: Skill): ChangePreview {
    const title = createMessage('reapply.dismiss.change', { name: getSkillDocument(skill).name })
    return this.previewChange({
      reason: 'update',
      title,
      steps: [],
      records: [this.proposeDismissal(skill, this.requireEdits(skill))],
    })
  }

  private previewChange(change: ProposedChange): ChangePreview {
    const { pendingChanges, events } = this.dependencies
    return pendingChanges.previewChange(
      change,
      createEventHooks((isUndone) => {
        if (isUndone) this.intactSkills = new WeakSet()
        events.emit('sourcesChanged', null)
      }),
    )
  }

  private proposeDismissal(skill: Skill, edits: readonly OverwrittenEdit[]) {
    return this.dependencies.sourceStore.proposeDismissal(skill.path, edits.at(-1)?.time ?? '')
  }

  private requireEdits(skill: Skill): OverwrittenEdit[] {
    const edits = this.findEdits(skill)
    if (edits.length === 0) throw new UserFacingError('reapply.none', { name: getSkillDocument(skill).name })
    return edits
  }

  private findEdits(skill: Skill): OverwrittenEdit[] {
    const { history, sourceStore } = this.dependencies
    if (isReadOnly(skill) || skill.isStandaloneFile || skill.source.kind !== 'file') return []
    const key = history.keys.getKey(skill.path)
    // Avoids reading the files of a skill that never changed.
    if (history.records.listVersionIds(key).length < 2) return []
    const reinstallTime = Date.parse(createLockEntryReader(sourceStore.host)(skill)?.time ?? '')
    const edits = findOverwrittenEdits(history, key, readInstalledFiles(skill).files, reinstallTime)
    const dismissedUntil = sourceStore.readDismissalTime(skill) ?? ''
    return edits.filter(({ time }) => time > dismissedUntil)
  }
}
