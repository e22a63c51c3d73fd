import { launchApp, openAgentListings } from '../support/app.ts'
import { waitUntilIdle } from './idle.ts'
import { measureMedians, reportMetric } from './timing.ts'
import { reportScrolling, measureResponseMs } from './window.ts'

const ROW_SELECTOR = '.agent-rows li'

export async function benchAgents(environment) {
  const { app, page, goTo } = await launchApp(environment)
  await waitUntilIdle(app)
  async function timeOpeningAgents() {
    await goTo('Settings')
    return measureResponseMs(page, 'pointerup', () => openAgentListings(page), ROW_SELECTOR)
  }
  reportMetric('Opening Agents for the first time', await timeOpeningAgents())
  const createSelectionJob = (name) => () =>
    measureResponseMs(page, 'pointerdown', () => page.getByRole('option', { name }).click(), '.agent-detail h1', name)
  const times = await measureMedians(7, {
    'Opening Agents again': timeOpeningAgents,
    'Choosing another agent': createSelectionJob('Gemini CLI'),
    'Choosing Claude Code': createSelectionJob('Claude Code'),
  })
  for (const [name, ms] of Object.entries(times)) reportMetric(name, ms)
  const showMoreButton = page.getByRole('button', { name: /more/ }).last()
  if (await showMoreButton.isVisible())
    reportMetric(
      'Showing more rows',
      await measureResponseMs(page, 'pointerup', () => showMoreButton.click(), `${ROW_SELECTOR}:nth-child(16)`),
    )
  for (let i = 0; i < 3 && (await showMoreButton.isVisible()); i++) await showMoreButton.click()
  await reportScrolling(page, '.agent-detail')
  await app.close()
}
