import fs from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { LibraryWatcher } from '../../../electron/library/watcher.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'
import { testWith, requireCapabilities } from '../../support/capabilities.ts'

/**
 * Longer than the verification scan that runs after a watch starts, so that each change must be detected by its event.
 */
const STABILIZATION_DELAY_MS = 400

/**
 * On Linux, a root with many subdirectories is split across several watches. Empty hidden directories are not skills.
 */
const MANY_SUBDIRECTORIES = Object.fromEntries(
  Array.from({ length: 40 }, (_, i) => [`.claude/skills/.${i}`, { folder: true }]),
)

async function startWatcher(tree) {
  const environment = createTemporaryEnvironment(tree)
  const library = new Library(environment.host)
  const watcher = new LibraryWatcher(library, { onPolling: expect.unreachable, onError: expect.unreachable })
  onTestFinished(() => watcher.close())
  await delay(STABILIZATION_DELAY_MS)
  const getDescriptions = () =>
    Object.fromEntries(library.state.skills.map((skill) => [skill.directoryName, getSkillDocument(skill).description]))
  async function waitForDescriptions(expected) {
    await expect.poll(getDescriptions, { timeout: 15_000 }).toEqual(expected)
    await delay(STABILIZATION_DELAY_MS)
  }
  return { environment, library, waitForDescriptions }
}

test.for([{}, MANY_SUBDIRECTORIES])(
  'detects an addition, an edit, a rename and a deletion (%#)',
  async (extraFiles) => {
    const { environment, waitForDescriptions } = await startWatcher({
      ...extraFiles,
      '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'First'),
    })
    environment.write({ '.claude/skills/b/SKILL.md': createSkillMarkdown('b', 'Second') })
    await waitForDescriptions({ a: 'First', b: 'Second' })
    environment.write({ '.claude/skills/b/SKILL.md': createSkillMarkdown('b', 'Edited') })
    await waitForDescriptions({ a: 'First', b: 'Edited' })
    fs.renameSync(environment.path('.claude/skills/b'), environment.path('.claude/skills/c'))
    await waitForDescriptions({ a: 'First', c: 'Edited' })
    environment.write({ '.claude/skills/c/SKILL.md': createSkillMarkdown('b', 'Again') })
    await waitForDescriptions({ a: 'First', c: 'Again' })
    fs.rmSync(environment.path('.claude/skills/a'), { recursive: true })
    await waitForDescriptions({ c: 'Again' })
  },
)

test('detects an agent and its skills directory created after startup', async () => {
  const { environment, waitForDescriptions } = await startWatcher({})
  environment.write({ '.config/opencode/skills/a/SKILL.md': createSkillMarkdown('a', 'First') })
  await waitForDescriptions({ a: 'First' })
  environment.write({ '.config/opencode/skills/a/SKILL.md': createSkillMarkdown('a', 'Edited') })
  await waitForDescriptions({ a: 'Edited' })
})

test.for([0, 300])('keeps watching a skills directory that is deleted and recreated %i ms later', async (gapMs) => {
  requireCapabilities('deleteWhileWatched')
  const { environment, waitForDescriptions } = await startWatcher({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'First'),
  })
  fs.rmSync(environment.path('.claude'), { recursive: true })
  if (gapMs) await delay(gapMs)
  environment.write({ '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Second') })
  await waitForDescriptions({ a: 'Second' })
  environment.write({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Third'),
    '.claude/skills/b/SKILL.md': createSkillMarkdown('b', 'New'),
  })
  await waitForDescriptions({ a: 'Third', b: 'New' })
})

test('detects edits through a directory symlink, a file symlink and a previously dangling symlink', async () => {
  const { environment, waitForDescriptions } = await startWatcher({
    'store/a/SKILL.md': createSkillMarkdown('a', 'First'),
    'store/b.md': createSkillMarkdown('b', 'First'),
    '.claude/skills/a': { link: 'store/a' },
    '.claude/skills/b/SKILL.md': { link: 'store/b.md' },
    '.claude/skills/c': { link: 'later/c' },
  })
  environment.write({ 'store/a/SKILL.md': createSkillMarkdown('a', 'Edited') })
  await waitForDescriptions({ a: 'Edited', b: 'First', c: '' })
  environment.write({ 'store/b.md': createSkillMarkdown('b', 'Edited') })
  await waitForDescriptions({ a: 'Edited', b: 'Edited', c: '' })
  environment.write({ 'later/c/SKILL.md': createSkillMarkdown('c', 'Here') })
  await waitForDescriptions({ a: 'Edited', b: 'Edited', c: 'Here' })
  fs.unlinkSync(environment.path('.claude/skills/a'))
  await waitForDescriptions({ b: 'Edited', c: 'Here' })
})

