import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { createTestBackend } from '../support/backend.ts'
import {
  writeOverBudgetClaudeFixture,
  claudeTranscript,
  codexTranscript,
  getTimestampDaysAgo,
} from '../support/transcripts.ts'
import { reportMetric } from './timing.ts'
import { benchCliCommand, benchOperation } from './resource-usage.ts'

const TOTAL_BYTES = 1e9
/** Half of the data is in two huge files, and the rest in transcripts of about 1 MB. */
const TURNS_PER_FILE = { huge: 6000, typical: 24 }
const output = 'const found = await scripts.run("name", { "type": "text" }) // 一行\n'.repeat(60)

const createClaudeTurn = (timeMs, name) =>
  claudeTranscript.formatPrompt(timeMs) +
  claudeTranscript.formatToolResult(timeMs, output).repeat(8) +
  claudeTranscript.formatSkillUse(timeMs + 1, name)
const createCodexTurn = (timeMs, name) =>
  codexTranscript.formatTurnStart(timeMs) +
  (
    codexTranscript.formatCommandCall(timeMs, 'rg -n found src') +
    codexTranscript.formatResponseItem(timeMs, { type: 'function_call_output', output })
  ).repeat(8) +
  codexTranscript.formatCommandCall(timeMs, `cat /home/me/.agents/skills/${name}/SKILL.md`)

export function writeTranscripts(environment) {
  let [bytes, turns, files] = [0, 0, 0]
  for (; bytes < TOTAL_BYTES; files++) {
    const [directory, createTurn] =
      files % 2 ? ['.codex/sessions', createCodexTurn] : ['.claude/projects/work', createClaudeTurn]
    environment.write({ [directory]: { folder: true } })
    const file = fs.openSync(environment.path(`${directory}/${files}.jsonl`), 'w')
    for (let i = 0; i < (files < 2 ? TURNS_PER_FILE.huge : TURNS_PER_FILE.typical); i++, turns++) {
      bytes += fs.writeSync(file, createTurn(getTimestampDaysAgo(300, turns * 900), `skill-${turns % 200}`))
    }
    fs.closeSync(file)
  }
  return { bytes, turns, files }
}

export function benchUsage(environment) {
  const { bytes, turns, files } = writeTranscripts(environment)
  const args = [path.join(import.meta.dirname, 'usage-reader.ts')]
  const runUsageReader = () =>
    JSON.parse(execFileSync(process.execPath, args, { env: environment.env, encoding: 'utf8' }))
  const [first, second] = [runUsageReader(), runUsageReader()]
  assert.deepEqual([first.bytes, first.uses, second.uses], [bytes, turns, turns])
  const size = `${(bytes / 1e6).toFixed(0)} MB in ${files} files`
  reportMetric(`First reading, ${size}`, first.ms / 1000, 's', `${(first.cpuMs / 1000).toFixed(1)} s of CPU`)
  reportMetric('Extra memory at the peak', first.extraBytes / 1e6, 'MB')
  reportMetric('Longest stall of the thread meanwhile', first.stallMs)
  reportMetric('At the next launch', second.ms, 'ms', `${second.bytes} bytes read`)
}

/** Measures the requests sent when a skill or the Agents screen opens, with three weeks of transcripts. */
export async function benchCounts(environment) {
  writeOverBudgetClaudeFixture(environment)
  const { services, invokeRequest, applyRequest, events, close } = createTestBackend(environment)
  await services.getHistoryObserver().waitUntilIdle()
  const ids = services.getLibrary().state.skills.map(({ id }) => id)
  const requestOverview = (round) =>
    Promise.all(
      ['getSkillUsage', 'getSkillCalls', 'getSkillSource'].map((name) => invokeRequest(name, { skillId: ids[round] })),
    )
  await benchOperation("A skill's uses, related skills and source, first time", requestOverview)
  while (!events.some(({ name }) => name === 'usageChanged')) await delay(20)
  await benchOperation('The same for the next skill', requestOverview, 5)
  await applyRequest('previewNewFile', { skillId: ids[0], file: 'new.md' })
  assert.ok(services.getLibrary().state.listings)
  await benchOperation('The same after a change', requestOverview)
  await benchOperation('The unused skills of one agent', () =>
    invokeRequest('getUnusedSkills', { agentId: 'claude-code' }),
  )
  await close()
  benchCliCommand(environment, 'usage', 'usage')
}
