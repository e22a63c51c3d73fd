import type { ChangeStep, ProposedRecord } from '../../../shared/changes/change.ts'
import { createSyncSteps, type FileSet } from '../../../shared/install/files.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import type { LibraryState } from '../../library/state.ts'
import type { CopyRecord, SharingStore } from './sharing-store.ts'
import { isOsMetadataFile } from '../../platform/paths.ts'
import { prepareRecordWrite } from '../../storage/record-write.ts'

/** `behind`: only the original has changed. `edited`: the copy has changed. */
export type CopyDrift = 'same' | 'behind' | 'edited'

export interface TrackedCopy {
  readonly original: Skill
  readonly copy: Skill
  readonly drift: CopyDrift
}

/** Ignores file modes, because file systems without symlinks do not support modes either. */
export function computeFileSetDigest(files: FileSet): string {
  const lines = [...files]
    .filter(([file]) => !isOsMetadataFile(file))
    .map(([file, { bytes }]) => `${file} ${computeSha256(bytes)}`)
  return computeSha256(lines.sort().join('\n'))
}

const computeSkillDigest = memoize((skill: Skill) => computeFileSetDigest(readInstalledFiles(skill).files))

function getPluginQualifiedName({ locations, directoryName }: Skill): string | undefined {
  const plugin = locations.find(({ root }) => root.plugin)?.root.plugin
  return plugin && `${plugin}/${directoryName}`
}

export interface NewCopy {
  readonly original: Skill
  readonly path: string
  /** The files of an `original` that the same change installs, and that is therefore not on disk yet. */
  readonly files?: FileSet
}

const createCopyRecord = ({ original, files }: NewCopy, originalKey: string): CopyRecord => ({
  of: originalKey,
  plugin: getPluginQualifiedName(original),
  digest: files ? computeFileSetDigest(files) : computeSkillDigest(original),
})

/** Returns the records that mark each `path` as a copy of its `original`. */
export function proposeCopyRecords(sharingStore: SharingStore, copies: readonly NewCopy[]): ProposedRecord[] {
  return copies.map((copy) => ({
    skillPath: copy.path,
    prepareWrite: (getKey) =>
      prepareRecordWrite(
        sharingStore,
        ['copies', getKey(copy.path)],
        createCopyRecord(copy, getKey(copy.original.path)),
      ),
  }))
}

/** Like `proposeCopyRecords`, but writes at once, outside the journal. Returns a rollback function. */
export function trackCopies(sharingStore: SharingStore, copies: readonly NewCopy[]): () => void {
  if (copies.length === 0) return () => {}
  const records = copies.map((copy): [string, CopyRecord] => [
    sharingStore.getSkillKey(copy),
    createCopyRecord(copy, sharingStore.getSkillKey(copy.original)),
  ])
  return sharingStore.updateWithRollback((before) => ({ copies: { ...before.copies, ...Object.fromEntries(records) } }))
}

/** Returns the tracked copies, keyed by original skill. */
export function getTrackedCopies(state: LibraryState, sharingStore: SharingStore): Map<Skill, TrackedCopy[]> {
  const records = Object.entries(sharingStore.read().copies)
  const skillsByKey = records.length > 0 ? sharingStore.getSkillsByKey(state) : undefined
  const copies = records.flatMap(([key, { of, plugin, digest }]): TrackedCopy[] => {
    const copy = skillsByKey?.get(key)
    const original =
      skillsByKey?.get(of) ?? state.skills.find((skill) => plugin && getPluginQualifiedName(skill) === plugin)
    if (!copy || original?.source.kind !== 'file') return []
    const drift =
      computeSkillDigest(copy) === computeSkillDigest(original)
        ? 'same'
        : computeSkillDigest(copy) === digest
          ? 'behind'
          : 'edited'
    return [{ original, copy, drift }]
  })
  return Map.groupBy(copies, ({ original }) => original)
}

/** Returns the steps that make the files of `copy` identical to those of `original`. */
export function createCopySyncSteps({ original, copy }: TrackedCopy): ChangeStep[] {
  return createSyncSteps(copy.path, readInstalledFiles(copy), readInstalledFiles(original).files)
}
