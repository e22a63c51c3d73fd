import path from 'node:path'
import { expect, test } from 'vitest'
import { listAgentsWithAccess, computePlacement } from '../../../electron/library/placement.ts'
import { Library } from '../../../electron/library/library.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const BASE_DIRECTORIES = Object.fromEntries(
  ['.claude', '.codex', '.gemini', '.config/opencode', '.copilot', 'app'].map((directory) => [
    directory,
    { folder: true },
  ]),
)

function place(tree, agents, { inProject = false } = {}) {
  const environment = createTemporaryEnvironment({ ...BASE_DIRECTORIES, ...tree })
  const { state } = new Library(environment.host, { projects: [environment.path('app')] })
  const project = inProject ? environment.path('app') : undefined
  const agentsWithAccess = state.skills.flatMap((skill) => listAgentsWithAccess(skill, project))
  const { targets, additionalAgents } = computePlacement(state, { agents, project }, agentsWithAccess)
  return [
    targets.map(({ realPath }) => path.relative(environment.home, realPath).replaceAll(path.sep, '/')),
    additionalAgents,
  ]
}

test('a single agent uses its own directory, and other agents that read it are reported', () => {
  expect(place({}, ['codex'])).toEqual([['.codex/skills'], []])
  expect(place({}, ['claude-code'])).toEqual([['.claude/skills'], ['opencode']])
  expect(place({}, ['claude-code'], { inProject: true })).toEqual([['app/.claude/skills'], ['opencode', 'copilot-cli']])
})

test('agents that share a directory get one copy', () => {
  const allAgents = ['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli']
  expect(place({}, allAgents)).toEqual([['.agents/skills', '.claude/skills'], []])
  const symlinkedTree = { '.agents/skills': { folder: true }, '.claude/skills': { link: '.agents/skills' } }
  expect(place(symlinkedTree, allAgents)).toEqual([['.agents/skills'], []])
})

test('adds no target for an agent that already discovers the skill', () => {
  expect(place({ '.agents/skills/a/SKILL.md': createSkillMarkdown('a', 'A.') }, ['codex', 'claude-code'])).toEqual([
    ['.claude/skills'],
    [],
  ])
  // Gemini CLI reads `.agents/skills`, but only one level deep.
  expect(place({ '.agents/skills/group/a/SKILL.md': createSkillMarkdown('a', 'A.') }, ['gemini-cli'])).toEqual([
    ['.gemini/skills'],
    [],
  ])
})
