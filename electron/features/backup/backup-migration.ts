import path from 'node:path'
import * as z from 'zod'
import { getPathPrefixes } from '../../../shared/install/files.ts'
import { isSkillEntryPath, ROOT_ENTRY } from '../../changes/history/tree.ts'
import { convertTagsToSets } from '../enablement/tag-migration.ts'
import { containsMask } from './backup-masks.ts'
import { backupSchema, getTreeName, skillSchema, versionSchema } from './backup-schema.ts'
import type { BackupIndex, BackupNode, BackupTree } from './backup-schema.ts'

const skillV2Schema = skillSchema.extend({ tags: z.array(z.string()) })
const backupV2Schema = backupSchema.extend({ skills: z.array(skillV2Schema) })

const skillV1Schema = skillV2Schema.omit({ entry: true, formerLocation: true, drafts: true }).extend({
  files: z.array(z.object({ file: z.string().refine(isSkillEntryPath), hash: z.string(), executable: z.boolean() })),
  agents: z.array(z.string()),
  switchedOff: z.array(z.string()),
  parkedFor: z.array(z.string()),
  isInUse: z.boolean(),
  versions: z.array(versionSchema.omit({ id: true })),
})
const backupV1Schema = backupSchema.pick({ createdAt: true, sets: true }).extend({ skills: z.array(skillV1Schema) })

function toEntries(files: z.infer<typeof skillV1Schema>['files']): BackupTree['entries'] {
  const directories = new Set([
    ROOT_ENTRY,
    ...files.flatMap(({ file }) => getPathPrefixes(file).filter((entryPath) => entryPath !== file)),
  ])
  const toEntry = (file: string, node: BackupNode): BackupTree['entries'][number] => [file, node]
  return [
    ...[...directories].map((directory) => toEntry(directory, { type: 'folder', mode: 0o755 })),
    ...files.map(({ file, hash, executable }) =>
      toEntry(file, { type: 'file', hash, mode: executable ? 0o755 : 0o644 }),
    ),
  ]
}

/**
 * Version 1 stores no modes or paths, and only the basename of a project. Returns undefined if `rawIndex` is invalid.
 */
function migrateBackupV1(rawIndex: unknown): z.infer<typeof backupV2Schema> | undefined {
  const backup = backupV1Schema.safeParse(rawIndex).data
  if (!backup) return undefined
  const trees: BackupTree[] = []
  const skills = backup.skills.map(({ files, agents, parkedFor, isInUse, switchedOff, versions, ...skill }) => {
    const { folderName: name, project, kind } = skill
    const location = { kind: 'audience', name, project, agents, parkedFor, isInUse } as const
    if (kind === 'own') trees.push({ location, entries: toEntries(files) })
    return {
      ...skill,
      entry: kind === 'own' ? { tree: trees.length - 1, file: ROOT_ENTRY } : undefined,
      switchedOff: switchedOff.map((agent) => ({ agent, segments: [name] })),
      versions: versions.map((version, index) => ({ ...version, id: String(index + 1), isRedacted: true })),
      drafts: [],
    }
  })
  return { ...backup, roots: [], trees, skills, omissions: [] }
}

function migrateBackupV2(rawIndex: unknown): BackupIndex | undefined {
  const backup = backupV2Schema.safeParse(rawIndex).data
  return (
    backup && {
      ...backup,
      sets: convertTagsToSets(
        backup.sets,
        backup.skills.map(({ key, tags }) => [key, tags]),
      ),
    }
  )
}

/** Converts an index of format `version` to the current format. The caller validates the result. */
export function migrateBackupIndex(rawIndex: unknown, version: number): unknown {
  if (version > 2) return rawIndex
  return migrateBackupV2(version === 1 ? migrateBackupV1(rawIndex) : rawIndex)
}

/** Version 1 did not record the files that it masked, and its detector also masked some text that was no secret. */
export function listPossibleMasks(
  { trees }: BackupIndex,
  objects: ReadonlyMap<string, Uint8Array>,
): BackupIndex['omissions'] {
  return trees.flatMap((tree) =>
    tree.entries
      .filter(([, node]) => node.type === 'file' && containsMask(objects.get(node.hash) as Uint8Array))
      .map(([file]) => ({ file: path.posix.join(getTreeName(tree), file), why: 'possibly-masked' as const })),
  )
}
