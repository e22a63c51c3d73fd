import fs from 'node:fs'
import path from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { UsageIndex } from '../../../../electron/features/usage/usage-index.ts'
import { LineFilter } from '../../../../electron/transcripts/line-filter.ts'
import { claudeTranscript, codexTranscript } from '../../../support/transcripts.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const BASE_TIME_MS = Date.UTC(2026, 5, 1)
const CLAUDE_TRANSCRIPT = '.claude/projects/secret-project/chat.jsonl'
const CODEX_TRANSCRIPT = '.codex/sessions/2026/06/01/rollout-1.jsonl'

/** Each call creates a new usage index, as a new launch would. */
async function readUsage(environment, agent = 'claude-code') {
  const usageIndex = new UsageIndex(environment.host, () => {})
  await usageIndex.update()
  const { counts: usageCounts, failureCount } = usageIndex.agentStates.get(agent)
  const counts = Object.fromEntries(usageCounts.toStored().uses.map(({ name, times }) => [name, times.length]))
  return { counts, failureCount, bytesRead: usageIndex.bytesRead }
}

test('Claude Code: model-invoked, user-invoked and subagent skills count once per turn; mentions and failed calls do not', async () => {
  const firstTurn =
    claudeTranscript.formatPrompt(BASE_TIME_MS) +
    claudeTranscript.formatSkillUse(BASE_TIME_MS + 1, 'notes') +
    claudeTranscript.formatSkillUse(BASE_TIME_MS + 2, 'notes')
  const environment = createTemporaryEnvironment({
    [CLAUDE_TRANSCRIPT]: [
      firstTurn,
      claudeTranscript.formatSkillCall(BASE_TIME_MS + 3, 'unknown'),
      claudeTranscript.formatToolResult(
        BASE_TIME_MS + 3,
        `A log says: ${claudeTranscript.formatSkillUse(BASE_TIME_MS, 'quoted')}`,
      ),
      '{"role":"user","content":" damaged\n',
      claudeTranscript.formatSlashCommand(BASE_TIME_MS + 4, '周报').replace('\n', '\r\n'),
      claudeTranscript.formatPrompt(BASE_TIME_MS + 5, 'What does <command-name>/mentioned</command-name> mean?'),
      claudeTranscript.formatSkillUse(BASE_TIME_MS + 6, 'notes'),
      claudeTranscript.formatPrompt(BASE_TIME_MS + 10, '/apart with details') +
        claudeTranscript.formatPrompt(BASE_TIME_MS + 11, '/etc/hosts is wrong'),
    ].join(''),
    '.claude/projects/secret-project/branch.jsonl': firstTurn,
    '.claude/projects/secret-project/chat/subagents/agent-1.jsonl':
      claudeTranscript.formatPrompt(BASE_TIME_MS + 7) +
      claudeTranscript.formatToolResult(BASE_TIME_MS + 8, 'Launching skill: kit:review'),
  })
  expect((await readUsage(environment)).counts).toEqual({ notes: 2, 周报: 1, apart: 1, 'kit:review': 1 })
})

test('each byte is read once, a partial line is deferred, and only names and timestamps persist after the transcripts are deleted', async () => {
  const [firstPart, lastPart] = [
    claudeTranscript.formatPrompt(BASE_TIME_MS, 'PRIVATE') + claudeTranscript.formatSkillUse(BASE_TIME_MS + 1, 'notes'),
    claudeTranscript.formatSlashCommand(BASE_TIME_MS + 3, 'sql'),
  ]
  const environment = createTemporaryEnvironment({ [CLAUDE_TRANSCRIPT]: firstPart })
  expect(await readUsage(environment)).toMatchObject({ counts: { notes: 1 }, bytesRead: firstPart.length })
  expect((await readUsage(environment)).bytesRead).toBe(0)

  const sameTurn = claudeTranscript.formatSkillUse(BASE_TIME_MS + 2, 'notes') + lastPart.slice(0, -20)
  fs.appendFileSync(environment.path(CLAUDE_TRANSCRIPT), sameTurn)
  expect(await readUsage(environment)).toEqual({ counts: { notes: 1 }, bytesRead: sameTurn.length, failureCount: 0 })
  fs.appendFileSync(environment.path(CLAUDE_TRANSCRIPT), lastPart.slice(-20))
  expect(await readUsage(environment)).toMatchObject({ counts: { notes: 1, sql: 1 }, bytesRead: lastPart.length })
  expect(fs.readFileSync(path.join(environment.host.dataDir, 'usage.json'), 'utf8')).not.toMatch(/PRIVATE|secret/)

  environment.write({ [CLAUDE_TRANSCRIPT]: lastPart + claudeTranscript.formatSlashCommand(BASE_TIME_MS + 9, 'sql') })
  expect((await readUsage(environment)).counts).toEqual({ notes: 1, sql: 2 })
  fs.rmSync(environment.path('.claude/projects'), { recursive: true })
  expect((await readUsage(environment)).counts).toEqual({ notes: 1, sql: 2 })
})

