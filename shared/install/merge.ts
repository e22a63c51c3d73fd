import { diff3Merge } from 'node-diff3'
import { setSkillName } from '../editor/names.ts'
import { stripBom } from '../skill/decode.ts'
import { parseSkillDocument } from '../skill/document.ts'
import { SKILL_FILE_NAME } from '../skill/skill.ts'
import { recoverBaseText, type RedactedLine } from './base-text.ts'
import { createCollisionPredicate, decodeUtf8Text, setSkillNameInFiles } from './files.ts'
import type { FileSet, InstalledDirectory, SkillFile } from './files.ts'

/** A file as it was installed. Only text content is stored, because binary files cannot be merged. */
export interface BaseFile {
  readonly hash: string
  readonly executable: boolean
  readonly mode?: number
  readonly text?: string
  /** Replaces `text` for a file that contains a secret. */
  readonly redactedLines?: readonly RedactedLine[]
}
export type BaseSet = ReadonlyMap<string, BaseFile>

export interface MergeConflict {
  readonly file: string
  /**
   * `lines`: both sides changed the same lines. `whole`: the file cannot be merged. `no-base`: it is unknown which side
   * changed it.
   */
  readonly kind: 'lines' | 'whole' | 'no-base' | 'removed-there' | 'removed-here' | 'in-the-way'
}

export interface MergeResult {
  readonly files: FileSet
  /** Files that contain both the user's and the author's edits. */
  readonly merged: readonly string[]
  /** Files that the user added or edited, and the update does not change. */
  readonly kept: readonly string[]
  readonly conflicts: readonly MergeConflict[]
}

export interface MergeInput {
  /** Undefined if the installed version is unknown. */
  readonly base?: BaseSet
  /** If true, a file that `base` lacks may have been installed too. */
  readonly isBasePartial?: boolean
  readonly mine: InstalledDirectory
  readonly theirs: FileSet
  /** The conflicting files for which the user chose the author's side. All others keep the user's side. */
  readonly takeTheirs: readonly string[]
  computeHash(content: Uint8Array | string): string
}

/** Merging takes quadratic time on repeated lines, as in a data table. */
const MAX_MERGED_LINES = 10_000

export const canMerge = (text?: string): text is string =>
  text !== undefined && text.split('\n').length <= MAX_MERGED_LINES
const normalizeText = (text: string) => stripBom(text).replaceAll('\r\n', '\n')

/** Differences in line endings are ignored. The result uses the line endings and byte-order mark of `mine`. */
export function mergeText(mine: string, base: string, theirs: string, side: 'mine' | 'theirs') {
  const isCrlf = mine.includes('\r\n') && !/(?<!\r)\n/.test(mine)
  const isMixed = mine.includes('\r\n') && !isCrlf
  const splitMergeLines = (text: string) => (isMixed ? stripBom(text) : normalizeText(text)).split('\n')
  const regions = diff3Merge(splitMergeLines(mine), splitMergeLines(base), splitMergeLines(theirs), {
    excludeFalseConflicts: true,
  })
  const lines = regions.flatMap(({ ok, conflict }) => ok ?? (side === 'mine' ? conflict.a : conflict.b))
  const bom = mine.startsWith('\uFEFF') ? '\uFEFF' : ''
  return { text: bom + lines.join(isCrlf ? '\r\n' : '\n'), conflicts: regions.some(({ conflict }) => conflict) }
}

function recoverBase(input: MergeInput): MergeInput {
  const entries = [...(input.base ?? [])].map(([file, baseFile]): [string, BaseFile] => {
    if (!baseFile.redactedLines) return [file, baseFile]
    const texts = [input.mine.files, input.theirs].map((files) => decodeUtf8Text(files.get(file)?.bytes))
    return [
      file,
      { ...baseFile, text: recoverBaseText(baseFile.redactedLines, texts, (line) => input.computeHash(line)) },
    ]
  })
  return input.base ? { ...input, base: new Map(entries) } : input
}

/**
 * Applies the user's rename to `base` and `theirs`, so that the `name` line does not conflict with a changed
 * description below it.
 */
