import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { startModelServer } from '../support/model-server.ts'
import { runCli } from '../support/unit.ts'
import { reportMetric, measureElapsedMs } from './timing.ts'
import { createInstrumentedCliArgs, reportResourceUsage } from './resource-usage.ts'

const SKILL_COUNT = 20
const REQUEST_COUNT = 20
/** Three runs of about 50 KB. */
const SKILL_CREATOR_KB_PER_OUTCOME = 150

/** Measures `skilldesk test` against a loopback model server that responds immediately with a constant reply. */
export async function benchTriggerTests(environment) {
  const allSkills = (await runCli(environment, ['list', '--json']))
    .json()
    .skills.filter(({ description }) => description)
  const step = Math.max(1, Math.floor(allSkills.length / SKILL_COUNT))
  const skills = allSkills.filter((_, index) => index % step === 0).slice(0, SKILL_COUNT)
  const file = path.join(environment.base, 'queries.json')
  const rows = Array.from({ length: REQUEST_COUNT }, (_, index) => ({
    query: `Request ${index}`,
    skill: skills[0].name,
  }))
  fs.writeFileSync(file, JSON.stringify(rows))
  const server = await startModelServer(() => skills[0].name)
  const modelFlags = ['--provider', 'openai-compatible', '--base-url', server.url, '--model', 'm']
  const runTestCommand = async (dirs) => {
    const { status, stderr } = await runCli(environment, ['test', ...dirs, '--queries', file, ...modelFlags])
    if (status !== 0) throw new Error(stderr)
  }
  try {
    const dirs = skills.map((skill) => skill.path)
    const firstMs = await measureElapsedMs(() => runTestCommand(dirs))
    const kilobytes = server.calls.reduce((total, { bytes }) => total + bytes, 0) / REQUEST_COUNT / 1000
    const percentOfBaseline = Math.round((100 * kilobytes) / SKILL_CREATOR_KB_PER_OUTCOME)
    reportMetric(
      `${REQUEST_COUNT} requests, ${skills.length} skills`,
      firstMs,
      'ms',
      `${server.calls.splice(0).length} calls`,
    )
    reportMetric('sent per verdict', kilobytes, 'KB', `${percentOfBaseline}% of skill-creator`)
    reportMetric(
      'unchanged rerun',
      await measureElapsedMs(() => runTestCommand(dirs)),
      'ms',
      `${server.calls.splice(0).length} calls`,
    )
    for (const label of [`${REQUEST_COUNT} requests, ${allSkills.length} skills`, 'unchanged rerun']) {
      const start = performance.now()
      const args = createInstrumentedCliArgs(['test', '--queries', file, ...modelFlags])
      reportResourceUsage(
        label,
        start,
        (await promisify(execFile)(process.execPath, args, { env: environment.env })).stderr,
      )
    }
  } finally {
    await server.close()
  }
}
