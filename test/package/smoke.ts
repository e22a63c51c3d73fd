import fs from 'node:fs'
import { expect } from '@playwright/test'
import { spawnSync } from 'cross-spawn'
import { buildPdf, drawText, REFUND_POLICY_DOCX } from '../support/documents.ts'
import { createOverlapFixture, createSkillFixture } from '../support/overlap-fixtures.ts'

/** `request` shares no word with `skill`, so only the embedding models can match them. */
export const SEMANTIC_MATCH_CASE = { request: 'How do I look after my bees and harvest honey?', skill: 'yangfeng' }

export function runProgram(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  })
  if (error) throw error
  return { status, stdout, stderr }
}

export function runExpectingSuccess(program, args, options = {}) {
  const result = runProgram(program, args, options)
  expect(result.status, result.stdout + result.stderr).toBe(0)
  return result
}

/**
 * Writes a few fixture skills on top of a copy of the SKILLDESK_SMOKE_HOME directory, if set. The original is not
 * modified.
 */
export function writeSmokeTestSkills(environment) {
  const { SKILLDESK_SMOKE_HOME: source } = process.env
  if (source) fs.cpSync(source, environment.home, { recursive: true, dereference: true })
  environment.write({
    ...createOverlapFixture(),
    ...createSkillFixture(
      '.claude/skills',
      'yangfeng',
      '指导养蜂人检查蜂箱、照料蜜蜂和采收蜂蜜。当用户询问养蜂或蜂群时使用。',
    ),
    '.claude/skills/lower-case/skill.md': '---\nname: lower-case\n---\n',
  })
}

export function expectWorkingCommandLine(program, environment) {
  const { DISPLAY: _display, ...env } = environment.env
  const runJsonCommand = (...args) => {
    const { stdout, stderr, status } = runProgram(program, [...args, '--json'], { env, cwd: environment.base })
    expect(status, stderr).toBeLessThan(2)
    expect(stderr).not.toMatch(/words/)
    return { status, ...JSON.parse(stdout) }
  }
  expect(runJsonCommand('list').skills.map(({ name }) => name)).toContain('meeting-notes')
  const checkResult = runJsonCommand('check', environment.path('.claude/skills/lower-case'))
  expect(checkResult.status).toBe(1)
  expect(JSON.stringify(checkResult)).toContain('SKILL.md')
  // The document parsers run in a worker, and the PDF's font needs the bundled character maps.
  environment.write({ 'a.docx': REFUND_POLICY_DOCX, 'a.pdf': buildPdf([drawText('三十天内可以退款。', 72, 700)]) })
  for (const [file, text] of Object.entries({ 'a.docx': 'money back', 'a.pdf': '三十天' })) {
    const args = ['create', '--from', environment.path(file), '--name', 'a', '--agent', 'claude-code', '--dry-run']
    const { stdout } = runExpectingSuccess(program, args, { env, cwd: environment.base })
    expect(stdout).toContain(text)
  }
  expect(runJsonCommand('overlaps').pairs).toContainEqual(
    expect.objectContaining({ a: 'meeting-notes', b: 'summarizer' }),
  )
  expect(runJsonCommand('route', '--query', SEMANTIC_MATCH_CASE.request).results[0].ranked[0]).toBe(
    SEMANTIC_MATCH_CASE.skill,
  )
}
