import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { createTestBackend } from '../support/backend.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'
import { copyDataDirectory, createRelocator } from './released.ts'

export const FIXTURE_DIRECTORY = path.join(import.meta.dirname, '08fef6a')
const ORIGINAL_HOME = '/var/tmp/skill-desk-08fef6a/home'
/** Paths that have a key in the data but were moved or deleted before the snapshot. */
const REMOVED_PATHS = [
  '.claude/skills/summarizer',
  '.claude/skills/deleted',
  '.claude/skills/lone.md',
  '.codeium/windsurf/skills/parked',
]

export const readJson = (...segments) => JSON.parse(fs.readFileSync(path.join(...segments), 'utf8'))

/** Recreates the home and data directories of 08fef6a. Only paths, and keys that are hashes of paths, are replaced. */
export function createReleasedEnvironment() {
  const environment = createTemporaryEnvironment()
  const entries = Object.entries<any>(readJson(FIXTURE_DIRECTORY, 'home.json'))
  const relocate = createRelocator(environment, ORIGINAL_HOME, [...entries.map(([file]) => file), ...REMOVED_PATHS])
  for (const [file, { isDirectory, target, text, base64, mode }] of entries) {
    const absolutePath = environment.path(file)
    if (isDirectory) fs.mkdirSync(absolutePath)
    else if (target) fs.symlinkSync(target.replace(ORIGINAL_HOME, environment.home), absolutePath)
    else fs.writeFileSync(absolutePath, base64 ? Buffer.from(base64, 'base64') : relocate(text), { mode })
  }
  copyDataDirectory(environment, path.join(FIXTURE_DIRECTORY, 'data'), relocate)
  return environment
}

/** Creates a test backend on `environment`. The test fails if it emits a notice, as it does for a corrupt file. */
export function openFixtureBackend(environment = createReleasedEnvironment()) {
  const backend = createTestBackend(environment, {
    setAppearance: async () => {},
    decryptSecret: async (encrypted) => atob(encrypted),
    pickFiles: async () => [path.join(FIXTURE_DIRECTORY, 'all.skillbackup')],
  })
  onTestFinished(async () => {
    await backend.close()
    expect(backend.events.filter(({ name }) => name === 'noticePosted')).toEqual([])
  })
  return { ...backend, environment }
}
