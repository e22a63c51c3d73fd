import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { writeTree } from '../support/environment.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'

/**
 * The data that release 0.1.0 wrote for five of the example skills. Never modify these files: users have files in the
 * same formats.
 */
export const FIRST_RELEASE_DIRECTORY = path.join(import.meta.dirname, '0.1.0')
const FIRST_RELEASE_HOME = '/var/tmp/skill-desk-0.1.0/home'
const FIRST_RELEASE_SKILL_NAMES =
  'meeting-notes huiyi-jiyao summarizer digest email-polish trip-planner journey-planner'.split(' ')

export const computeSkillKey = (realPath) => createHash('sha256').update(realPath).digest('hex').slice(0, 16)

/** Lists the files below `directory`, as relative paths. */
export const listFiles = (directory) =>
  fs
    .readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(path.join(directory, file)).isFile())

/** Returns a function that replaces `originalHome`, and the keys that are hashes of `relativePaths` below it, in JSON. */
export function createRelocator(environment, originalHome, relativePaths) {
  const keys = new Map(
    relativePaths.map((file) => [computeSkillKey(`${originalHome}/${file}`), computeSkillKey(environment.path(file))]),
  )
  return (text) =>
    text
      .replace(new RegExp(`"${RegExp.escape(originalHome)}/([^"]*)"`, 'g'), (_, relativePath) =>
        JSON.stringify(environment.path(relativePath)),
      )
      .replace(/\b[0-9a-f]{16}\b/g, (key) => keys.get(key) ?? key)
}

export function copyDataDirectory(environment, sourceDirectory, relocate) {
  for (const file of listFiles(sourceDirectory)) {
    const bytes = fs.readFileSync(path.join(sourceDirectory, file))
    writeTree(environment.host.dataDir, {
      [relocate(file)]: file.endsWith('.json') ? relocate(bytes.toString()) : bytes,
    })
  }
}

/**
 * Creates a test environment with the skills and data of 0.1.0. Only paths, and keys that are hashes of paths, are
 * replaced.
 */
export function createFirstReleaseEnvironment() {
  const environment = createTemporaryEnvironment({ '.codex': { folder: true } })
  fs.cpSync(path.join(FIRST_RELEASE_DIRECTORY, 'skills'), environment.path('.claude/skills'), { recursive: true })
  const skillPaths = FIRST_RELEASE_SKILL_NAMES.map((name) => `.claude/skills/${name}`)
  copyDataDirectory(
    environment,
    path.join(FIRST_RELEASE_DIRECTORY, 'data'),
    createRelocator(environment, FIRST_RELEASE_HOME, skillPaths),
  )
  return environment
}
