import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { CheckContext } from '../../shared/checks/finding.ts'
import { memoize } from '../../shared/memoize.ts'
import type { Skill, SkillFiles } from '../../shared/skill/skill.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { readIntoSharedBuffer } from '../platform/read-file.ts'
import { isProgramStub } from '../platform/program-stubs.ts'

/** A larger file has no digest, so it is never considered identical to another. */
const MAX_DIGESTED_BYTES = 100_000_000

export const computeBytesDigest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('base64')

const toFileSet = memoize((files: readonly string[]) => new Set(files))

/** Only paths in `skill.files` are accessed, so a skill's text can never reference a file outside the skill. */
export function statListedFile(skill: Skill, file: string): fs.Stats | undefined {
  try {
    return toFileSet(skill.files).has(file) ? fs.lstatSync(skill.path + path.sep + file) : undefined
  } catch {
    return undefined
  }
}

function readListedFile<Content>(skill: Skill, file: string, convert: (bytes: Buffer) => Content): Content | undefined {
  try {
    const bytes = toFileSet(skill.files).has(file) ? readIntoSharedBuffer(skill.path + path.sep + file) : undefined
    return bytes && convert(bytes)
  } catch {
    return undefined
  }
}

function digestListedFile(skill: Skill, file: string): string | undefined {
  const stats = statListedFile(skill, file)
  const location = skill.path + path.sep + file
  try {
    if (stats?.isSymbolicLink()) return `link ${fs.readlinkSync(location)}`
    return stats?.isFile() && stats.size <= MAX_DIGESTED_BYTES
      ? computeBytesDigest(fs.readFileSync(location))
      : undefined
  } catch {
    return undefined
  }
}

const filesOnDisk: SkillFiles = {
  getStats(skill, file) {
    const stats = statListedFile(skill, file)
    return stats && { size: stats.size, executable: (stats.mode & 0o100) !== 0, modifiedMs: stats.mtimeMs }
  },
  readBytes: (skill, file) => readListedFile(skill, file, (bytes) => Buffer.from(bytes)),
  readText: (skill, file) => readListedFile(skill, file, (bytes) => bytes.toString()),
  getDigest: digestListedFile,
  exists: (skill, relativePath) => fs.existsSync(path.join(skill.path, relativePath)),
}

export function createCheckContext({ env, platform }: HostEnvironment, namesOnly: readonly AgentId[]): CheckContext {
  const directories = (env.PATH ?? '').split(path.delimiter).filter(Boolean)
  const extensions = platform === 'win32' ? ['', ...(env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';')] : ['']
  const isInstalledProgram = (file: string) => fs.existsSync(file) && !isProgramStub(file, { env, platform })
  const programCache = new Map<string, boolean>()
  return {
    namesOnly,
    platform,
    files: filesOnDisk,
    hasProgram(name) {
      const isOnPath =
        programCache.get(name) ??
        directories.some((directory) =>
          extensions.some((extension) => isInstalledProgram(path.join(directory, name + extension))),
        )
      programCache.set(name, isOnPath)
      return isOnPath
    },
  }
}
