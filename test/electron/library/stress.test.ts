import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { LibraryWatcher } from '../../../electron/library/watcher.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { generateSkillTree, hasUserNamespaces } from '../../support/stress.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const REPOSITORY_ROOT = path.resolve(import.meta.dirname, '../../..')

const listDescriptions = (library) => library.state.skills.map((skill) => getSkillDocument(skill).description)

test('detects changes after the OS event queue overflows, and watches their new directories', async () => {
  const environment = createTemporaryEnvironment(generateSkillTree(2, 3, 'Before'))
  const library = new Library(environment.host)
  const watcher = new LibraryWatcher(library, { onPolling() {}, onError: expect.unreachable })
  onTestFinished(() => watcher.close())
  await delay(1_000)
  for (let i = 0; i < 20_000; i++) fs.utimesSync(environment.path(`.claude/skills/s0/references/${i % 2}.md`), i, i)
  environment.write({
    '.claude/skills/s1/SKILL.md': createSkillMarkdown('s1', 'After'),
    '.claude/skills/s1/new/a.md': '',
  })
  await expect.poll(() => listDescriptions(library), { timeout: 25_000 }).toEqual(['Before', 'After'])
  await delay(1_000)
  environment.write({ '.claude/skills/s1/new/b.md': '' })
  await expect.poll(() => library.state.skills[1].files, { timeout: 25_000 }).toContain('new/b.md')
})

test('directories deleted during a scan are not reported as broken after the next refresh', async () => {
  const environment = createTemporaryEnvironment(generateSkillTree(300, 3, 'Here'))
  const library = new Library(environment.host)
  const removalScript = `fs.rmSync(process.argv[1], { recursive: true })`
  const child = spawn(process.execPath, ['-e', removalScript, environment.path('.claude/skills')])
  const exitPromise = once(child, 'exit')
  const deadline = Date.now() + 30_000
  while (fs.existsSync(environment.path('.claude/skills')) && Date.now() < deadline) library.refresh([environment.home])
  await exitPromise
  library.refresh(library.state.skills.filter((skill) => library.hasChangedOnDisk(skill)).map((skill) => skill.path))
  expect(library.state.skills).toEqual([])
})

test.runIf(hasUserNamespaces)('an unreadable directory or file produces one finding on one skill', () => {
  const environment = createTemporaryEnvironment(
    generateSkillTree(3, 3, 'Plans dinners for the week. Use when the user asks what to cook.'),
  )
  const unreadablePaths = ['s1', 's2/SKILL.md'].map((name) => environment.path(`.claude/skills/${name}`))
  for (const entry of unreadablePaths) fs.chmodSync(entry, 0)
  // In a user namespace without a UID mapping, even root cannot bypass file permissions.
  const result = spawnSync('unshare', ['--user', process.execPath, 'dist/skilldesk.js', 'check', '--json'], {
    cwd: REPOSITORY_ROOT,
    env: environment.env,
  })
  for (const entry of unreadablePaths) fs.chmodSync(entry, 0o700)
  const errors = JSON.parse(String(result.stdout)).skills.map(({ name, findings }) => [
    name,
    findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule),
  ])
  expect(Object.fromEntries(errors)).toEqual({ s0: [], s1: ['file-unreadable'], s2: ['file-unreadable'] })
})
