import fs from 'node:fs'
import path from 'node:path'
import type { Relocation } from '../../../shared/changes/change.ts'
import { validateSkillName, setSkillName } from '../../../shared/editor/names.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { isWithin } from '../../platform/paths.ts'
import { isCaseOnlyRename } from '../../changes/writer/path-case.ts'
import type { History } from '../../changes/history/history.ts'
import { listTree, readTree, lstatIfExists } from '../../changes/history/read-tree.ts'
import type { VersionManifest } from '../../changes/history/version-store.ts'
import { isSkillFile, listTopLevelNames, listUnstoredFiles, ROOT_ENTRY } from '../../changes/history/tree.ts'
import { type RestoreSource } from '../../changes/history/restore-change.ts'

/** The path that a restored skill moves to, and the SKILL.md content whose `name` matches that directory. */
export interface RestoreTarget {
  readonly relocation?: Relocation
  readonly skillFileBytes?: Uint8Array
  readonly warnings: readonly Message[]
}

const isSingleFileVersion = ({ tree }: VersionManifest) => !tree.some(([file]) => file === ROOT_ENTRY)

export const readSkillName = (bytes: Uint8Array, fallback: string) =>
  parseSkillDocument(decodeBytes(bytes).text, fallback).name

/** Returns `bytes` unchanged unless they are UTF-8, since other encodings do not round-trip byte for byte. */
export function replaceSkillName(bytes: Uint8Array, name: string): Uint8Array {
  const { text, encoding } = decodeBytes(bytes)
  return encoding === 'utf-8' && readSkillName(bytes, name) !== name
    ? Buffer.from(setSkillName(text, name, name))
    : bytes
}

/** Returns the versions before and after each recorded move between the two `paths`, in either direction. */
function listMoves(history: History, key: string, paths: readonly string[]) {
  const manifests = history.records.listVersionIds(key).flatMap((id) => history.records.findVersion(key, id) ?? [])
  return manifests.flatMap((after, index) => {
    const before = manifests[index + 1]
    return before && before.path !== after.path && paths.includes(before.path) ? [{ before, after }] : []
  })
}

/** Returns the outer directory's other entries at the time when the skill was unnested into it. */
function listOuterEntries(moves: ReturnType<typeof listMoves>, innerDirectory: string): string[] {
  const unnestMove = moves.find(({ before }) => before.path === innerDirectory)
  if (!unnestMove) return []
  const innerNames = listTopLevelNames(unnestMove.before.tree)
  const outerNames = listTopLevelNames(unnestMove.after.tree).filter((name) => !innerNames.includes(name))
  // History does not list `.git`. An outer directory with other files is assumed to be the clone's root.
  return outerNames.some((name) => name !== '.DS_Store') ? [...outerNames, '.git'] : outerNames
}

/**
 * Reverts or reapplies a move made by a fix or a rename. Moves to a project or by disabling are not part of a version.
 */
function findRelocation(
  history: History,
  { directory, key }: RestoreSource,
  version: VersionManifest,
): Relocation | undefined {
  const to = version.path
  const [parent, oldParent] = [path.dirname(directory), path.dirname(to)]
  if (to === directory || !(isWithin(parent, oldParent) || isWithin(oldParent, parent))) return undefined
  const moves = listMoves(history, key, [directory, to])
  const reasons = parent === oldParent ? ['fix', 'rename'] : ['fix']
  if (!moves.some(({ after }) => reasons.includes(after.reason))) return undefined
  const isSingleFile = lstatIfExists(directory)?.isFile() === true
  if (isSingleFile !== isSingleFileVersion(version)) return { kind: isSingleFile ? 'adopt' : 'extract', to }
  if (oldParent === directory) return { kind: 'nest', to, outerEntries: listOuterEntries(moves, to) }
  if (parent !== to) return { kind: 'move', to }
  return { kind: 'unnest', to, outerEntries: fs.readdirSync(to).filter((name) => name !== path.basename(directory)) }
}

function canRelocate(directory: string, { kind, to }: Relocation, hasLinks: boolean): boolean {
  if (kind === 'nest' || kind === 'unnest') return true
  if (isWithin(directory, to) || (lstatIfExists(to) && !isCaseOnlyRename(directory, to))) return false
  if (kind !== 'extract') return true
  // The directory will be removed, so no symlink may point to it and no entry may remain in it.
  const listing = listTree({ path: directory, kind: 'folder' })
  return !hasLinks && listing?.skipped.length === 0 && listUnstoredFiles(readTree(listing)).length === 0
}

interface RestoreContext {
  /** The SKILL.md content after the restore. Undefined when that file is not restored. */
  readonly skillFileBytes?: Uint8Array
  readonly isFullRestore: boolean
  readonly hasLinks: boolean
  isNameInUse(name: string): boolean
}

/** Requires that the skill exists at `source.directory`. */
export function findRestoreTarget(history: History, source: RestoreSource, context: RestoreContext): RestoreTarget {
  const { directory, key, versionId } = source
  const { skillFileBytes, isFullRestore, hasLinks } = context
  const version = history.records.readVersion(key, versionId)
  const directoryName = path.basename(directory)
  const name = skillFileBytes ? readSkillName(skillFileBytes, directoryName) : directoryName
  const isDirectory =
    lstatIfExists(directory)?.isDirectory() === true && version.tree.some(([file]) => isSkillFile(file))
  // A name that already differed from its directory in that version is restored as it was.
  const isRenamed = isDirectory && name !== directoryName && name === path.basename(version.path)
  const rename: Relocation | undefined = isRenamed ? { kind: 'move', to: path.join(directory, '..', name) } : undefined
  const relocation = (isFullRestore ? findRelocation(history, source, version) : undefined) ?? rename
  if (!relocation) return { warnings: [] }
  if (canRelocate(directory, relocation, hasLinks) && !(isRenamed && context.isNameInUse(name))) {
    return { relocation, skillFileBytes, warnings: [] }
  }
  if (!isRenamed || !skillFileBytes || validateSkillName(directoryName)) {
    return { warnings: [createMessage('history.cannotMoveBack', { path: relocation.to })] }
  }
  return {
    skillFileBytes: replaceSkillName(skillFileBytes, directoryName),
    warnings: [createMessage('history.keepsName', { oldName: name, name: directoryName })],
  }
}
