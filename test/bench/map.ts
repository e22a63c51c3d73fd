import { setTimeout as delay } from 'node:timers/promises'
import { launchApp } from '../support/app.ts'
import { NOTES_DESCRIPTION, createOverlapFixture, SUMMARIZER_DESCRIPTION } from '../support/overlap-fixtures.ts'
import { waitUntilIdle } from './idle.ts'
import { indexHome } from './matching-home.ts'
import { computeMedian, reportMetric } from './timing.ts'
import { measureResponseMs } from './window.ts'

const REQUESTS = ['Summarize the call with our supplier', '帮我把这些发票整理成报销单']
const NON_OVERLAPPING_DESCRIPTION = 'Suggests which vegetables to sow in a shady garden.'
const FRAME_COUNT = 90
const TESTED_SKILL_COUNT = 20
const REQUESTS_PER_SKILL = 10
const TIMEOUT_MS = 600_000

/** Measures from each input event to the first frame that renders its ranking. */
async function timeKeystrokes(page, request) {
  await page.getByRole('textbox').fill('')
  const times = []
  for (const letter of request) {
    await page.evaluate(() => {
      ;(window as any).ranked = new Promise((resolve) => {
        async function waitForRanking({ target, timeStamp }: any) {
          const getRenderedRequest = () => document.querySelector<HTMLElement>('[data-request]')?.dataset.request
          do await new Promise(requestAnimationFrame)
          while (getRenderedRequest() !== target.value.trim())
          resolve(performance.now() - timeStamp)
        }
        addEventListener('input', waitForRanking, { once: true })
      })
    })
    await page.keyboard.type(letter)
    const ms = await page.evaluate(() => (window as any).ranked)
    if (letter !== ' ') times.push(ms)
  }
  return times
}

/**
 * Measures from the save's response, when the file is on disk, to the first frame in which the map's overlap count
 * changes.
 */
const timeSave = (page, decision, rewording) =>
  page.evaluate(
    async ([decision, rewording]) => {
      const { invokeRequest } = (window as any).skillDesk
      const preview = await invokeRequest('previewRewordings', { decision, rewordings: [rewording] })
      const before = document.querySelector('.page-header p').textContent
      const start = performance.now()
      await invokeRequest('applyChange', { changeId: preview.value.id })
      const savedAt = performance.now()
      while (document.querySelector('.page-header p').textContent === before) await new Promise(requestAnimationFrame)
      return { totalMs: performance.now() - start, afterSaveMs: performance.now() - savedAt }
    },
    [decision, rewording],
  )

/** Dispatches one wheel event per frame and returns the frame intervals. With `ctrlKey` it zooms in and out. */
const timeFrames = (page, ctrlKey) =>
  page.evaluate(
    async ([ctrlKey, frames]) => {
      const times = []
      for (let frame = 0, previousTime = await new Promise<number>(requestAnimationFrame); frame < frames; frame++) {
        const deltaY = ctrlKey ? (frame % 30 < 15 ? -10 : 10) : frame % 30 < 20 ? 30 : -30
        const wheel = new WheelEvent('wheel', { bubbles: true, ctrlKey, deltaY, clientX: 700, clientY: 400 })
        document.querySelector('.map-svg').dispatchEvent(wheel)
        const now = await new Promise<number>(requestAnimationFrame)
        times.push(now - previousTime)
        previousTime = now
      }
      return times
    },
    [ctrlKey, FRAME_COUNT],
  )

function reportFrames(label, times) {
  reportMetric(
    label,
    computeMedian(times),
    'ms',
    `a frame; 95% within ${times.toSorted((a, b) => a - b)[Math.floor(FRAME_COUNT * 0.95)].toFixed(0)}`,
  )
}

/**
 * Returns the CPU time of the main process, whose threads scan, match and embed. Unlike elapsed time, it is stable
 * under system load.
 */
const getCpuTimeMs = (app) =>
  app.evaluate(() => {
    const { user, system } = process.cpuUsage()
    return (user + system) / 1000
  })

async function launchForBench(environment) {
  const session = await launchApp(environment)
  session.page.setDefaultTimeout(TIMEOUT_MS)
  return session
}

