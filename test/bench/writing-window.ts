import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { launchApp } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { computeMedian, measureMedians, reportMetric } from './timing.ts'
import { measureResponseMs } from './window.ts'

const SKILL_NAME = '00-timed'

/** Copies the built app without its embedding model, because indexing would use both cores for minutes. */
function copyAppWithoutModel(environment) {
  const [projectDirectory, appDirectory] = [
    path.resolve(import.meta.dirname, '../..'),
    path.join(environment.base, 'app'),
  ]
  for (const entryName of ['package.json', 'dist']) {
    fs.cpSync(path.join(projectDirectory, entryName), path.join(appDirectory, entryName), {
      recursive: true,
      filter: (file) => path.basename(file) !== 'matching-model',
    })
  }
  return appDirectory
}

/** Measures the background thread's request latency until every skill has a history snapshot. */
async function benchLatencyDuringSnapshots(environment, page) {
  const directory = path.join(environment.host.dataDir, 'history/skills')
  const countRecordedSkills = () => (fs.existsSync(directory) ? fs.readdirSync(directory).length : 0)
  const latencies = []
  for (let before = -1; countRecordedSkills() === 0 || countRecordedSkills() > before;) {
    before = countRecordedSkills()
    for (let i = 0; i < 10; i++) {
      await delay(50)
      latencies.push(
        await page.evaluate(async () => {
          const start = performance.now()
          await (window as any).skillDesk.invokeRequest('listDrafts', {})
          return performance.now() - start
        }),
      )
    }
  }
  const percentile95 = latencies.toSorted((a, b) => a - b)[Math.floor(latencies.length * 0.95)]
  reportMetric(
    'A request during the first snapshots',
    computeMedian(latencies),
    'ms',
    `95th percentile ${percentile95.toFixed(0)} ms`,
  )
}

const measureFrameTimes = (page) =>
  page.evaluate(async () => {
    const times = []
    for (let previousTime = await new Promise<number>(requestAnimationFrame); times.length < 90;) {
      document.querySelector('.enablement-grid').scrollTop += 120
      const now = await new Promise<number>(requestAnimationFrame)
      times.push(now - previousTime)
      previousTime = now
    }
    return times.sort((a, b) => a - b)
  })

export async function benchWritingWindow(environment) {
  environment.write({ [`.claude/skills/${SKILL_NAME}/SKILL.md`]: createSkillMarkdown(SKILL_NAME, 'Waits.') })
  const { app, page, goTo, openSkill } = await launchApp(environment, { project: copyAppWithoutModel(environment) })
  const timeTabSwitch = (name, ...expectedContent: [string, string?]) =>
    measureResponseMs(page, 'pointerdown', () => page.getByRole('tab', { name }).click(), ...expectedContent)
  const timeClick = (performAction, ...expectedContent: [string, string?]) =>
    measureResponseMs(page, 'pointerup', performAction, ...expectedContent)
  const createButtonClick = (name) => () => page.getByRole('button', { name, exact: true }).click()
  try {
    await benchLatencyDuringSnapshots(environment, page)
    await openSkill(SKILL_NAME)
    const editing = await measureMedians(5, {
      'The Edit tab': () => timeTabSwitch('Edit', '.cm-content'),
      async 'The diff before saving'(round) {
        await page.getByRole('textbox', { name: 'Instructions', exact: true }).fill(`Round ${round}.`)
        await delay(600)
        return timeClick(createButtonClick('Save…'), '.diff-added')
      },
      Saving: () => timeClick(createButtonClick('Save'), '.editor-state', 'No unsaved'),
      'The History tab': () => delay(600).then(() => timeTabSwitch('History', '.version-toggle')),
    })
    await page.getByRole('searchbox').fill('')
    const getGridCell = () => page.getByRole('row').filter({ hasText: SKILL_NAME }).getByRole('gridcell').nth(1)
    const screens = await measureMedians(5, {
      'Recently deleted': () => timeClick(() => goTo('Recently deleted'), 'main .empty-state'),
      'Agents, until the grid is filled': () => timeClick(() => goTo('Agents'), '.enablement-state'),
    })
    await page.getByRole('searchbox').fill(SKILL_NAME)
    const switching = await measureMedians(4, {
      'A switch, until its cell shows it': (round) =>
        delay(600).then(() =>
          timeClick(() => getGridCell().click(), '.enablement-row > :nth-child(3)', round % 2 ? 'On' : 'Off'),
        ),
    })
    for (const [name, ms] of Object.entries({ ...editing, ...screens, ...switching })) reportMetric(name, ms)
    await page.getByRole('searchbox').fill('')
    await delay(1000)
    const frames = await measureFrameTimes(page)
    reportMetric(
      'A frame while the grid scrolls',
      computeMedian(frames),
      'ms',
      `95th percentile ${frames[85].toFixed(0)} ms`,
    )
  } finally {
    await app.close()
  }
}
