import assert from 'node:assert/strict'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { readInstalledFiles } from '../../electron/changes/history/read-installed.ts'
import { Library } from '../../electron/library/library.ts'
import { launchApp } from '../support/app.ts'
import { createTestBackend } from '../support/backend.ts'
import { createSkillMarkdown, writeTree } from '../support/environment.ts'
import { buildZipArchive } from '../support/zip.ts'
import { computeMedian, reportMetric, measureElapsedMs } from './timing.ts'
import { benchCliCommand, benchOperation } from './resource-usage.ts'

const ZIPPED_SKILL_COUNT = 50
const ROUNDS = 5

/** Moves an evenly spaced sample of skills from the home into a zip, so that they are no longer installed. */
function moveSkillsToZip(environment) {
  const { skills } = new Library(environment.host).state
  const step = Math.max(1, Math.floor(skills.length / ZIPPED_SKILL_COUNT))
  const selectedSkills = skills.filter((_, i) => i % step === 0).slice(0, ZIPPED_SKILL_COUNT)
  const files = selectedSkills.flatMap((skill) =>
    [...readInstalledFiles(skill).files].map(([file, { bytes }]) => [`${skill.directoryName}/${file}`, bytes]),
  )
  for (const skill of selectedSkills) fs.rmSync(skill.path, { recursive: true })
  const zip = path.join(environment.base, 'collection.zip')
  fs.writeFileSync(zip, buildZipArchive(files))
  console.log(
    `  ${selectedSkills.length} skills, ${files.length} files, ${Math.round(fs.statSync(zip).size / 1000)} KB`,
  )
  return zip
}

async function benchWindow(environment, zip) {
  const { app, page, goTo, pickInDialogs } = await launchApp(environment)
  try {
    await pickInDialogs(zip)
    await goTo('Skills')
    await page.getByRole('button', { name: 'Add skills…' }).click()
    const times: number[] = []
    for (let round = 0; round < ROUNDS; round++) {
      await page.getByRole('button', { name: 'Choose files…' }).focus()
      times.push(
        await measureElapsedMs(async () => {
          await page.keyboard.press('Enter')
          await page.waitForFunction(
            () =>
              document.querySelector('.install-row:last-child .status') &&
              document.querySelector('.install-cost .progress'),
          )
        }),
      )
      await page.getByRole('button', { name: 'Back' }).click()
    }
    reportMetric('Window: to health, dangers and costs, first time', times[0], 'ms', 'target 2,000')
    reportMetric('Window: the same, later times', computeMedian(times.slice(1)))
  } finally {
    await app.close()
  }
}

export async function benchInstall(environment) {
  console.log(`  Load average ${os.loadavg()[0].toFixed(1)}`)
  const zip = moveSkillsToZip(environment)
  benchCliCommand(environment, 'add --dry-run', 'add', zip, '--agent', 'claude-code', 'codex', '--dry-run')
  await benchWindow(environment, zip)
}

/**
 * Adds one skill, then a tenth of the library's size from one directory, and then updates each of those after a change
 * at the source.
 */
export async function benchAdding(environment) {
  const { services, invokeRequest, applyRequest, close } = createTestBackend(environment, {
    pickDirectory: async () => source,
  })
  const count = Math.ceil(services.getLibrary().state.skills.length / 10)
  const source = path.join(environment.base, 'source')
  const writeSourceSkills = (names, body) =>
    writeTree(
      source,
      Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, createSkillMarkdown(name, `Does ${name}.`, body)])),
    )
  async function addSkills(names) {
    fs.rmSync(source, { recursive: true, force: true })
    writeSourceSkills(names, 'First.\n')
    const { id: sourceId, skills } = await invokeRequest('openSource', { from: { kind: 'folder' } })
    const selection = { sourceId, picks: skills.map((_, index) => ({ index })), agents: ['claude-code'] }
    await invokeRequest('assessInstall', selection)
    await applyRequest('previewInstall', { ...selection, acceptsDangers: false })
  }
  await services.getHistoryObserver().waitUntilIdle()
  await benchOperation('Assessing and adding one skill', (round) => addSkills([`single-${round}`]), 3)
  const names = Array.from({ length: count }, (_, i) => `added-${i}`)
  await benchOperation(`Assessing and adding ${count}`, () => addSkills(names))
  writeSourceSkills(names, 'Second.\n')
  await benchOperation(`Checking and updating ${count}`, async () => {
    const skillIds = (await invokeRequest('checkUpdates'))
      .filter(({ kind }) => kind === 'available')
      .map(({ skillId }) => skillId)
    const { change: preview } = await invokeRequest('previewSafeUpdates', { skillIds })
    assert.equal((await invokeRequest('applyChange', { changeId: preview.id })).kind, 'applied')
  })
  await close()
  writeSourceSkills(names, 'Third.\n')
  benchCliCommand(environment, `update, of ${count}`, 'update', ...names)
  writeSourceSkills(['last'], 'First.\n')
  benchCliCommand(environment, 'add, of one', 'add', path.join(source, 'last'), '--agent', 'claude-code')
}