test('does not refresh for unrelated files in the home directory or an agent’s directory', async () => {
  requireCapabilities('stableCreationTimes')
  const { environment, library } = await startWatcher({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'First'),
  })
  await delay(STABILIZATION_DELAY_MS * 2)
  const refreshSpy = vi.spyOn(library, 'refresh')
  environment.write({ 'Documents/x.txt': 'x', '.claude/history.jsonl': 'x', '.claude/skills/a/node_modules/x.js': 'x' })
  await delay(STABILIZATION_DELAY_MS)
  expect(refreshSpy.mock.calls.flatMap(([paths]) => [...paths])).toEqual([])
})

test('converges on the last of several rapid saves', async () => {
  const { environment, waitForDescriptions } = await startWatcher({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Save 0'),
  })
  for (const gapMs of [1, 35, 45]) {
    for (const saveIndex of [1, 2]) {
      environment.write({ '.claude/skills/a/SKILL.md': createSkillMarkdown('a', `Save ${gapMs + saveIndex}`) })
      await delay(gapMs)
    }
    await waitForDescriptions({ a: `Save ${gapMs + 2}` })
  }
})

testWith('fileModes')('detects a permission change', async () => {
  const { environment, library } = await startWatcher({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'First'),
    '.claude/skills/a/run.sh': '',
  })
  const [before] = library.state.skills
  fs.chmodSync(environment.path('.claude/skills/a/run.sh'), 0o755)
  await expect.poll(() => library.state.skills[0], { timeout: 15_000 }).not.toBe(before)
})

test.for(
  ['.claude', '.claude/skills', '.claude/skills/a'].flatMap(
    (directory) =>
      [
        [directory, {}],
        [directory, MANY_SUBDIRECTORIES],
      ] as const,
  ),
)('keeps watching when %s is replaced by a copy (%#)', async ([directory, extraFiles]) => {
  const { environment, waitForDescriptions } = await startWatcher({
    ...extraFiles,
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'First'),
  })
  fs.renameSync(environment.path(directory), environment.path('old'))
  fs.cpSync(environment.path('old'), environment.path(directory), { recursive: true })
  await waitForDescriptions({ a: 'First' })
  environment.write({ '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Edited') })
  await waitForDescriptions({ a: 'Edited' })
})

test('detects that an ancestor of a symlink target was renamed, and renamed back', async () => {
  const { environment, waitForDescriptions } = await startWatcher({
    'work/store/a/SKILL.md': createSkillMarkdown('a', 'First'),
    '.claude/skills/a': { link: 'work/store/a' },
  })
  fs.renameSync(environment.path('work'), environment.path('play'))
  await waitForDescriptions({ a: '' })
  fs.renameSync(environment.path('play'), environment.path('work'))
  await waitForDescriptions({ a: 'First' })
  environment.write({ 'work/store/a/SKILL.md': createSkillMarkdown('a', 'Edited') })
  await waitForDescriptions({ a: 'Edited' })
})

test('detects a skill created in a previously empty hidden directory', async () => {
  const { environment, waitForDescriptions } = await startWatcher({
    ...MANY_SUBDIRECTORIES,
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'First'),
  })
  environment.write({ '.claude/skills/.more': { folder: true } })
  await delay(STABILIZATION_DELAY_MS)
  environment.write({ '.claude/skills/.more/b/SKILL.md': createSkillMarkdown('b', 'Second') })
  await waitForDescriptions({ a: 'First', b: 'Second' })
})

test('in a directory over the search limit, watches only the discovered skills', async () => {
  const { environment, library, waitForDescriptions } = await startWatcher({
    '.claude/skills/huge/0/a/SKILL.md': createSkillMarkdown('a', 'First'),
    ...Object.fromEntries(Array.from({ length: 2_100 }, (_, i) => [`.claude/skills/huge/x${i}`, { folder: true }])),
  })
  environment.write({ '.claude/skills/huge/0/a/SKILL.md': createSkillMarkdown('a', 'Edited') })
  await waitForDescriptions({ a: 'Edited', huge: '' })
  const refreshSpy = vi.spyOn(library, 'refresh')
  environment.write({ '.claude/skills/huge/x1/busy.log': 'x' })
  await delay(STABILIZATION_DELAY_MS)
  expect(refreshSpy.mock.calls.flatMap(([paths]) => [...paths])).not.toContain(
    environment.path('.claude/skills/huge/x1/busy.log'),
  )
})
