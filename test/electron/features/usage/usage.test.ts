import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import {
  claudeTranscript,
  codexTranscript,
  getTimestampDaysAgo,
  writeOverBudgetClaudeFixture,
} from '../../../support/transcripts.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../../support/unit.ts'

async function openAndWaitForUsage(environment) {
  const app = createTestBackend(environment)
  onTestFinished(app.close)
  const skillId = app.services.getLibrary().state.skills[0].id
  await expect
    .poll(async () => (await app.invokeRequest('getSkillUsage', { skillId })).isIndexing, { timeout: 20_000 })
    .toBe(false)
  const listUnusedSkills = async () =>
    (await app.invokeRequest('getUnusedSkills', { agentId: 'claude-code' }))?.skills.map(({ name }) => name)
  return { ...app, listUnusedSkills }
}

test('each agent has its own usage count, in the app and in the CLI', async () => {
  const environment = createTemporaryEnvironment({
    '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes.'),
    '.claude/skills/minutes': { link: '.agents/skills/notes' },
    '.claude/projects/p/a.jsonl':
      claudeTranscript.formatSlashCommand(getTimestampDaysAgo(3), 'minutes') +
      claudeTranscript.formatSlashCommand(getTimestampDaysAgo(2), 'minutes'),
    '.codex/sessions/r.jsonl':
      codexTranscript.formatTurnStart(getTimestampDaysAgo(1)) +
      codexTranscript.formatCommandCall(getTimestampDaysAgo(1, 5), 'cat /h/skills/notes/SKILL.md'),
  })
  const { invokeRequest, getSkillId } = await openAndWaitForUsage(environment)
  const { agents } = await invokeRequest('getSkillUsage', { skillId: getSkillId('notes') })
  expect(agents).toMatchObject([
    { agent: 'claude-code', uses: 2, lastUsed: new Date(getTimestampDaysAgo(2)).toISOString(), estimate: null },
    { agent: 'codex', uses: 1, estimate: 'inferred' },
  ])
  expect((await runCli(environment, ['usage', '--json'])).json().skills).toMatchObject([
    { name: 'notes', uses: 3, agents },
  ])
}, 60_000)

test('a full listing suggests unused skills, except those that another skill references, have recorded usage or changed recently', async () => {
  const environment = createTemporaryEnvironment({
    '.claude.json': '{"skillUsage": {"job-2": {"usageCount": 1, "lastUsedAt": 1}}}',
  })
  writeOverBudgetClaudeFixture(environment)
  environment.write({ '.claude/skills/job-3/SKILL.md': createSkillMarkdown('job-3', 'Just reworded.') })
  const { invokeRequest, getSkillId, listUnusedSkills } = await openAndWaitForUsage(environment)
  expect((await listUnusedSkills()).sort()).toEqual(Array.from({ length: 36 }, (_, i) => `job-${i + 4}`).sort())
  expect(await invokeRequest('getSkillCalls', { skillId: getSkillId('job-1') })).toEqual({
    callees: [],
    callers: [{ skillId: getSkillId('job-0'), name: 'job-0', isRequired: true }],
  })
}, 60_000)

test.for([
  ['no records', { '.claude/projects/work/a.jsonl': '' }],
  [
    'too few records',
    {
      '.claude/projects/work/a.jsonl':
        claudeTranscript.formatPrompt(getTimestampDaysAgo(30)) + claudeTranscript.formatPrompt(getTimestampDaysAgo(1)),
    },
  ],
  ['a listing within its budget', { '.claude/settings.json': '{"skillListingBudgetFraction": 0.5}' }],
])('with %s, nothing is suggested', { timeout: 60_000 }, async ([, tree]) => {
  const environment = createTemporaryEnvironment()
  writeOverBudgetClaudeFixture(environment)
  environment.write(tree)
  expect(await (await openAndWaitForUsage(environment)).listUnusedSkills()).toBeUndefined()
})
