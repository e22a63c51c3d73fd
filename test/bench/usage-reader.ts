// Runs as a separate process, so that only the reader's memory is measured.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { getHostEnvironment } from '../../electron/platform/host-environment.ts'
import { UsageIndex } from '../../electron/features/usage/usage-index.ts'
import { measureElapsedMs } from './timing.ts'

const initialRss = process.memoryUsage.rss()
const cpu = process.cpuUsage()
const eventLoopDelay = monitorEventLoopDelay()
eventLoopDelay.enable()
let peakRss = initialRss
const sampler = setInterval(() => (peakRss = Math.max(peakRss, process.memoryUsage.rss())), 5)
const usageIndex = new UsageIndex(getHostEnvironment(), () => {})
const ms = await measureElapsedMs(() => usageIndex.update())
clearInterval(sampler)
const { user, system } = process.cpuUsage(cpu)
const uses = [...usageIndex.agentStates.values()].flatMap(({ counts }) =>
  counts.toStored().uses.flatMap(({ times }) => times),
)
console.log(
  JSON.stringify({
    ms,
    cpuMs: (user + system) / 1000,
    extraBytes: peakRss - initialRss,
    stallMs: eventLoopDelay.max / 1e6,
    bytes: usageIndex.bytesRead,
    uses: uses.length,
  }),
)
