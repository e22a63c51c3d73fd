export const computeMedian = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

export async function measureElapsedMs(run) {
  const start = performance.now()
  await run()
  return performance.now() - start
}

/**
 * Runs `jobs` round-robin, so that system load affects them equally, and returns each one's median. A job returns its
 * own duration.
 */
export async function measureMedians(rounds, jobs: Record<string, (round: number) => Promise<number>>) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, [] as number[]]))
  for (let round = 0; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) times[name].push(await job(round))
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, computeMedian(values)]))
}

export function reportMetric(label, value, unit = 'ms', note = '') {
  console.log(
    `  ${label.padEnd(52)}${String(Number(value.toFixed(value < 1 ? 2 : value < 10 ? 1 : 0))).padStart(7)} ${unit.padEnd(4)}${note}`,
  )
}

export const formatRatio = (value, baseline, name) => `${(value / baseline).toFixed(2)} times ${name}`
