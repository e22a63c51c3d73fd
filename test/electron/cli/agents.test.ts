import { expect, test } from 'vitest'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'

const FILE_TREE = {
  '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes.'),
  '.agents/skills/colon/SKILL.md': '---\nname: colon\ndescription: Use when: asked\n---\n',
  'site/.agents/skills/deploy/SKILL.md': createSkillMarkdown('deploy', 'Deploys.'),
}
const getListedNames = async (environment, ...args) =>
  (await runCli(environment, ['sees', ...args, '--json'])).json().listing.map(({ name }) => name)

test('sees prints the listed skills, the excluded skills and the agent version it was tested against', async () => {
  const { stdout, status } = await runCli(createTemporaryEnvironment(FILE_TREE), ['sees', 'github-copilot'])
  expect(status).toBe(0)
  expect(stdout).toContain('<description>Takes notes.</description>')
  expect(stdout).toContain('colon: Its header has a mistake that Copilot CLI cannot read past.')
  expect(stdout).toContain('Tested against Copilot CLI')
})

test('sees includes project skills only with --project, and parses a --context-tokens value such as 200K', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  expect(await getListedNames(environment, 'codex')).toEqual(['colon', 'notes'])
  expect(await getListedNames(environment, 'codex', '--project', environment.path('site'))).toEqual([
    'deploy',
    'colon',
    'notes',
  ])
  const { budget } = (await runCli(environment, ['sees', 'claude-code', '--context-tokens', '200K', '--json'])).json()
  expect(budget.limit).toBe(8_000)
})

test.each([
  [['sees', 'nobody'], 'There is no agent called'],
  [['sees', 'codex', '--context-tokens', '200'], 'is not a context size'],
  [['disable', 'missing', '--agent', 'codex'], 'Codex has no skill called'],
  [['disable', 'notes'], '--agent'],
])('%j exits 2 with the cause', async (args, expectedError) => {
  expect(await runCli(createTemporaryEnvironment(FILE_TREE), args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(expectedError),
  })
})

test.each(['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli'])(
  'disable and enable in %s',
  async (agent) => {
    const environment = createTemporaryEnvironment({
      '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', 'A'),
      '.claude/skills': { folder: true },
    })
    environment.write({ '.claude/skills/notes': { link: '.agents/skills/notes' } })
    const runToggle = async (command) =>
      (await runCli(environment, [command, 'notes', '--agent', agent, '--json'])).json().changed
    expect([await runToggle('disable'), await runToggle('disable'), await getListedNames(environment, agent)]).toEqual([
      true,
      false,
      [],
    ])
    expect([await runToggle('enable'), await getListedNames(environment, agent)]).toEqual([true, ['notes']])
  },
)

test('in Codex, disabling by name disables every skill with that name', async () => {
  const environment = createTemporaryEnvironment({
    ...FILE_TREE,
    '.codex/skills/copy/SKILL.md': createSkillMarkdown('notes', 'A copy.'),
  })
  await runCli(environment, ['disable', 'notes', '--agent', 'codex'])
  expect(await getListedNames(environment, 'codex')).toEqual(['colon'])
})

test('enable warns when the skill is still excluded from the listing for another reason', async () => {
  const { stderr, status } = await runCli(createTemporaryEnvironment(FILE_TREE), [
    'enable',
    'colon',
    '--agent',
    'copilot-cli',
  ])
  expect([status, stderr]).toEqual([0, expect.stringContaining('still not offered')])
})
