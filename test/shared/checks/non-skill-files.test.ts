import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFixAllChange } from '../../../shared/checks/fixes.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'
import { createTestWriter, snapshotDirectory } from '../../support/writing.ts'

const createSkill = (name) => createSkillMarkdown(name, `Plans ${name}. Use when the user asks about ${name}.`)
const FENCED_EXAMPLE = `# Contributing\n\n\`\`\`yaml\n---\nname: my-skill\ndescription: What it does\n---\n\`\`\`\n`
const DOCS_PAGE = '---\ntitle: Skills\ndescription: About skills: a guide\n---\nText\n'
const COMMAND = '---\ndescription: Makes a skill: quickly\nargument-hint: [name]\n---\nDo it.\n'
const SUBAGENT = '---\nname: reviewer\ndescription: Reviews code\ntools: Read\n---\nReview.\n'

const NON_SKILL_FILES = {
  'CONTRIBUTING.md': FENCED_EXAMPLE,
  'my-skill.md': FENCED_EXAMPLE,
  'AGENTS.md': createSkill('agents'),
  'CLAUDE.md': COMMAND,
  'index.md': createSkill('index'),
  'README.zh-CN.md': createSkill('readme'),
  'POWER.md': createSkill('Buildkite'),
  'guide.md': DOCS_PAGE,
  'reviewer.md': SUBAGENT,
  'skill.md': DOCS_PAGE,
  'docs/skill.md': DOCS_PAGE,
  'docs/concepts/skill.md': '# What a skill is\n',
  'commands/skill.md': COMMAND,
  'commands/deploy.md': COMMAND,
  'agents/reviewer.md': SUBAGENT,
  'agents/planner.md': createSkill('planner'),
}

function openDirectory(tree, root = 'repo') {
  const environment = createTemporaryEnvironment(
    Object.fromEntries(Object.entries(tree).map(([file, text]) => [`repo/${file}`, text])),
  )
  return {
    environment,
    ...createTestWriter(environment, { directories: [environment.path(root)], directoriesOnly: true }),
  }
}

test('no combination of a repository’s non-skill files is reported or fixed, in any layout', async () => {
  const files = fc.subarray(Object.entries(NON_SKILL_FILES), { minLength: 1 })
  const property = fc.property(files, fc.constantFrom('meals', 'skills/meals'), (entries, directory) => {
    const { library } = openDirectory({
      ...Object.fromEntries(entries),
      [`${directory}/SKILL.md`]: createSkill('meals'),
    })
    expect(library.state.skills.map(({ directoryName }) => directoryName)).toEqual(['meals'])
    expect(createFixAllChange(library.state).steps).toEqual([])
  })
  await fc.assert(property, { numRuns: 25 })
})

test('siblings of a skills directory are not reported as broken skills', () => {
  const { library } = openDirectory({
    'skills/a/SKILL.md': createSkill('a'),
    'b/SKILL.md': createSkill('b'),
    'spec/x.md': 'x',
  })
  expect(library.state.skills.map(({ directoryName }) => directoryName).sort()).toEqual(['a', 'b'])
})

test.each(['agents', 'commands', 'docs'])('checking %s/ itself finds nothing to fix', (directory) => {
  const { library } = openDirectory(NON_SKILL_FILES, `repo/${directory}`)
  expect(library.state.skills.filter(({ source }) => source.kind === 'file')).toEqual([])
})

test.each([
  ['a lone file with another name', { 'notes.md': createSkill('minutes') }],
  ['a lone file with a relative link', { 'notes.md': `${createSkill('notes')}[Style](style.txt)\n` }],
  [
    'a lone file that a skill refers to',
    { 'notes.md': createSkill('notes'), 'a/SKILL.md': `${createSkill('a')}../notes.md` },
  ],
  ['a package with a skill of its own name', { 'pdf/pdf/SKILL.md': createSkill('pdf'), 'pdf/setup.py': '' }],
  ['a test fixture', { 'tests/bad/SKILL.md': `\uFEFF${createSkill('bad')}` }],
  ['a template', { 'docs/templates/new/SKILL.md': COMMAND }],
  ['a command behind a link', { 'commands/log.md': COMMAND, 'log/SKILL.md': { link: 'repo/commands/log.md' } }],
])('the fix for %s requires confirmation', (_title, tree) => {
  const { library } = openDirectory({ 'meals/SKILL.md': createSkill('meals'), ...tree })
  expect(createFixAllChange(library.state).steps).toEqual([])
  expect(library.state.findings.filter(({ fix }) => fix === 'choice')).not.toEqual([])
})

test('a standalone skill file and a misnamed one among other skills are still fixed', async () => {
  const { environment, library, writer } = openDirectory({
    'meals/skill.md': createSkill('meals'),
    'notes.md': createSkill('notes'),
    '.claude/skills/trips/skill.md': createSkill('trips'),
  })
  await writer.applyChange(createFixAllChange(library.state))
  expect(Object.keys(snapshotDirectory(environment.path('repo'))).filter((file) => file.endsWith('.md'))).toEqual([
    './.claude/skills/trips/SKILL.md',
    './meals/SKILL.md',
    './notes/SKILL.md',
  ])
})
