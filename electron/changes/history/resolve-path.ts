import path from 'node:path'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import type { History } from './history.ts'
import { lstatIfExists } from './read-tree.ts'
import type { LastSeenRecord } from './version-store.ts'
import { isSkillFile, findSkillFileNode } from './tree.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import { resolveParentSymlinks, resolveRealPath } from '../../platform/real-path.ts'

function findHistory({ records }: History, predicate: (key: string, lastSeen: LastSeenRecord) => unknown) {
  for (const key of records.listKeys()) {
    const lastSeen = records.readLastSeen(key)
    if (lastSeen && predicate(key, lastSeen)) return { directory: lastSeen.path, key }
  }
  return undefined
}

/** Resolves `inputPath` to a skill's real path and key, also through a symlink, and after a move or deletion. */
export function resolveHistoryPath(history: History, inputPath: string): { directory: string; key: string } {
  const { records } = history
  const absolutePath = path.resolve(inputPath)
  const location = resolveParentSymlinks(
    isSkillFile(path.basename(absolutePath)) ? path.dirname(absolutePath) : absolutePath,
  )
  const directory = resolveRealPath(resolveSymlink(location))
  const key = history.keys.getKey(directory)
  const stats = lstatIfExists(directory)
  const isSkill =
    lstatIfExists(path.join(directory, SKILL_FILE_NAME)) ??
    records.findLatestVersion(key, ({ tree }) => findSkillFileNode(tree) !== undefined)
  if (isSkill || stats?.isFile()) return { directory, key }
  // A fix reports the path that a skill had before it was moved.
  const findMovedSkill = () =>
    findHistory(history, (otherKey) =>
      records.findLatestVersion(
        otherKey,
        (version) => version.path === location && findSkillFileNode(version.tree) !== undefined,
      ),
    )
  if (stats || records.listVersionIds(key).length > 0) return findMovedSkill() ?? { directory, key }
  // Deleting a skill in the app also removes its symlinks, so only history has their targets.
  const match =
    findHistory(
      history,
      (_key, lastSeen) => lastSeen.deletedAt && [lastSeen, ...lastSeen.links].some((entry) => entry.path === location),
    ) ?? findMovedSkill()
  if (!match) throw new UserFacingError('history.unknownPath', { path: inputPath })
  return match
}
