import fs from 'node:fs'
import path from 'node:path'
import type { History } from '../../changes/history/history.ts'
import { computeSha256, findSkillFileNode, isSkillFile, ROOT_ENTRY } from '../../changes/history/tree.ts'
import type { BackedUpSkill, BackupIndex } from './backup-schema.ts'
import type { RestoreLogData } from './restore-log.ts'

/** Decides whether the local skill at `location` is the backup's `skill`, although their files differ. */
export class SkillIdentityMatcher {
  private readonly history: History
  private readonly backup: BackupIndex
  private readonly restoredPairs: ReadonlySet<string>

  constructor(history: History, backup: BackupIndex, log: RestoreLogData) {
    this.history = history
    this.backup = backup
    this.restoredPairs = new Set(log.skills.map((pair) => pair.join()))
  }

  /** A key is the hash of a skill's first path, so unrelated skills on two hosts can share one. */
  hasSameKey(skill: BackedUpSkill, location: string): boolean {
    return this.history.keys.getKey(location) === skill.key
  }

  /** Whether this host created the backup of `skill`, or has restored it before. */
  isKnownLocally(skill: BackedUpSkill, location: string): boolean {
    if (this.restoredPairs.has(`${skill.key},${this.history.keys.getKey(location)}`)) return true
    const times = new Set(skill.versions.map(({ time }) => time))
    return this.hasSameKey(skill, location) && this.readVersions(location).some(({ time }) => times.has(time))
  }

  /** Whether the skill file had the same content on both sides at any time. */
  hasCommonVersion(skill: BackedUpSkill, location: string): boolean {
    const { tree = -1, file: directory = ROOT_ENTRY } = skill.entry ?? {}
    const [skillFile, node] =
      this.backup.trees[tree]?.entries.find(
        ([file, { type }]) =>
          type === 'file' &&
          (file === directory || (path.posix.dirname(file) === directory && isSkillFile(path.posix.basename(file)))),
      ) ?? []
    const storedHashes = new Set([
      ...(node?.type === 'file' ? [node.hash] : []),
      ...skill.versions.flatMap((version) => findSkillFileNode(version.tree)?.hash ?? []),
    ])
    const localHashes = this.readVersions(location).flatMap((version) => findSkillFileNode(version.tree)?.hash ?? [])
    const localFile = path.join(location, path.posix.relative(directory, skillFile ?? directory))
    try {
      localHashes.push(computeSha256(fs.readFileSync(localFile)))
    } catch {
      // A missing or unreadable file matches nothing.
    }
    return localHashes.some((hash) => storedHashes.has(hash))
  }

  private readVersions(location: string) {
    const { records, keys } = this.history
    const key = keys.getKey(location)
    return records.listVersionIds(key).flatMap((id) => records.findVersion(key, id) ?? [])
  }
}
