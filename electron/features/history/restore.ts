import path from 'node:path'
import type { ProposedChange, ChangeStep } from '../../../shared/changes/change.ts'
import type { Hunk } from '../../../shared/changes/hunks.ts'
import { restoreHunk } from '../../../shared/changes/restore-hunk.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { preserveDisabledState } from '../enablement/keep-disabled.ts'
import type { LibraryState } from '../../library/state.ts'
import { listSkillSymlinks } from '../../changes/writer/write-policy.ts'
import type { History } from '../../changes/history/history.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { findRestoreTarget, readSkillName, replaceSkillName } from './restore-target.ts'
import { getNodeContent, isSkillFile, findSkillFileNode } from '../../changes/history/tree.ts'
import { type RestoreSource, createRestoreChange } from '../../changes/history/restore-change.ts'

export interface ProposedRestore {
  readonly change: ProposedChange
  /** The skill's path once `change` is applied. */
  readonly destination: string
}

function readVersionSkillFile(history: History, { key, versionId }: RestoreSource): Uint8Array | undefined {
  const node = findSkillFileNode(history.records.readVersion(key, versionId).tree)
  return node && history.objects.findObject(node.hash)
}

function createNeighborContext({ skills }: LibraryState, directory: string) {
  const skill = skills.find((candidate) => candidate.path === directory)
  const roots = new Set(skill?.locations.map(({ root }) => root))
  const neighbors = skills.filter(
    (otherSkill) => otherSkill !== skill && otherSkill.locations.some(({ root }) => roots.has(root)),
  )
  return {
    hasLinks: skill !== undefined && listSkillSymlinks(skill).length > 0,
    isNameInUse: (name: string) => neighbors.some((otherSkill) => getSkillDocument(otherSkill).name === name),
  }
}

/** Like `createRestoreChange`, but also reverts a move or a rename, so that the name and the directory still match. */
export function proposeRestore(
  history: History,
  state: LibraryState,
  source: RestoreSource,
  files?: readonly string[],
): ProposedRestore {
  const change = createRestoreChange(source, files)
  if (!lstatIfExists(source.directory))
    return { change: proposeUndelete(history, source, files), destination: source.directory }
  const { relocation, skillFileBytes, warnings } = findRestoreTarget(history, source, {
    skillFileBytes: !files || files.some(isSkillFile) ? readVersionSkillFile(history, source) : undefined,
    isFullRestore: !files,
    ...createNeighborContext(state, source.directory),
  })
  const steps = change.steps.map((step, index) =>
    step.kind === 'restore'
      ? { ...step, skillFileBytes, relocation: index === change.steps.length - 1 ? relocation : undefined }
      : step,
  )
  const maskWarnings = (history.records.readVersion(source.key, source.versionId).maskedFiles ?? [])
    .filter((file) => !files || files.includes(file))
    .map((file) => createMessage('backup.version.masked', { file }))
  return {
    change: preserveDisabledState(state, { ...change, steps, warnings: [...warnings, ...maskWarnings] }),
    destination: relocation?.to ?? source.directory,
  }
}

/** Restores a deleted skill. If its `name` matched its directory, it is set to the base name of `source.directory`. */
export function proposeUndelete(history: History, source: RestoreSource, files?: readonly string[]): ProposedChange {
  const change = createRestoreChange(source, files)
  const bytes = readVersionSkillFile(history, source)
  const oldName = path.basename(history.records.readVersion(source.key, source.versionId).path, '.md')
  if (!bytes || readSkillName(bytes, oldName) !== oldName) return change
  const skillFileBytes = replaceSkillName(bytes, path.basename(source.directory, '.md'))
  return { ...change, steps: change.steps.map((step) => ({ ...step, skillFileBytes })) }
}

interface HunkSelection {
  readonly versionId: string
  /** The version that `hunk` was computed against. The file on disk must still match it. */
  readonly currentId: string
  readonly file: string
  readonly hunk: Hunk
}

export function proposeHunkRestore(
  history: History,
  state: LibraryState,
  directory: string,
  { versionId, currentId, file, hunk }: HunkSelection,
): ProposedRestore {
  const key = history.keys.getKey(directory)
  const [oldBytes, base] = [versionId, currentId].map((id) => {
    const content = getNodeContent(new Map(history.records.readVersion(key, id).tree).get(file))
    return content && history.objects.readObject(content.hash, file)
  })
  const bytes = oldBytes && base && restoreHunk(oldBytes, base, hunk)
  if (!bytes) throw new UserFacingError('history.wholeFileOnly', { file })
  const changesName = isSkillFile(file) && readSkillName(bytes, '') !== readSkillName(base, '')
  const { relocation, skillFileBytes, warnings } = findRestoreTarget(
    history,
    { directory, key, versionId },
    {
      skillFileBytes: changesName ? bytes : undefined,
      isFullRestore: false,
      ...createNeighborContext(state, directory),
    },
  )
  const steps: ChangeStep[] = [{ kind: 'write', directory, file, bytes: skillFileBytes ?? bytes, base }]
  if (relocation) steps.push({ kind: 'move-folder', directory, to: relocation.to })
  const title = createMessage('history.restorePart', { file, id: versionId })
  const change = preserveDisabledState(state, { reason: 'restore', title, steps, warnings })
  return { change, destination: relocation?.to ?? directory }
}
