import { createHash } from 'node:crypto'
import path from 'node:path'
import * as z from 'zod'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'

const modeSchema = z.int().min(0).max(0o777)
const fileNodeSchema = z.object({
  type: z.literal('file'),
  hash: z.string().regex(/^[0-9a-f]{64}$/),
  size: z.int(),
  mode: modeSchema,
})

/** The file system entry at one path. */
export const treeNodeSchema = z.discriminatedUnion('type', [
  fileNodeSchema,
  z.object({ type: z.literal('folder'), mode: modeSchema }),
  /** `content` is the target file of a SKILL.md symlink that points outside its directory. */
  z.object({ type: z.literal('link'), target: z.string(), content: fileNodeSchema.optional() }),
  /** Too large, unreadable, or not a regular file. */
  z.object({ type: z.literal('not-kept'), size: z.int() }),
])
export type TreeNode = z.infer<typeof treeNodeSchema>
export type FileNode = z.infer<typeof fileNodeSchema>

/** The tree entry name of the skill directory itself. */
export const ROOT_ENTRY = '.'

/** Returns whether the relative path `file` stays inside a skill and outside its `.git`, on this platform. */
export function isSkillEntryPath(file: string): boolean {
  const invalidNamePattern = path.sep === '\\' ? /[\0\\:]|[. ]$/ : /\0/
  return file.split('/').every((name) => !/^(\.{0,2}|\.git)$/i.test(name) && !invalidNamePattern.test(name))
}

/** A directory precedes its contents. */
export const treeSchema = z.array(
  z.tuple([z.string().refine((file) => file === ROOT_ENTRY || isSkillEntryPath(file)), treeNodeSchema]),
)
export type FileTree = z.infer<typeof treeSchema>

/** An item that has a history: a skill directory, a single-file Markdown skill, or an agent's settings file. */
export const snapshotTargetSchema = z.object({ path: z.string(), kind: z.enum(['folder', 'lone-file', 'settings']) })
export type SnapshotTarget = z.infer<typeof snapshotTargetSchema>

export function toSnapshotTarget(skill: Skill): SnapshotTarget {
  return { path: skill.path, kind: skill.isStandaloneFile ? 'lone-file' : 'folder' }
}

/** A single-file skill is stored as SKILL.md, so that its history continues after it is moved into a directory. */
export function getSingleEntryName({ kind, path: file }: SnapshotTarget): string {
  return kind === 'lone-file' ? SKILL_FILE_NAME : path.basename(file)
}

export function resolveEntryPath(snapshotTarget: SnapshotTarget, file: string): string {
  return snapshotTarget.kind === 'folder' ? path.join(snapshotTarget.path, file) : snapshotTarget.path
}

export function computeSha256(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex')
}

export function createFileNode(bytes: Uint8Array, fileMode: number): FileNode {
  return { type: 'file', hash: computeSha256(bytes), size: bytes.length, mode: fileMode & 0o777 }
}

/** Returns the file content that reading `node` yields, if history stores it. */
export function getNodeContent(node?: TreeNode | null): FileNode | undefined {
  return node?.type === 'file' ? node : node?.type === 'link' ? node.content : undefined
}

export function listUnstoredFiles(tree: FileTree): string[] {
  return tree.filter(([, node]) => node.type === 'not-kept').map(([file]) => file)
}

export function listTopLevelNames(tree: FileTree): string[] {
  return tree.map(([file]) => file).filter((file) => file !== ROOT_ENTRY && !file.includes('/'))
}

export const isSkillFile = (file: string) => file.toUpperCase() === SKILL_FILE_NAME.toUpperCase()

export function findSkillFileNode(tree: FileTree): FileNode | undefined {
  return getNodeContent(tree.find(([file]) => isSkillFile(file))?.[1])
}
