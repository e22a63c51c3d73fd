import fs from 'node:fs'
import { expect, test } from 'vitest'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import { testWith } from '../../support/capabilities.ts'

const FILE_TREE = {
  '.claude/skills/meals/SKILL.md': createSkillMarkdown('meals', 'Plans meals.'),
  '.gemini/skills/meals': { link: '.claude/skills/meals' },
  'work/.claude/skills/budget/SKILL.md': createSkillMarkdown('budget', 'Plans budgets.'),
}
const getSkillNames = (result) => result.json().skills.map((skill) => skill.name)

test('lists one entry per real path, with the agents that read it', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const result = await runCli(environment, ['list', '--json'])
  expect(result.status).toBe(0)
  expect(result.json()).toEqual({
    skills: [
      {
        name: 'meals',
        path: environment.path('.claude/skills/meals'),
        description: 'Plans meals.',
        agents: ['claude-code', 'gemini-cli'],
      },
    ],
  })
})

test('accepts a project, a directory of skills, a skill directory or a SKILL.md path', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const listSkillNames = async (...args) => getSkillNames(await runCli(environment, ['list', '--json', ...args]))
  expect(await listSkillNames('--project', environment.path('work'))).toEqual(['budget', 'meals'])
  for (const pathArgument of ['', '/budget', '/budget/SKILL.md'])
    expect(await listSkillNames(`home/work/.claude/skills${pathArgument}`)).toEqual(['budget'])
})

test('lists the agents when the path argument is an agent’s skills directory', async () => {
  const result = await runCli(createTemporaryEnvironment(FILE_TREE), ['list', '--json', 'home/.claude/skills'])
  expect(result.json().skills.map((skill) => skill.agents)).toEqual([['claude-code', 'gemini-cli']])
})

test('with a path argument and --project, lists those two and not the home directory', async () => {
  const environment = createTemporaryEnvironment({
    ...FILE_TREE,
    'mine/trips/SKILL.md': createSkillMarkdown('trips', 'Plans trips.'),
  })
  const result = await runCli(environment, ['list', '--json', 'home/mine/', '--project', 'home/work'])
  expect(result.json().skills.map(({ name, agents }) => [name, agents])).toEqual([
    ['budget', ['claude-code']],
    ['trips', []],
  ])
})

test('lists the agents that reach the path argument through a symlink', async () => {
  const environment = createTemporaryEnvironment({
    'mine/trips/SKILL.md': createSkillMarkdown('trips', 'Plans trips.'),
    '.claude/skills/trips': { link: 'mine/trips' },
  })
  expect((await runCli(environment, ['list', '--json', 'home/mine'])).json().skills[0].agents).toEqual(['claude-code'])
})

test.for(['', 'home/.claude/skills/meals/SKILL.md/x'])('rejects the path %j', async (pathArgument) => {
  const result = await runCli(createTemporaryEnvironment(FILE_TREE), ['list', pathArgument])
  expect([result.status, result.stderr]).toEqual([2, expect.stringContaining('There is no folder')])
})

test('lists a skill named venv and ignores a real virtual environment', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/venv/SKILL.md': createSkillMarkdown('venv', 'Sets up Python.'),
    '.gemini/skills/venv/pyvenv.cfg': 'home = /usr/bin',
  })
  expect(getSkillNames(await runCli(environment, ['list', '--json']))).toEqual(['venv'])
})

testWith('nonUtf8Names')('a directory whose name is not valid UTF-8 is listed as unreadable', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  fs.mkdirSync(Buffer.concat([Buffer.from(environment.path('.claude/skills/caf')), Buffer.from([0xe9])]))
  expect(getSkillNames(await runCli(environment, ['list', '--json']))).toEqual(['caf\uFFFD', 'meals'])
})

test('respects CLAUDE_CONFIG_DIR', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const result = await runCli(environment, ['list', '--json'], { CLAUDE_CONFIG_DIR: environment.path('work/.claude') })
  expect(result.json().skills.map(({ name, agents }) => [name, agents])).toEqual([
    ['budget', ['claude-code']],
    ['meals', ['gemini-cli']],
  ])
})

test.for(['list nowhere', 'list --nonsense', 'nonsense', ''])(
  'exits 2 with the cause on stderr: %j',
  async (commandLine) => {
    const result = await runCli(createTemporaryEnvironment(), commandLine.split(' ').filter(Boolean))
    expect([result.status, result.stdout]).toEqual([2, ''])
    expect(result.stderr).toMatch(/nowhere|nonsense|Usage/)
  },
)

test('terminal escape sequences in a skill are sanitized in text output and preserved in JSON', async () => {
  const description = 'Red \u001b[31m \u009b2J \u202e'
  const environment = createTemporaryEnvironment({
    '.claude/skills/a/SKILL.md': '---\nname: a\ndescription: "Red \\e[31m \\u009b2J \\u202e"\n---\n',
  })
  expect((await runCli(environment, ['list'])).stdout).not.toMatch(/[\u001b\u009b\u202e]/)
  expect((await runCli(environment, ['list', '--json'])).json().skills[0].description).toBe(description)
})

test('prints Chinese when LANG is zh_CN', async () => {
  expect((await runCli(createTemporaryEnvironment(FILE_TREE), ['list'], { LANG: 'zh_CN.UTF-8' })).stdout).toContain(
    '1 个技能',
  )
})

test('warns when a skill is not encoded as UTF-8', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/menu/SKILL.md': Buffer.from(createSkillMarkdown('menu', 'Café menus.'), 'latin1'),
  })
  expect((await runCli(environment, ['list'])).stderr).toContain('1 skill is not saved as UTF-8')
})
