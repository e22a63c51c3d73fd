import fs from 'node:fs'
import * as z from 'zod'
import type { Skill } from '../../../shared/skill/skill.ts'
import { computeSkillId } from '../../platform/paths.ts'
import type { CorruptFileHandler } from './corrupt-file-handler.ts'
import { readJsonRecord, writeJsonRecord } from '../../storage/private-file.ts'
import { lstatIfExists } from './read-tree.ts'

export const keySchema = z.string().regex(/^[0-9a-f]{16}$/)
const keysFileSchema = z.object({ keys: z.record(z.string(), keySchema) })

/** A skill's key defaults to the hash of its path, so only paths involved in a move are stored. */
export class SkillKeyStore {
  private readonly file: string
  private readonly corruptFileHandler: CorruptFileHandler
  private cache: { fingerprint?: string; keys: Record<string, string>; isCorrupt?: boolean } = { keys: {} }

  constructor(file: string, corruptFileHandler: CorruptFileHandler) {
    this.file = file
    this.corruptFileHandler = corruptFileHandler
  }

  /** Returns 16 hex digits that identify a skill across renames and moves. Store all per-skill data under this key. */
  getKey(realPath: string): string {
    return this.loadKeys()[realPath] ?? computeSkillId(realPath)
  }

  /** Looks up the keys of all `skills` with a single disk access. */
  indexSkillsByKey(skills: readonly Skill[]): Map<string, Skill> {
    const keys = this.loadKeys()
    return new Map(skills.map((skill) => [keys[skill.path] ?? skill.id, skill]))
  }

  /** Applies `assignments` in order, in one write. Requires the history lock. */
  assignKeys(assignments: readonly (readonly [realPath: string, key: string])[]): void {
    const previousKeys = this.loadKeys()
    const changedAssignments = [...new Map(assignments)].filter(
      ([realPath, key]) => key !== (previousKeys[realPath] ?? computeSkillId(realPath)),
    )
    if (changedAssignments.length === 0) return
    this.quarantineIfCorrupt()
    const keys = { ...previousKeys }
    for (const [realPath, key] of changedAssignments) {
      if (key === computeSkillId(realPath)) delete keys[realPath]
      else keys[realPath] = key
    }
    writeJsonRecord(this.file, { keys }, true)
    this.cache = { fingerprint: this.readFingerprint(), keys }
  }

  /** Keys are recovered as history records each skill again. Requires the history lock. */
  quarantineIfCorrupt(): void {
    this.loadKeys()
    if (this.cache.isCorrupt) this.corruptFileHandler.quarantineFile(this.file)
  }

  private readFingerprint(): string | undefined {
    const stats = fs.existsSync(this.file) ? lstatIfExists(this.file) : undefined
    return stats && `${stats.ino} ${stats.ctimeMs} ${stats.size}`
  }

  private loadKeys(): Record<string, string> {
    const fingerprint = this.readFingerprint()
    if (fingerprint !== this.cache.fingerprint) {
      const keys = readJsonRecord(this.file, keysFileSchema)?.keys
      this.cache = { fingerprint, keys: keys ?? {}, isCorrupt: fingerprint !== undefined && !keys }
    }
    return this.cache.keys
  }
}