function applyLocalName(input: MergeInput): MergeInput {
  const { base, mine, theirs } = input
  const baseFile = base?.get(SKILL_FILE_NAME)
  const localText = decodeUtf8Text(mine.files.get(SKILL_FILE_NAME)?.bytes)
  const name = localText && parseSkillDocument(localText, '').name
  if (!baseFile?.text || !name || parseSkillDocument(baseFile.text, '').name === name) return input
  const text = setSkillName(baseFile.text, name)
  const renamedBase = new Map(base).set(SKILL_FILE_NAME, { ...baseFile, text, hash: input.computeHash(text) })
  return { ...input, base: renamedBase, theirs: setSkillNameInFiles(theirs, name) }
}

interface FileMergeResult {
  readonly content?: SkillFile
  readonly status?: 'merged' | 'kept' | MergeConflict['kind']
}

function mergeFile(file: string, input: MergeInput): FileMergeResult {
  const [baseFile, mine, theirs] = [input.base?.get(file), input.mine.files.get(file), input.theirs.get(file)]
  const [myHash, theirHash] = [mine, theirs].map((side) => side && input.computeHash(side.bytes))
  const shouldTakeTheirs = input.takeTheirs.includes(file)
  const isModeMine =
    mine !== undefined && (theirs === undefined || theirs.executable === (baseFile?.executable ?? false))
  const executable = (isModeMine ? mine : theirs)?.executable ?? false
  // With an undefined `mode`, the file keeps the mode that the user set.
  const isUserMode = mine !== undefined && theirs?.mode === baseFile?.mode && mine.mode !== baseFile?.mode
  const toSkillFile = (bytes?: Uint8Array) =>
    bytes && { bytes, executable, mode: isUserMode ? undefined : theirs?.mode }

  if (myHash === theirHash) return { content: toSkillFile(mine?.bytes) }
  if (theirHash === baseFile?.hash) return { content: toSkillFile(mine?.bytes), status: mine && 'kept' }
  if (myHash === baseFile?.hash) return { content: toSkillFile(theirs?.bytes) }
  const content = toSkillFile((shouldTakeTheirs ? theirs : mine)?.bytes)
  if (!mine || !theirs) return { content, status: mine ? 'removed-there' : 'removed-here' }
  const [baseText, myText, theirText] = [baseFile?.text, decodeUtf8Text(mine.bytes), decodeUtf8Text(theirs.bytes)]
  if (!canMerge(baseText) || !canMerge(myText) || !canMerge(theirText)) {
    return { content, status: baseFile || (input.base && !input.isBasePartial) ? 'whole' : 'no-base' }
  }
  const { text, conflicts } = mergeText(myText, baseText, theirText, shouldTakeTheirs ? 'theirs' : 'mine')
  return { content: toSkillFile(new TextEncoder().encode(text)), status: conflicts ? 'lines' : 'merged' }
}

/**
 * Merges the author's changes into the user's copy. No user content is discarded unless `takeTheirs` lists the file.
 */
export function mergeUpdate(rawInput: MergeInput): MergeResult {
  const input = applyLocalName(recoverBase(rawInput))
  const { base, mine, theirs } = input
  const resultsByFile = new Map([...mine.files.keys(), ...theirs.keys()].map((file) => [file, mergeFile(file, input)]))

  // A new file must not collide with one of the user's paths, including on a case-insensitive filesystem.
  const retainedPaths = [
    ...[...mine.files.keys()].filter((file) => resultsByFile.get(file)?.content),
    ...mine.otherEntries,
  ]
  const hasCollision = createCollisionPredicate(retainedPaths)
  for (const [file, { bytes }] of theirs) {
    if (mine.files.has(file) || !hasCollision(file)) continue
    resultsByFile.set(file, base?.get(file)?.hash === input.computeHash(bytes) ? {} : { status: 'in-the-way' })
  }

  const results = [...resultsByFile]
  const getFilesWithStatus = (expectedStatus: FileMergeResult['status']) =>
    results.filter(([, { status }]) => status === expectedStatus).map(([file]) => file)
  return {
    files: new Map(results.flatMap(([file, { content }]) => (content ? [[file, content]] : []))),
    merged: getFilesWithStatus('merged'),
    kept: getFilesWithStatus('kept'),
    conflicts: results.flatMap(([file, { status }]) =>
      !status || status === 'merged' || status === 'kept' ? [] : { file, kind: status },
    ),
  }
}
