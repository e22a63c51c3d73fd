import path from 'node:path'
import * as z from 'zod'
import { skillDraftSchema } from '../../../shared/authoring/skill-draft.ts'
import { OMISSION_CAUSES } from '../../../shared/backup/backup.ts'
import { storedCaseSchema } from '../trigger-tests/suites-file.ts'
import { outputSuiteSchema } from '../evaluation/suites-file.ts'
import { preferencesByAgentSchema } from '../fit/agent-preferences-store.ts'
import { draftSchema } from '../editor/draft-files.ts'
import { keySchema } from '../../changes/history/keys.ts'
import { changeCauseSchema } from '../../changes/history/version-store.ts'
import { getNodeContent, isSkillEntryPath, ROOT_ENTRY, treeSchema } from '../../changes/history/tree.ts'
import { sourceRecordSchema } from '../install/source-store.ts'
import { setSchema } from '../enablement/sharing-store.ts'

/** Unlike a history version, a backup may contain a `.git` directory. */
export const isSafeRelativePath = (file: string) => isSkillEntryPath(file.replace(/(?<=^|\/)\.git(?=\/|$)/gi, 'git'))

const indexSchema = z.int().min(0)
const modeSchema = z.int().min(0).max(0o777)
const textSchema = z.string().regex(/^[^\0]+$/)
export const nameSchema = z.string().refine((name) => /^[^/]{1,255}$/.test(name) && isSafeRelativePath(name))
const entryPathSchema = z.string().refine((file) => file === ROOT_ENTRY || isSafeRelativePath(file))
const referenceSchema = z.object({ tree: indexSchema, file: entryPathSchema })

const nodeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('file'), hash: z.string(), mode: modeSchema }),
  z.object({ type: z.literal('folder'), mode: modeSchema }),
  z.object({
    type: z.literal('link'),
    target: textSchema,
    /** The symlink was absolute, and `target` is relative to the home directory. */
    isHomeRelative: z.boolean().optional(),
    /** The backup entry that the symlink targets, which may be restored at a different path. */
    reference: referenceSchema.optional(),
  }),
])

/**
 * Each entry is unique and follows its parent directory, so that no entry is behind a symlink. A withheld tree has no
 * entries.
 */
function isWellFormed(entries: readonly (readonly [string, BackupNode])[]): boolean {
  const types = new Map<string, BackupNode['type']>()
  for (const [file, { type }] of entries) {
    if (types.has(file) || (file !== ROOT_ENTRY && types.get(path.posix.dirname(file)) !== 'folder')) return false
    types.set(file, type)
  }
  return true
}

/** An agent's skills directory. `path` is relative to `project`, or else a portable path. */
const rootSchema = z.object({
  project: textSchema.optional(),
  path: textSchema,
  /** Each agent that read this root, with the root's index among that agent's roots. */
  readers: z.array(z.object({ agent: z.string(), index: indexSchema })),
  isParked: z.boolean(),
  mode: modeSchema,
  /** Set if this root was a symlink to another root. */
  alias: z.object({ root: indexSchema, isRelative: z.boolean() }).optional(),
})

const locationSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('root'), root: indexSchema, name: nameSchema }),
  /** Outside the agents' directories. `path` is relative to `project`, or else a portable path. */
  z.object({ kind: z.literal('path'), project: textSchema.optional(), path: textSchema, isAddedFolder: z.boolean() }),
  /** Only the agents that loaded the skill are known, as for every skill in format version 1. */
  z.object({
    kind: z.literal('audience'),
    project: textSchema.optional(),
    name: nameSchema,
    agents: z.array(z.string()),
    parkedFor: z.array(z.string()),
    isInUse: z.boolean(),
  }),
])

/** A file, symlink or directory that is restored as a unit: a skill, a collection, or files that skills share. */
const backupTreeSchema = z.object({
  location: locationSchema,
  entries: z.array(z.tuple([entryPathSchema, nodeSchema])).refine(isWellFormed),
})

export const versionSchema = changeCauseSchema.extend({
  id: z.string().regex(/^[1-9]\d{0,8}$/),
  time: z.iso.datetime(),
  tree: treeSchema,
  /** If true, `tree` may differ from the same version on the host that created the backup. */
  isRedacted: z.boolean().optional(),
})

export const skillSchema = z.object({
  /** Used only for cross-references within one backup. */
  key: keySchema,
  folderName: nameSchema,
  /** `managed`: a plugin or an agent owns the files, so the backup contains only the user's metadata. */
  kind: z.enum(['own', 'managed', 'deleted']),
  entry: referenceSchema.optional(),
  /** The last location of a deleted skill. */
  formerLocation: z.object({ root: indexSchema, file: z.string().refine(isSkillEntryPath) }).optional(),
  project: textSchema.optional(),
  /** The agents whose settings disabled the skill, with the path segments through which each loaded it. */
  switchedOff: z.array(z.object({ agent: z.string(), segments: z.array(z.string()) })),
  claudeOverride: z.object({ name: z.string(), state: z.enum(['name-only', 'manual-only']) }).optional(),
  /** Oldest first. */
  versions: z.array(versionSchema),
  tests: z.array(storedCaseSchema),
  outputTests: outputSuiteSchema.optional(),
  drafts: z.array(draftSchema.omit({ key: true })),
  source: sourceRecordSchema.nullable().optional(),
  copyOf: keySchema.optional(),
})

export const backupSchema = z.object({
  createdAt: z.iso.datetime(),
  roots: z.array(rootSchema),
  trees: z.array(backupTreeSchema),
  skills: z.array(skillSchema),
  sets: z.array(setSchema),
  skillDrafts: z.array(skillDraftSchema).optional(),
  agentPreferences: preferencesByAgentSchema.optional(),
  omissions: z.array(z.object({ file: z.string(), why: z.enum(OMISSION_CAUSES) })),
})

export type BackupNode = z.infer<typeof nodeSchema>
export type BackupRoot = z.infer<typeof rootSchema>
export type BackupTree = z.infer<typeof backupTreeSchema>
export type BackedUpVersion = z.infer<typeof versionSchema>
export type BackedUpSkill = z.infer<typeof skillSchema>
export type BackupIndex = z.infer<typeof backupSchema>

export const listVersionHashes = ({ tree }: BackedUpVersion) =>
  tree.flatMap(([, node]) => getNodeContent(node)?.hash ?? [])

export function listHashes({ trees, skills }: BackupIndex): Set<string> {
  return new Set([
    ...trees.flatMap(({ entries }) => entries.flatMap(([, node]) => (node.type === 'file' ? node.hash : []))),
    ...skills.flatMap(({ versions }) => versions.flatMap(listVersionHashes)),
  ])
}

export function getTreeName({ location }: Pick<BackupTree, 'location'>): string {
  return location.kind === 'path' ? path.posix.basename(location.path) : location.name
}

/** Whether every root index, tree index and entry path that the backup references exists. */
export function hasValidReferences({ roots, trees, skills }: BackupIndex): boolean {
  const filesByTree = trees.map(({ entries }) => new Set(entries.map(([file]) => file)))
  return (
    roots.every(({ alias }) => !alias || (alias.root < roots.length && !roots[alias.root]?.alias)) &&
    trees.every(({ location }) => location.kind !== 'root' || location.root < roots.length) &&
    skills.every(({ kind, entry }) => (entry ? filesByTree[entry.tree]?.has(entry.file) : kind !== 'own'))
  )
}
