import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { _electron } from '@playwright/test'
import { launchApp } from '../support/app.ts'
import { createSkillFixture } from '../support/overlap-fixtures.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { waitUntilIdle } from './idle.ts'
import { indexHome } from './matching-home.ts'
import { computeMedian, measureMedians, formatRatio, reportMetric } from './timing.ts'

/** Returns the time at which `selector` first contains `text`. Playwright's own waits poll too slowly for timing. */
const waitForTextTimestamp = (page, selector, text = '') =>
  page.evaluate(
    async ([cssSelector, expectedText]) => {
      while (![...document.querySelectorAll(cssSelector)].some((element) => element.textContent.includes(expectedText)))
        await new Promise(requestAnimationFrame)
      return Date.now()
    },
    [selector, text],
  )

/**
 * Measures the time until the first heading renders, which happens only once the inbox is populated, and until the
 * inbox is up to date.
 */
async function timeLaunch(environment, entry) {
  const start = Date.now()
  const app = await _electron.launch({ args: [path.resolve(import.meta.dirname, entry)], env: environment.env })
  const page = await app.firstWindow()
  await page.waitForLoadState()
  const populatedMs = (await waitForTextTimestamp(page, 'h1')) - start
  const upToDateMs = (await waitForTextTimestamp(page, 'body:not(:has([aria-busy=true]))')) - start
  await app.close()
  return { populatedMs, upToDateMs }
}

export async function benchLaunch(environment, rounds = 7) {
  let lastLaunch
  const { empty, first, later, upToDate } = await measureMedians(rounds, {
    empty: async () => (await timeLaunch(environment, 'empty-window.cjs')).populatedMs,
    async first() {
      fs.rmSync(environment.host.dataDir, { recursive: true, force: true })
      return (await timeLaunch(environment, '../..')).populatedMs
    },
    later: async () => (lastLaunch = await timeLaunch(environment, '../..')).populatedMs,
    upToDate: async () => lastLaunch.upToDateMs,
  })
  const reportWithBaseline = (label, ms) => reportMetric(label, ms, 'ms', formatRatio(ms, empty, 'the empty window'))
  reportMetric('Empty Electron window', empty)
  reportWithBaseline('First launch, until the inbox is filled', first)
  reportWithBaseline('Later launch, until the inbox is filled', later)
  reportWithBaseline('Later launch, until it is compared with the disk', upToDate)
}

export async function benchChanges(environment) {
  const writeSkill = (name, description) =>
    environment.write({ [`.claude/skills/${name}/SKILL.md`]: createSkillMarkdown(name, description) })
  await indexHome(environment, createSkillFixture('.claude/skills', '00-watched', 'Waits.'))
  const { app, page, goTo } = await launchApp(environment)
  await goTo('Skills')
  const createChangeJob = (getSkillName) => async (round) => {
    const text = `Change ${getSkillName(round)} ${round} shows.`
    const renderedAt = waitForTextTimestamp(page, '[role=option]', text)
    const start = Date.now()
    writeSkill(getSkillName(round), text)
    const ms = (await renderedAt) - start
    await delay(300)
    return ms
  }
  const changes = {
    edit: createChangeJob(() => '00-watched'),
    addition: createChangeJob((round) => `00-new-${9 - round}`),
  }
  const afterLaunchTimes = await measureMedians(5, { edit: changes.edit })
  await waitUntilIdle(app)
  const idleTimes = await measureMedians(9, changes)
  reportMetric('An edit on disk until it shows, just after launch', afterLaunchTimes.edit)
  reportMetric('An edit on disk until it shows', idleTimes.edit)
  reportMetric('A new skill until it shows', idleTimes.addition)
  await app.close()
}

/** Measures from the input `event` to the frame after the one in which `selector` first contains `text`. */
export async function measureResponseMs(page, event, performAction, selector, text = '') {
  await page.evaluate(
    ([type, cssSelector, expectedText]) => {
      const hasExpectedText = () =>
        [...document.querySelectorAll(cssSelector)].some((element) => element.textContent.includes(expectedText))
      ;(window as any).response = new Promise((resolve) => {
        async function handleInputEvent({ timeStamp }) {
          do await new Promise(requestAnimationFrame)
          while (!hasExpectedText())
          setTimeout(() => resolve(performance.now() - timeStamp))
        }
        window.addEventListener(type, handleInputEvent, { once: true, capture: true })
      })
    },
    [event, selector, text],
  )
  await performAction()
  const ms = await page.evaluate(() => (window as any).response)
  await delay(200)
  return ms
}

/** Reports the frame intervals while `selector` scrolls 40 pixels per frame. At 60 Hz the interval is 17 ms. */
export async function reportScrolling(page, selector) {
  const frames = await page.evaluate(async (cssSelector) => {
    const pane = document.querySelector(cssSelector)
    const times: number[] = []
    pane.scrollTop = 0
    for (let frame = 0; frame < 120; frame++) {
      pane.scrollTop += 40
      times.push(await new Promise(requestAnimationFrame))
    }
    return times.slice(1).map((time, i) => time - times[i])
  }, selector)
  reportMetric('A frame while scrolling', computeMedian(frames), 'ms', `longest ${Math.max(...frames).toFixed(0)} ms`)
}

/** Each screen, with the selector and text that indicate its content has rendered. */
const SCREENS = [
  ['Skills', '[role=option]'],
  ['Map', '.map-footer'],
  ['Tests', '.page:not(:has(.loading)) h1', 'Tests'],
  ['Agents', '[role=gridcell]'],
  ['Recently deleted', '.page:not(:has(.loading)) h1', 'Recently deleted'],
  ['Settings', 'h1', 'Settings'],
]

export async function benchResponses(environment) {
  const getSkillName = (round) => `target-${round}-skill`
  const targetSkills = Array.from({ length: 7 }, (_, round) =>
    createSkillFixture('.claude/skills', getSkillName(round), 'Waits.'),
  )
  await indexHome(environment, Object.assign({}, ...targetSkills))
  const { app, page, goTo } = await launchApp(environment)
  await waitUntilIdle(app)
  const timeClick = (...rest) => measureResponseMs(page, 'pointerup', ...(rest as [any, any]))
  for (const [screen, content, text = ''] of SCREENS)
    reportMetric(`The first visit to ${screen}`, await timeClick(() => goTo(screen), content, text))
  const times = await measureMedians(7, {
    'Changing screen, to Skills': () => timeClick(() => goTo('Skills'), '[role=option]'),
    Search: (round) =>
      measureResponseMs(
        page,
        'input',
        () => page.getByRole('searchbox').fill(getSkillName(round)),
        '[role=option]',
        getSkillName(round),
      ),
    'Opening a skill, until its overview is whole': (round) =>
      measureResponseMs(
        page,
        'pointerdown',
        () => page.getByRole('option').first().click(),
        '.skill-facts',
        getSkillName(round),
      ),
    async 'Changing screen, to the inbox'() {
      await page.getByRole('searchbox').fill('')
      return timeClick(() => goTo('Needs attention'), 'h1', 'Needs attention')
    },
  })
  for (const [name, ms] of Object.entries(times)) reportMetric(name, ms)
  await goTo('Skills')
  await reportScrolling(page, '.list')
  await app.close()
}
