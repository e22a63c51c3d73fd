import { setImmediate } from 'node:timers/promises'

/** Maximum time to run before yielding to the event loop. */
const TIME_SLICE_MS = 8

/**
 * Returns a function that yields to the event loop once `TIME_SLICE_MS` has elapsed since its last yield. Await it
 * between units of work, so that requests are served and the history lock's heartbeat continues.
 */
export function createYielder(): () => Promise<void> {
  let sliceStartMs = performance.now()
  return async () => {
    if (performance.now() - sliceStartMs < TIME_SLICE_MS) return
    await setImmediate()
    sliceStartMs = performance.now()
  }
}

/** `map` for a list that may be long enough to block the event loop. */
export async function mapWithYield<Item, Result>(
  items: Iterable<Item>,
  transform: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const yieldIfDue = createYielder()
  const results: Result[] = []
  for (const item of items) {
    results.push(await transform(item))
    await yieldIfDue()
  }
  return results
}

/** Runs the pure generator `steps` to completion, yielding to the event loop between steps. */
export async function runWithYield<Result>(steps: Generator<void, Result>): Promise<Result> {
  const yieldIfDue = createYielder()
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value
    await yieldIfDue()
  }
}
