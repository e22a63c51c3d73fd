import path from 'node:path'
import type { DeletedSkill } from '../../../shared/changes/version.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import type { History } from './history.ts'
import { lstatIfExists } from './read-tree.ts'
import { findSkillFileNode } from './tree.ts'

/** Returns undefined unless the skill with `key` is missing from disk, not merely from the library. */
export function findDeletedSkill(history: History, key: string): DeletedSkill | undefined {
  const lastSeen = history.records.readLastSeen(key)
  if (!lastSeen?.deletedAt || lastSeen.kind === 'settings' || !history.isSkillMissing(key, lastSeen)) return undefined
  const latestVersion = history.records.findLatestVersion(key)
  if (!latestVersion) return undefined
  const file = findSkillFileNode(latestVersion.tree)
  const bytes = file && history.objects.findObject(file.hash)
  const { name, description } = parseSkillDocument(
    bytes ? decodeBytes(bytes).text : '',
    path.basename(lastSeen.path, '.md'),
  )
  return { key, versionId: latestVersion.id, name, description, location: lastSeen.path, deletedAt: lastSeen.deletedAt }
}

/** Sorted by deletion time, newest first. */
export async function listDeletedSkills(history: History): Promise<DeletedSkill[]> {
  const keys = [...(await history.records.loadIndex()).deletedKeys]
  const deletedSkills = await mapWithYield(keys, (key) => findDeletedSkill(history, key))
  return deletedSkills.filter((skill) => skill !== undefined).sort((a, b) => b.deletedAt.localeCompare(a.deletedAt))
}

/** Returns `location` or, if that exists, a sibling path with a numeric suffix. */
export function findAvailableRestorePath(location: string): string {
  const [, stem = location, extension = ''] = /^(.*?)(\.md)?$/is.exec(location) ?? []
  let candidate = location
  for (let suffix = 2; lstatIfExists(candidate); suffix++) candidate = `${stem}-${suffix}${extension}`
  return candidate
}
