import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as delay } from 'node:timers/promises'
import { computeMedian, reportMetric } from './timing.ts'

const CLI = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')
/**
 * Prints the resource usage on exit. On Linux it reads `VmHWM`, because Node's `maxRSS` starts at the parent process's
 * peak.
 */
export const RESOURCE_USAGE_HOOK = `data:text/javascript,${encodeURIComponent(`import fs from 'node:fs'
process.on('exit', () => {
  const own = process.platform === 'linux' && /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
  console.error('cost', JSON.stringify({ ...process.resourceUsage(), ...(own && { maxRSS: Number(own) }) }))
})`)}`

/**
 * Measures `run` on this thread, as the app's background thread would run it. Reports CPU time, which varies least
 * under system load.
 */
export async function benchOperation(label, run: (round: number) => unknown, rounds = 1): Promise<any> {
  const eventLoopDelay = monitorEventLoopDelay({ resolution: 2 })
  const [elapsedTimes, cpuTimes] = [[], []]
  let result
  eventLoopDelay.enable()
  for (let round = 0; round < rounds; round++) {
    await delay(5)
    const [start, before] = [performance.now(), process.cpuUsage()]
    result = await run(round)
    const { user, system } = process.cpuUsage(before)
    elapsedTimes.push(performance.now() - start)
    cpuTimes.push((user + system) / 1000)
  }
  await delay(5)
  eventLoopDelay.disable()
  const note = `of processor time; ${computeMedian(elapsedTimes).toFixed(0)} ms elapsed, longest hold ${(eventLoopDelay.max / 1e6).toFixed(0)} ms`
  reportMetric(label, computeMedian(cpuTimes), 'ms', note)
  return result
}

/** Returns the Node arguments for a CLI command that prints its resource usage on exit. */
export const createInstrumentedCliArgs = (args) => ['--import', RESOURCE_USAGE_HOOK, CLI, ...args]

/** Returns the peak memory in megabytes. */
export function reportResourceUsage(label, start, stderr) {
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(/^cost (.*)/m.exec(stderr)[1])
  const note = `of processor time; ${(performance.now() - start).toFixed(0)} ms elapsed, ${(maxRSS / 1024).toFixed(0)} MB`
  reportMetric(label, (userCPUTime + systemCPUTime) / 1000, 'ms', note)
  return maxRSS / 1024
}

/** Measures a complete CLI process and returns its parsed JSON output. */
export function benchCliCommand(environment, label, ...args) {
  const start = performance.now()
  const options = { env: environment.env, cwd: environment.base, encoding: 'utf8', maxBuffer: 2 ** 30 } as const
  const { stdout, stderr } = spawnSync(process.execPath, createInstrumentedCliArgs([...args, '--json']), options)
  if (stdout === '') throw new Error(stderr)
  reportResourceUsage(`skilldesk ${label}`, start, stderr)
  return JSON.parse(stdout)
}