/** Reports the first opening of a screen, and the median of five more. */
async function timeOpening({ page, goTo }, screen, selector, label = screen) {
  const times = []
  for (let round = 0; round < 6; round++) {
    await goTo('Settings')
    await delay(300)
    times.push(await measureResponseMs(page, 'pointerup', () => goTo(screen), selector))
  }
  reportMetric(`Opening ${label}`, computeMedian(times.slice(1)), 'ms', `the first time ${times[0].toFixed(0)}`)
}

async function timeOverlapCards(environment, label) {
  const start = performance.now()
  const session = await launchForBench(environment)
  while (!(await session.invokeRequest('getOverlapMap')).value)
    await session.page.evaluate(() => new Promise(requestAnimationFrame))
  reportMetric(label, performance.now() - start)
  await waitUntilIdle(session.app)
  return session
}

export async function benchMap(environment) {
  await indexHome(environment, createOverlapFixture('.gemini/skills'))
  const first = await timeOverlapCards(environment, 'Launch until overlaps are known, from kept vectors')
  await timeOpening(first, 'Map', '.map-svg rect', 'the map, with no topics kept')
  await first.app.close()
  const session = await timeOverlapCards(environment, 'The same, with nothing changed')
  const { app, page, goTo, invokeRequest } = session
  await timeOpening(session, 'Map', '.map-svg rect', 'the map')
  reportFrames('Panning', await timeFrames(page, false))
  reportFrames('Zooming', await timeFrames(page, true))

  await timeOpening(session, 'Tests', '.routing-request')
  for (const request of REQUESTS) {
    await page.getByRole('textbox').fill(request.slice(0, 2))
    await waitUntilIdle(app)
    const start = await getCpuTimeMs(app)
    const times = await timeKeystrokes(page, request)
    const cpu = ((await getCpuTimeMs(app)) - start) / times.length
    reportMetric(
      `Keystroke to ranking: “${request.slice(0, 18)}…”`,
      computeMedian(times),
      'ms',
      `slowest ${Math.max(...times).toFixed(0)}, background CPU ${cpu.toFixed(0)}`,
    )
  }

  await goTo('Map')
  await page.locator('.map-svg').waitFor()
  const { matches } = (
    await invokeRequest('estimateRequest', { request: `${NOTES_DESCRIPTION} ${SUMMARIZER_DESCRIPTION}` })
  ).value
  const skillId = matches.find(({ name }) => name === 'summarizer').skillId
  const decision = { request: 'Plant beans', winner: null, losers: [skillId] }
  const saves = []
  for (let round = 0, before = SUMMARIZER_DESCRIPTION; round < 5; round++) {
    // Each description is unique, so that no vector comes from the cache.
    const after = `${round % 2 ? SUMMARIZER_DESCRIPTION : NON_OVERLAPPING_DESCRIPTION} Edition ${round}.`
    await delay(1_000)
    const start = await getCpuTimeMs(app)
    saves.push({
      ...(await timeSave(page, decision, { skillId, before, after })),
      cpu: (await getCpuTimeMs(app)) - start,
    })
    before = after
  }
  reportMetric('Saved, until the map is updated', computeMedian(saves.map(({ afterSaveMs }) => afterSaveMs)))
  reportMetric(
    'The same, with the save itself',
    computeMedian(saves.map(({ totalMs }) => totalMs)),
    'ms',
    `background CPU ${computeMedian(saves.map(({ cpu }) => cpu)).toFixed(0)}`,
  )

  const { clusters } = (await invokeRequest('getOverlapMap')).value
  for (const [i, testedSkillId] of clusters
    .flatMap(({ skillIds }) => skillIds)
    .slice(0, TESTED_SKILL_COUNT)
    .entries()) {
    const text = Array.from({ length: REQUESTS_PER_SKILL }, (_, n) => `${REQUESTS[0]} ${i}.${n}`).join('\n')
    await invokeRequest('pasteCases', { skillId: testedSkillId, text, kind: 'trigger' })
  }
  await timeOpening(session, 'Tests', '.suite-list')
  const metrics = await app.evaluate(({ app: electron }) => electron.getAppMetrics())
  const getPeakMemoryMb = (type) =>
    metrics.find((processMetrics) => processMetrics.type === type).memory.peakWorkingSetSize / 1024
  reportMetric(
    'Peak memory of the main process, with both models',
    getPeakMemoryMb('Browser'),
    'MB',
    `the page ${getPeakMemoryMb('Tab').toFixed(0)}`,
  )
  await app.close()
}
