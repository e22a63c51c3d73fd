import fs from 'node:fs'
import { launchApp } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { expect, generateSkillTree, NOTES_FILES, SKILLS_DIRECTORY, startDraft } from '../support/stress.ts'
import { waitUntilIdle } from './idle.ts'
import { reportMetric, measureElapsedMs } from './timing.ts'

const generateEntries = (count, createEntry) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => createEntry(i)))

/**
 * Applies large file system disruptions to the real app, with an unsaved draft open. Fails if the UI does not reach the
 * expected state.
 */
export async function benchStress(environment) {
  environment.write({ ...NOTES_FILES, ...generateSkillTree(1_000, 5, 'Beforehand') })
  const window = await launchApp(environment)
  const { app, page, invokeRequest, pickInDialogs } = window
  const { expectSkillCount, expectNoDataLoss } = await startDraft(environment, window)
  const getSkillCount = async () => Number((await page.locator('.skill-count').textContent()).replace(/\D/g, ''))
  const initialCount = await getSkillCount()

  /** Measures from the end of `applyDisruption` until `waitForExpectedState` resolves. */
  async function runStressStep(label, applyDisruption, waitForExpectedState) {
    await waitUntilIdle(app)
    await applyDisruption()
    const ms = await measureElapsedMs(waitForExpectedState)
    const metrics = await app.evaluate(({ app: electron }) => electron.getAppMetrics())
    const { memory } = metrics.find(({ type }) => type === 'Browser')
    reportMetric(label, ms, 'ms', `main process: ${(memory.workingSetSize / 1024).toFixed(0)} MiB`)
  }
  const editDescription = (description) =>
    environment.write({ [`${SKILLS_DIRECTORY}/s0/SKILL.md`]: createSkillMarkdown('s0', description) })

  try {
    await runStressStep(
      '5,000 files changed at once',
      () => environment.write(generateSkillTree(1_000, 5, 'Changed-at-once')),
      () => expectSkillCount(1_000, 'Changed-at-once'),
    )
    await runStressStep(
      'A skills folder deleted and recreated',
      () => {
        fs.cpSync(environment.path(SKILLS_DIRECTORY), environment.path('copy'), { recursive: true })
        fs.rmSync(environment.path(SKILLS_DIRECTORY), { recursive: true })
        fs.cpSync(environment.path('copy'), environment.path(SKILLS_DIRECTORY), { recursive: true })
        fs.rmSync(environment.path('copy'), { recursive: true })
        editDescription('Recreated-folder')
      },
      async () => {
        await expectSkillCount(1, 'Recreated-folder')
        await expectSkillCount(initialCount)
      },
    )
    await runStressStep(
      'A node_modules of 100,000 files, and an edit',
      () => {
        environment.write(
          generateEntries(100_000, (i) => [`${SKILLS_DIRECTORY}/s0/node_modules/p${i % 5_000}/${i}.js`, '']),
        )
        editDescription('With-modules')
      },
      () => expectSkillCount(1, 'With-modules'),
    )
    await runStressStep(
      'A link to a home of 50,000 folders',
      () => {
        environment.write(generateEntries(50_000, (i) => [`Big${i % 5}/${i % 100}/${i}`, { folder: true }]))
        environment.write({ [`${SKILLS_DIRECTORY}/whole-home`]: { link: '.' } })
      },
      () => expectSkillCount(initialCount + 1),
    )
    await runStressStep(
      'That home added as a folder to watch',
      async () => {
        await pickInDialogs(environment.home)
        void invokeRequest('addDirectory', { kind: 'custom' })
      },
      () => expect.poll(getSkillCount).toBeGreaterThan(initialCount + 1),
    )
    await runStressStep(
      'An edit after all that',
      () => editDescription('Still-followed'),
      () => expectSkillCount(1, 'Still-followed'),
    )
    await expectNoDataLoss()
    expect(window.errors).toEqual([])
  } finally {
    await app.close()
  }
}
