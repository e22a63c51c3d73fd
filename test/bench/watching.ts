import { setTimeout as delay } from 'node:timers/promises'
import v8 from 'node:v8'
import vm from 'node:vm'
import { Library } from '../../electron/library/library.ts'
import { LibraryWatcher } from '../../electron/library/watcher.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { measureMedians, reportMetric, measureElapsedMs } from './timing.ts'
import { benchOperation } from './resource-usage.ts'

function measureHeapMb() {
  v8.setFlagsFromString('--expose-gc')
  vm.runInNewContext('gc')()
  return process.memoryUsage().heapUsed / 1e6
}

async function waitUntilCpuIdle() {
  let cpuUsage
  do {
    const before = process.cpuUsage()
    await delay(1_000)
    cpuUsage = process.cpuUsage(before)
  } while (cpuUsage.user + cpuUsage.system > 10_000)
}

/** Measures the watcher in isolation, on this thread. */
export async function benchWatching(environment) {
  const writeSkill = (name, text) =>
    environment.write({ [`.claude/skills/${name}/SKILL.md`]: createSkillMarkdown(name, text) })
  writeSkill('watched', 'Waits.')
  const library = new Library(environment.host)
  const before = measureHeapMb()
  const start = process.cpuUsage()
  const watcher = new LibraryWatcher(library, {
    onPolling: () => console.log('  No watches left'),
    onError: console.error,
  })
  await waitUntilCpuIdle()
  const { user, system } = process.cpuUsage(start)
  reportMetric('Starting to watch', (user + system) / 1000, 'ms', 'of processor time')
  reportMetric('Memory that the watches hold', measureHeapMb() - before, 'MB')
  await benchOperation('Comparing change times, as every three minutes', () => watcher.verifyNow(), 3)

  const createDetectionJob = (getSkillName) => async (round) => {
    await waitUntilCpuIdle()
    return measureElapsedMs(
      () =>
        new Promise<void>((resolve) => {
          const unsubscribe = library.onChange(() => resolve(unsubscribe()))
          writeSkill(getSkillName(round), `Round ${round}.`)
        }),
    )
  }
  const times = await measureMedians(3, {
    'An edit until it is read': createDetectionJob(() => 'watched'),
    'A new skill until it is read': createDetectionJob((round) => `new-${round}`),
  })
  for (const [name, ms] of Object.entries(times)) reportMetric(name, ms)
  await watcher.close()
}
