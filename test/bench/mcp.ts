import fs from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import { connectMcpClient } from '../support/mcp.ts'
import { indexHome } from './matching-home.ts'
import { computeMedian, reportMetric, measureElapsedMs } from './timing.ts'

const QUERIES = [
  'Summarize the customer call',
  'Fix a slow SQL query',
  'Make slides',
  '整理会议纪要',
  'Review a contract',
]

/** Measures through the SDK client over real stdio pipes, including the check for changes on disk. */
export async function benchMcp(environment) {
  const firstServer = await connectMcpClient(environment)
  reportMetric('First search, nothing indexed', await measureElapsedMs(() => firstServer.search(QUERIES[0])))
  reportMetric('Exit while indexing', await measureElapsedMs(() => firstServer.client.close()))

  await indexHome(environment)
  let server
  reportMetric(
    'Start and handshake',
    await measureElapsedMs(async () => (server = await connectMcpClient(environment))),
  )
  reportMetric('First search, loading the model', await measureElapsedMs(() => server.search(QUERIES[0])))
  for (const query of QUERIES) await server.search(query)
  // A skill modified in the last 2 seconds is re-read on each request.
  await delay(2_500)
  const times = { search: [], read: [] }
  for (let round = 0; round < 40; round++) {
    let searchResponse
    times.search.push(
      await measureElapsedMs(
        async () => (searchResponse = await server.search(`${QUERIES[round % QUERIES.length]} ${round}`)),
      ),
    )
    if (searchResponse.results[0])
      times.read.push(await measureElapsedMs(() => server.read(searchResponse.results[0].path)))
  }
  reportMetric('Warm search', computeMedian(times.search), 'ms', `slowest ${Math.max(...times.search).toFixed(0)} ms`)
  reportMetric('Reading a skill', computeMedian(times.read))
  if (process.platform === 'linux') {
    const status = fs.readFileSync(`/proc/${server.client.transport.pid}/status`, 'utf8')
    reportMetric('Peak memory, with both models', Number(/VmHWM:\s+(\d+)/.exec(status)[1]) / 1024, 'MB')
  }
  await server.client.close()
}