test.for<[string, string[]]>([
  [
    codexTranscript.formatCommandCall(BASE_TIME_MS, 'sed -n 1,200p /h/.agents/skills/a/SKILL.md && cat b/SKILL.md'),
    ['a', 'b'],
  ],
  [
    codexTranscript.formatCommandCall(
      BASE_TIME_MS,
      'Get-Content "C:\\Users\\me\\.agents\\skills\\Meeting notes\\SKILL.md"',
    ),
    ['Meeting notes'],
  ],
  [codexTranscript.formatCommandCall(BASE_TIME_MS, 'python3 ~/.agents/skills/a/scripts/run.py'), ['a']],
  [codexTranscript.formatCommandCall(BASE_TIME_MS, 'cat ./SKILL.md', '/h/.agents/skills/a/'), ['a']],
  [
    codexTranscript.formatResponseItem(BASE_TIME_MS, {
      type: 'custom_tool_call',
      name: 'exec',
      input: 'tools.exec_command({cmd:"cat r0/a/SKILL.md"})',
    }),
    ['a'],
  ],
  [
    codexTranscript.formatMessage(
      BASE_TIME_MS,
      'user',
      '<skill>\n<name>Other</name>\n<path>/h/skills/a/SKILL.md</path>\n…</skill>',
    ),
    ['a'],
  ],
  [
    codexTranscript.formatMessage(BASE_TIME_MS, 'developer', '<skills_instructions>- a: (file: /h/skills/a/SKILL.md)'),
    [],
  ],
  [
    codexTranscript.formatCommandCall(
      BASE_TIME_MS,
      'node /work/shop/scripts/build.js; ls skills/*/SKILL.md; find . -name SKILL.md',
    ),
    [],
  ],
  [
    codexTranscript.formatResponseItem(BASE_TIME_MS, {
      type: 'custom_tool_call',
      name: 'apply_patch',
      input: '*** Update File: skills/a/SKILL.md',
    }),
    [],
  ],
  [
    codexTranscript.formatResponseItem(BASE_TIME_MS, { type: 'function_call_output', output: '/h/skills/a/SKILL.md' }),
    [],
  ],
])('Codex: %s counts as a use of %j', async ([line, names]) => {
  const { counts } = await readUsage(
    createTemporaryEnvironment({ [CODEX_TRANSCRIPT]: codexTranscript.formatTurnStart(BASE_TIME_MS) + line + line }),
    'codex',
  )
  expect(counts).toEqual(Object.fromEntries(names.map((name) => [name, 1])))
})

test('Codex: archived, compressed and forked transcripts count once, and a corrupt one is reported as a failure', async () => {
  const createTurn = (timeMs, timestampMs = timeMs) =>
    codexTranscript.formatTurnStart(timeMs, timestampMs) +
    codexTranscript.formatCommandCall(timestampMs, 'cat s/a/SKILL.md')
  const environment = createTemporaryEnvironment({
    [CODEX_TRANSCRIPT]: createTurn(BASE_TIME_MS),
    '.codex/archived_sessions': { folder: true },
  })
  await readUsage(environment)
  fs.renameSync(environment.path(CODEX_TRANSCRIPT), environment.path('.codex/archived_sessions/rollout-1.jsonl'))
  expect((await readUsage(environment)).bytesRead).toBe(0)
  environment.write({
    '.codex/archived_sessions/rollout-2.jsonl.zst': zstdCompressSync(
      createTurn(BASE_TIME_MS, BASE_TIME_MS + 500) + createTurn(BASE_TIME_MS + 600),
    ),
  })
  expect(await readUsage(environment, 'codex')).toMatchObject({ counts: { a: 2 }, failureCount: 0 })
  expect((await readUsage(environment)).bytesRead).toBe(0)
  environment.write({ '.codex/archived_sessions/rollout-3.jsonl.zst': 'This is not compressed at all.' })
  expect(await readUsage(environment, 'codex')).toMatchObject({ counts: { a: 2 }, failureCount: 1 })
})

test('a 10 MB line is skipped, and a file from a newer release is not overwritten', async () => {
  const environment = createTemporaryEnvironment({
    [CLAUDE_TRANSCRIPT]:
      claudeTranscript.formatPrompt(BASE_TIME_MS, 'x'.repeat(10e6)) +
      claudeTranscript.formatSlashCommand(BASE_TIME_MS + 1, 'sql'),
  })
  expect((await readUsage(environment)).counts).toEqual({ sql: 1 })
  fs.writeFileSync(path.join(environment.host.dataDir, 'usage.json'), '{"version": 99}')
  await expect(readUsage(environment)).rejects.toThrow('store.newer')
})

test('matches the same lines regardless of chunk boundaries', async () => {
  const textArbitrary = fc.string({ unit: fc.constantFrom('a', 'b', '技', '\n'), size: 'medium' })
  const property = fc.property(textArbitrary, fc.integer({ min: 1, max: 9 }), (content, chunkSize) => {
    const [matchedLines, bytes] = [[], Buffer.from(content)]
    const lines = new LineFilter(['ab', '技技'], (line) => matchedLines.push(line))
    for (let offset = 0; offset < bytes.length; offset += chunkSize)
      lines.push(bytes.subarray(offset, offset + chunkSize))
    const completeLines = content.split('\n').slice(0, -1)
    expect(matchedLines).toEqual(completeLines.filter((line) => /ab|技技/.test(line)))
    expect(lines.consumedBytes).toBe(bytes.lastIndexOf(10) + 1)
  })
  await fc.assert(property, { seed: 1 })
})
