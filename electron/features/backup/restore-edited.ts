import path from 'node:path'
import { getPathPrefixes } from '../../../shared/install/files.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { getNodeContent, isSkillEntryPath, ROOT_ENTRY, type FileTree } from '../../changes/history/tree.ts'
import type { Backup } from './backup-format.ts'
import { findRepositoryPath } from './backup-redaction.ts'
import type { BackedUpSkill, BackedUpVersion, BackupTree } from './backup-schema.ts'

/** Returns a function that finds the innermost of `skills` that contains a tree entry. */
export function createOwnerFinder(skills: readonly BackedUpSkill[]) {
  const skillsByFile = new Map(skills.map((skill) => [skill.entry?.file, skill]))
  return (file: string) =>
    skillsByFile.get(getPathPrefixes(file).findLast((prefix) => skillsByFile.has(prefix)) ?? ROOT_ENTRY)
}

/** Lists the entries of `tree` that a backup without a password omits, with their parent directories. */
export function listWithheldEntries({ entries }: BackupTree, backup: Backup, files: ReadonlySet<string>): Set<string> {
  const withheldEntries = entries.filter(
    ([file, node]) =>
      files.has(file) &&
      (findRepositoryPath(file) !== undefined ||
        (node.type === 'file' && !redactFile(file, backup.objects.get(node.hash) as Uint8Array))),
  )
  return new Set(withheldEntries.flatMap(([file]) => getPathPrefixes(file)))
}

const serializeContents = (tree: FileTree) =>
  tree
    .flatMap(([file, node]) => (getNodeContent(node) ? `${file}\0${getNodeContent(node)?.hash}` : []))
    .sort()
    .join('\0')

/** Returns the versions of `skill`, followed by its backed-up files as a version unless the last one contains them. */
export function listVersionsWithFiles({ entry, versions }: BackedUpSkill, backup: Backup): BackedUpVersion[] {
  const directory = entry?.file ?? ROOT_ENTRY
  const tree = (backup.trees[entry?.tree ?? -1]?.entries ?? []).flatMap(([treeFile, node]): FileTree => {
    const file = path.posix.relative(directory, treeFile) || (node.type === 'file' ? SKILL_FILE_NAME : ROOT_ENTRY)
    if (file !== ROOT_ENTRY && !isSkillEntryPath(file)) return []
    if (node.type === 'link') return [[file, { type: 'link', target: node.target }]]
    return [[file, node.type === 'file' ? { ...node, size: backup.objects.get(node.hash)?.length ?? 0 } : node]]
  })
  const lastVersion = versions.at(-1)
  if (lastVersion && serializeContents(lastVersion.tree) === serializeContents(tree)) return versions
  const isRedacted = backup.omissions.some(({ why }) => why === 'masked' || why === 'possibly-masked') || undefined
  const [id, title] = [String(Number(lastVersion?.id ?? 0) + 1), createMessage('backup.version.title')]
  return [...versions, { id, reason: 'outside', title, time: backup.createdAt, tree, isRedacted }]
}
