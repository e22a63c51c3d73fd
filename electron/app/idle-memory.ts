import { performance } from 'node:perf_hooks'
import v8 from 'node:v8'
import vm from 'node:vm'

const POLL_INTERVAL_MS = 4_000
const MAX_IDLE_UTILIZATION = 0.02
/** Heap growth below this factor does not justify the pause of a major GC. */
const MIN_HEAP_GROWTH_FACTOR = 1.25

const getHeapBytes = () => v8.getHeapStatistics().total_physical_size

/**
 * Returns V8's `gc` function. Call it after startup, because changing a V8 flag slows the loading of Node's built-in
 * modules.
 */
function exposeGarbageCollector(): NodeJS.GCFunction {
  // By default, under sustained load, V8 lets the heap grow to four times its live size.
  v8.setFlagsFromString('--heap-growing-percent=60')
  v8.setFlagsFromString('--expose-gc')
  return vm.runInNewContext('gc') as NodeJS.GCFunction
}

/** V8 retains a worker thread's peak heap, 50 MB after the first scan. This releases it once the event loop is idle. */
export function releaseMemoryWhenIdle(): void {
  let previousUtilization = performance.eventLoopUtilization()
  let heapBytesAfterGc = 0
  let collectGarbage: NodeJS.GCFunction | undefined
  setInterval(() => {
    collectGarbage ??= exposeGarbageCollector()
    const isIdle = performance.eventLoopUtilization(previousUtilization).utilization < MAX_IDLE_UTILIZATION
    if (isIdle && getHeapBytes() > heapBytesAfterGc * MIN_HEAP_GROWTH_FACTOR) {
      collectGarbage({ type: 'major', flavor: 'last-resort' })
      heapBytesAfterGc = getHeapBytes()
    }
    previousUtilization = performance.eventLoopUtilization()
  }, POLL_INTERVAL_MS).unref()
}
