import fs from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import v8 from 'node:v8'
import vm from 'node:vm'
import * as fc from 'fast-check'
import { launchApp } from '../support/app.ts'
import { createTestBackend } from '../support/backend.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createTestWriter } from '../support/writing.ts'
import { computeMedian, reportMetric } from './timing.ts'
import { benchCliCommand, benchOperation } from './resource-usage.ts'

function measureHeapMb() {
  v8.setFlagsFromString('--expose-gc')
  vm.runInNewContext('gc')()
  return process.memoryUsage().heapUsed / 1e6
}

async function launchBackend(label, environment) {
  const backend = createTestBackend({ ...environment, host: { ...environment.host } })
  const before = measureHeapMb()
  await benchOperation(`${label}, in the background`, () => backend.services.getHistoryObserver().waitUntilIdle())
  return { ...backend, retainedMb: measureHeapMb() - before }
}

/** Writes an unquoted colon, which strict agents reject and which has an automatic fix. */
function corruptEveryTenthSkill(skills) {
  for (const { path: directory, directoryName } of skills.filter((_, i) => i % 10 === 0)) {
    fs.writeFileSync(
      `${directory}/SKILL.md`,
      `---\nname: ${directoryName}\ndescription: Use when: asked for ${directoryName}\n---\nSteps.\n`,
    )
  }
}

export async function benchHistory(environment) {
  // Files modified in the last 2 seconds are always re-read.
  await delay(2_100)
  const first = await launchBackend('First sight of every skill', environment)
  reportMetric('  memory kept afterwards', first.retainedMb, 'MB')
  await first.close()
  const { services, invokeRequest, applyRequest, close } = await launchBackend('A later launch', environment)
  const skills = services.getLibrary().state.skills.filter(({ source }) => source.kind === 'file')
  const file = 'SKILL.md'
  const benchPerSkill = (label, run) => benchOperation(label, (round) => run(skills[round + 1].id, round), 5)
  reportMetric(
    'History on disk',
    (await benchOperation('Its size, for Settings', () => invokeRequest('getHistorySize'))).bytes / 1e6,
    'MB',
  )
  await benchPerSkill('Checking a draft', (skillId) =>
    invokeRequest('checkDraft', { skillId, file, text: createSkillMarkdown('a', 'Drafts.') }),
  )
  await benchPerSkill('Saving one skill', async (skillId) => {
    const { text: base } = (await invokeRequest('openFile', { skillId, file })).contents
    await applyRequest('previewSave', { skillId, file, base, text: `${base}More.\n` })
  })
  await benchPerSkill('Listing its versions', (skillId) => invokeRequest('listVersions', { skillId }))
  await benchPerSkill('Restoring one', (skillId) => applyRequest('previewRestore', { skillId, versionId: '1' }))
  await benchPerSkill('Renaming, and undoing that', async (skillId) =>
    (await applyRequest('previewSkillRename', { skillId, name: 'renamed' }))(),
  )
  await benchPerSkill('Deleting one', (skillId) => applyRequest('previewSkillDelete', { skillId }))
  const deleted = await benchOperation('Listing the deleted', () => invokeRequest('listDeletedSkills'))
  await benchOperation('Erasing one for good', () => invokeRequest('purgeDeletedSkill', { key: deleted[0].key }))
  await close()
  benchCliCommand(environment, 'history', 'history', skills[0].path)
  benchCliCommand(environment, 'restore', 'restore', deleted[1].location.replace('~', environment.home), '1')
  corruptEveryTenthSkill(skills)
  benchCliCommand(environment, 'check, every tenth skill broken', 'check')
  reportMetric('  fixes', benchCliCommand(environment, 'check --fix', 'check', '--fix').fixed.length, '')
}

const TEXT_LENGTH = 300_000

async function generateLongTextPairs() {
  const lines = await fc.sample(fc.lorem({ mode: 'sentences', maxCount: 2 }), { numRuns: 9_000, seed: 1 })
  const english = lines
    .map((line, i) => (i % 4 === 3 ? '' : line))
    .join('\n')
    .slice(0, TEXT_LENGTH)
  const chinese = Array.from(
    { length: 2_600 },
    (_, i) => `第${i}步：请先阅读会议记录，然后整理出所有的决定和待办事项，并且注明负责人和日期。`,
  ).join('\n')
  const oneLine = english.replaceAll('\n', ' ')
  const insertWord = (text) => `${text.slice(0, TEXT_LENGTH / 2)} word ${text.slice(TEXT_LENGTH / 2)}`
  return {
    'one word': [english, insertWord(english)],
    'every line': [english, english.replaceAll('a', 'o')],
    'every line, Chinese': [chinese, chinese.replaceAll('会议', '电话')],
    'lines reversed': [english, english.split('\n').reverse().join('\n')],
    'one word in one long line': [oneLine, insertWord(oneLine)],
    'all through one long line': [oneLine, oneLine.replaceAll('a', 'o')],
  }
}

/** Measures from the click on a version to the frame after its changed lines are rendered. */
const timeDiffOpening = (page) =>
  page.evaluate(async () => {
    const toggle = document.querySelector('.version-toggle') as HTMLElement
    const start = performance.now()
    toggle.click()
    while (!document.querySelector('.diff-added, .diff-removed')) await new Promise(requestAnimationFrame)
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    const ms = performance.now() - start
    toggle.click()
    return ms
  })

export async function benchDiffs(environment) {
  for (const name of fs.readdirSync(environment.home)) fs.rmSync(environment.path(name), { recursive: true })
  const cases = Object.entries(await generateLongTextPairs()).map(([label, texts], i) => ({
    label,
    texts,
    name: `long-${i}`,
  }))
  for (const { name, texts } of cases) {
    const [before, after] = texts.map((body) => createSkillMarkdown(name, 'Is long.', body))
    environment.write({ [`.claude/skills/${name}/SKILL.md`]: before })
    const { apply, write } = createTestWriter(environment)
    await apply(write(environment.path(`.claude/skills/${name}`), 'SKILL.md', after))
  }
  const { app, page, openSkill } = await launchApp(environment)
  const devtools = await app.context().newCDPSession(page)
  await devtools.send('Performance.enable')
  const getCpuTimeMs = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value * 1000
  await delay(5_000)
  for (const { label, name } of cases) {
    await openSkill(name, 'History')
    await page.locator('.version-toggle').first().waitFor()
    const [times, cpuTimes] = [[], []]
    for (let round = 0; round < 7; round++) {
      await delay(200)
      const before = await getCpuTimeMs()
      times.push(await timeDiffOpening(page))
      cpuTimes.push((await getCpuTimeMs()) - before)
    }
    reportMetric(
      `Opening a 300 KB diff: ${label}`,
      computeMedian(times),
      'ms',
      `page processor time ${computeMedian(cpuTimes).toFixed(0)} ms`,
    )
  }
  await app.close()
}
