import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { _electron } from '@playwright/test'
import { indexHome } from './matching-home.ts'
import { formatRatio, reportMetric } from './timing.ts'

const getAppMetrics = (app) => app.evaluate(({ app: electron }) => electron.getAppMetrics())
const sumValues = (values) => values.reduce((a, b) => a + b, 0)

/** Returns the CPU usage of all the app's processes, as a percentage of one core. */
async function measureCpuPercent(app, seconds) {
  const getCpuSeconds = async () => sumValues((await getAppMetrics(app)).map(({ cpu }) => cpu.cumulativeCPUUsage))
  const before = await getCpuSeconds()
  await delay(seconds * 1000)
  return (100 * ((await getCpuSeconds()) - before)) / seconds
}

/** After a first launch, the app continues to index the skills and record their history in the background. */
export async function waitUntilIdle(app) {
  while ((await measureCpuPercent(app, 2)) > 5);
}

/**
 * On Linux, `Pss` divides shared pages among processes, and `Anonymous` excludes file-backed pages. On other platforms,
 * a shared page is counted once per process.
 */
function readProcessMemoryMib({ pid, memory }, kind) {
  if (process.platform !== 'linux') return memory.workingSetSize / 1024
  const sizes = fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8')
  return Number(new RegExp(`^${kind}:\\s+(\\d+)`, 'm').exec(sizes)![1]) / 1024
}

async function measureWhenIdle(environment, entry, measure) {
  const app = await _electron.launch({ args: [path.resolve(import.meta.dirname, entry)], env: environment.env })
  await (await app.firstWindow()).locator('h1').waitFor()
  await waitUntilIdle(app)
  const result = await measure?.(app)
  await app.close()
  return result
}

export const measureMemoryMib = async (app, kind = 'Pss', type?) =>
  sumValues(
    (await getAppMetrics(app))
      .filter((processMetrics) => !type || processMetrics.type === type)
      .map((processMetrics) => readProcessMemoryMib(processMetrics, kind)),
  )

const createIdleMeasurement = (seconds) => async (app) => {
  // V8 releases memory several seconds after the work ends.
  await delay(25_000)
  return {
    memory: await measureMemoryMib(app),
    percent: await measureCpuPercent(app, seconds),
    atEnd: await measureMemoryMib(app),
  }
}

export async function benchIdle(environment, minutes = 3) {
  await indexHome(environment)
  const baselineUsage = await measureWhenIdle(environment, 'empty-window.cjs', createIdleMeasurement(1))
  await measureWhenIdle(environment, '../..', undefined)
  // Three minutes include one periodic verification against the disk.
  const appUsage = await measureWhenIdle(environment, '../..', createIdleMeasurement(minutes * 60))
  reportMetric('Memory of an empty Electron window', baselineUsage.memory, 'MiB')
  reportMetric(
    'Idle memory, on a later launch',
    appUsage.memory,
    'MiB',
    formatRatio(appUsage.memory, baselineUsage.memory, 'the empty window'),
  )
  reportMetric(
    `The same ${minutes} minutes later`,
    appUsage.atEnd,
    'MiB',
    formatRatio(appUsage.atEnd, baselineUsage.atEnd, 'the empty window'),
  )
  reportMetric(`Idle processor use, over ${minutes} minutes`, appUsage.percent, '%')
}
