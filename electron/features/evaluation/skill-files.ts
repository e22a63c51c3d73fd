import fs from 'node:fs'
import path from 'node:path'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { decodeBytes, stripBom } from '../../../shared/skill/decode.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import { listTree, readTree } from '../../changes/history/read-tree.ts'
import { computeSha256, getNodeContent, isSkillFile, toSnapshotTarget } from '../../changes/history/tree.ts'
import type { FileNode, FileTree } from '../../changes/history/tree.ts'
import { isOsMetadataFile } from '../../platform/paths.ts'
import { computeJsonHash } from '../trigger-tests/json-hash.ts'

export interface FileContent {
  readonly hash: string
  readonly size: number
  readonly isExecutable: boolean
  /** Throws `UserFacingError` if the bytes with `hash` are no longer available. */
  read(): Uint8Array
}

/** Regular files by relative path, with forward slashes. */
export type FileMap = ReadonlyMap<string, FileContent>

/** The files of a skill that a run may see. Construct it with `createSkillSnapshot`. */
export interface SkillSnapshot {
  /** Identifies the content. A change under `evals/` does not alter it. */
  readonly digest: string
  readonly files: FileMap
}

export function createFileContent(content: string | Uint8Array, isExecutable = false): FileContent {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content
  return { hash: computeSha256(bytes), size: bytes.length, isExecutable, read: () => bytes }
}

/** Returns undefined for a binary file, and for text in an undeclared encoding. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const { text, encoding } = decodeBytes(bytes)
  return encoding === 'binary' || encoding === 'unknown' || text.startsWith('%PDF-') ? undefined : stripBom(text)
}

/** Also matches the files of an exported workspace, which repeat the checklist. */
const isEvalsPath = (file: string) => /^evals\/|(^|\/)(evals|grading|benchmark|eval_metadata)\.json$/i.test(file)

/** Takes any set of skill files, such as a draft that is not installed, and removes those that hold checklists. */
export function createSkillSnapshot(allFiles: FileMap): SkillSnapshot {
  const entries = [...allFiles]
    .filter(([file]) => !isEvalsPath(file) && !isOsMetadataFile(file))
    .sort(([a], [b]) => (a < b ? -1 : 1))
  return { digest: computeJsonHash(entries.map(([file, { hash }]) => [file, hash])), files: new Map(entries) }
}

export function readInstructions({ files }: SkillSnapshot): string {
  const bytes = files.get(SKILL_FILE_NAME)?.read()
  const text = bytes && decodeText(bytes)
  if (!text?.trim()) throw new UserFacingError('evaluation.noInstructions')
  return text
}

/** A symlink is kept only if it is the skill file, or targets a file of the same skill outside `evals/`. */
function toFileMap(tree: FileTree, readBytes: (node: FileNode, file: string) => Uint8Array): Map<string, FileContent> {
  const nodes = new Map(tree)
  return new Map(
    tree.flatMap(([file, node]) => {
      const isInnerLink = node.type === 'link' && !node.content && !path.isAbsolute(node.target)
      const source = isInnerLink ? path.posix.join(path.posix.dirname(file), node.target) : file
      const content = isInnerLink && isEvalsPath(source) ? undefined : getNodeContent(nodes.get(source))
      if (!content) return []
      const { hash, size, mode } = content
      const entry = { hash, size, isExecutable: (mode & 0o100) !== 0, read: () => readBytes(content, source) }
      return [[isSkillFile(file) ? SKILL_FILE_NAME : file, entry] as const]
    }),
  )
}

/** Includes `evals/`. Files are hashed now and read on demand, so a large skill is not held in memory. */
export const readSkillFiles = memoize((skill: Skill): FileMap => {
  const files = toFileMap(readTree(listTree(toSnapshotTarget(skill))), ({ hash }, file) => {
    const location = path.join(skill.path, file)
    const bytes = fs.statSync(location, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(location) : undefined
    if (!bytes || computeSha256(bytes) !== hash) throw new UserFacingError('evaluation.fileChanged', { file })
    return bytes
  })
  // Held in memory, so that saving an edit does not interrupt a running test.
  if (skill.source.kind === 'file') files.set(SKILL_FILE_NAME, createFileContent(skill.source.bytes))
  return files
})

export function readVersionSnapshot({ records, objects }: History, key: string, versionId: string): SkillSnapshot {
  const { tree } = records.readVersion(key, versionId)
  return createSkillSnapshot(toFileMap(tree, ({ hash }, file) => objects.readObject(hash, file)))
}
