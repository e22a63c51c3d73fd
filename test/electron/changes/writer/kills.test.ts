import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import * as fc from 'fast-check'
import { build } from 'rolldown'
import { expect, test } from 'vitest'
import { listDeletedSkills } from '../../../../electron/changes/history/deleted.ts'
import { getNodeContent } from '../../../../electron/changes/history/tree.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createTestWriter, snapshotDirectory } from '../../../support/writing.ts'
import { getRoundLayout, readCurrentRound, createRoundText, createRoundTree } from './rounds.ts'

// For the full run: KILLS=200 npx vitest run kills
const KILL_COUNT = Number(process.env.KILLS ?? 20)

async function createFixture() {
  const environment = createTemporaryEnvironment({
    ...createRoundTree(0),
    '.claude/skills/single/SKILL.md': createRoundText(0),
  })
  const scriptPath = path.join(environment.base, 'endless-changes.mjs')
  await build({
    input: path.join(import.meta.dirname, 'endless-changes.ts'),
    platform: 'node',
    logLevel: 'silent',
    resolve: { mainFields: ['module', 'main'] },
    transform: { define: { __filename: 'import.meta.filename' } },
    output: { file: scriptPath, codeSplitting: false },
  })
  /** `roundFraction` is the delay before SIGKILL, as a fraction of the duration of one round. */
  async function runAndKill(kind, roundFraction) {
    const child = spawn(process.execPath, [scriptPath, kind], {
      env: environment.env,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const exitPromise = once(child, 'exit')
    const waitForRound = () => Promise.race([once(child.stdout, 'data'), exitPromise])
    await waitForRound()
    const startMs = performance.now()
    await waitForRound()
    await setTimeout((performance.now() - startMs) * roundFraction)
    child.kill('SIGKILL')
    expect((await exitPromise)[1]).toBe('SIGKILL')
  }
  return { environment, runAndKill, lockPath: path.join(environment.host.dataDir, 'history/lock') }
}

const listFileEntries = (directory) =>
  Object.entries<string>(snapshotDirectory(directory)).filter(([, entry]) => !entry.startsWith('folder'))

test(
  `${KILL_COUNT} kills leave every file whole, a change that can be settled, and history readable`,
  { timeout: KILL_COUNT * 10_000 },
  async () => {
    const { environment, runAndKill, lockPath } = await createFixture()
    const killScenarios = await fc.sample(
      fc.noBias(
        fc.record({
          kind: fc.constantFrom('save', 'many', 'many', 'many'),
          percent: fc.nat(100),
          choice: fc.constantFrom('finish', 'undo'),
          isSeenFirst: fc.boolean(),
        }),
      ),
      KILL_COUNT,
    )
    const recoveryCounts = { finish: 0, undo: 0 }
    for (const { kind, percent, choice, isSeenFirst } of killScenarios) {
      await runAndKill(kind, percent / 100)
      for (const [file, entry] of listFileEntries(environment.home)) {
        expect(file).not.toMatch(/\.tmp$/)
        const text = entry.slice('644 '.length)
        if (!entry.startsWith('link')) expect(text === createRoundText(parseInt(text)), `${file} is whole`).toBe(true)
      }

      // Delete the lock instead of waiting for it to become stale. The next test covers stale locks.
      fs.rmSync(lockPath, { recursive: true, force: true })
      const { writer, history, library } = createTestWriter({ ...environment, host: { ...environment.host } })
      // The app starts recording history before the user responds to the recovery banner.
      for (const { path } of isSeenFirst ? library.state.skills : [])
        await history.recordVersion({ path, kind: 'folder' })
      for (const { id } of await writer.listInterruptedChanges()) {
        expect(await writer.recoverChange(id, choice)).toEqual({ kind: 'applied' })
        recoveryCounts[choice]++
      }
      expect(await writer.listInterruptedChanges()).toEqual([])

      const round = readCurrentRound(environment.home)
      const expected = Object.keys({ ...createRoundTree(round), '.claude/skills/single/SKILL.md': '' })
      expect(
        listFileEntries(environment.home)
          .map(([file]) => file.slice(2))
          .sort(),
      ).toEqual(expected.sort())
      const { name } = getRoundLayout(round)
      for (const file of Object.keys(createRoundTree(round))) {
        const filePath = file === `.agents/skills/${name}` ? `${file}/SKILL.md` : file
        expect(parseInt(environment.read(filePath)), filePath).toBe(round)
      }
      const movedKey = history.keys.getKey(environment.path(`.claude/skills/${name}`))
      if (round > 0)
        expect(history.records.findVersion(movedKey, '1').path).toBe(environment.path('.claude/skills/moving-0'))
      expect(await listDeletedSkills(history)).toEqual([])
    }

    const { history } = createTestWriter(environment)
    for (const key of history.records.listKeys()) {
      expect(history.listVersions(key).damaged).toEqual([])
      const contents = history.records
        .listVersionIds(key)
        .flatMap((id) => history.records.readVersion(key, id).tree.flatMap(([, node]) => getNodeContent(node) ?? []))
      expect(contents.filter(({ hash }) => !history.objects.findObject(hash))).toEqual([])
    }
    if (process.env.KILLS) console.log(`Cut short and then settled: ${JSON.stringify(recoveryCounts)}`)
  },
)

test('the stale lock of a killed process is reacquired', async () => {
  const { environment, runAndKill, lockPath } = await createFixture()
  while (!fs.existsSync(lockPath)) await runAndKill('save', 0.6)
  const { apply, write } = createTestWriter(environment)
  expect((await apply(write(environment.path('.claude/skills/plain'), 'SKILL.md', 'after'))).kind).toBe('applied')
})
