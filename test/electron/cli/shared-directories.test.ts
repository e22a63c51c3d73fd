import fs from 'node:fs'
import { expect, test, vi } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

vi.setConfig({ testTimeout: 90_000 })

const ROOT = '.claude/skills'
const createSkill = (name, body) =>
  createSkillMarkdown(name, `Writes ${name} reports. Use when the user asks for one.`, body)
const listDirectoryNames = (library) => library.state.skills.map(({ directoryName }) => directoryName).sort()

test('the shared directories that `add` installs are not skills, and a later `add` writes to them', async () => {
  const environment = createTemporaryEnvironment({
    'repo/skills/delta/SKILL.md': createSkill('delta', 'Follow [style](../guidelines/style.md).\n'),
    'repo/skills/guidelines/style.md': 'Use [this](../templates/letter.md).',
    'repo/skills/templates/letter.md': 'Dear',
  })
  const addRepository = (...flags) =>
    runCli(environment, ['add', environment.path('repo'), '-a', 'claude-code', ...flags])
  expect(await addRepository()).toMatchObject({ status: 0 })
  expect(environment.read(`${ROOT}/templates/letter.md`)).toBe('Dear')
  for (const command of [['check'], ['list'], ['sees', 'claude-code']]) {
    const { status, stdout } = await runCli(environment, command)
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.not.stringMatching(/^\s*(guidelines|templates)\b/m),
    })
  }
  expect(listDirectoryNames(new Library(environment.host))).toEqual(['delta'])

  environment.write({
    'repo/skills/guidelines/style.md': 'See [tone](tone.md).',
    'repo/skills/guidelines/tone.md': 'Calm.',
  })
  expect(await addRepository('--replace')).toMatchObject({ status: 0 })
  expect(environment.read(`${ROOT}/guidelines/style.md`)).toBe('See [tone](tone.md).')
  expect(environment.read(`${ROOT}/guidelines/tone.md`)).toBe('Calm.')
  const { stdout } = await runCli(environment, ['restore', environment.path(`${ROOT}/guidelines`), '1'])
  expect(environment.read(`${ROOT}/guidelines/style.md`), stdout).toBe('Use [this](../templates/letter.md).')
})

test.each([
  ['a script', { [`${ROOT}/delta/scripts/run.sh`]: 'source ../../common/lib.sh' }, ['delta']],
  [
    'a skill that is disabled by move',
    { [`${ROOT}-off/parked/SKILL.md`]: createSkill('parked', 'Run ../common/lib.sh') },
    ['delta', 'parked'],
  ],
  ['nothing', {}, ['common', 'delta']],
  [
    'a link to its missing SKILL.md',
    { [`${ROOT}/delta/notes.md`]: 'See ../common/SKILL.md and ../common/lib.sh' },
    ['common', 'delta'],
  ],
])('a directory without SKILL.md that is referenced by %s', (_referrer, tree, expectedNames) => {
  const environment = createTemporaryEnvironment({
    [`${ROOT}/delta/SKILL.md`]: createSkill('delta', 'Steps.'),
    [`${ROOT}/common/lib.sh`]: 'true',
    ...tree,
  })
  expect(listDirectoryNames(new Library(environment.host))).toEqual(expectedNames)
})

test('a directory is a malformed skill again once no skill references it', () => {
  const environment = createTemporaryEnvironment({
    [`${ROOT}/delta/SKILL.md`]: createSkill('delta', 'Run ../common/lib.sh'),
    [`${ROOT}/common/lib.sh`]: 'true',
  })
  const library = new Library(environment.host)
  expect(listDirectoryNames(library)).toEqual(['delta'])
  environment.write({ [`${ROOT}/delta/SKILL.md`]: createSkill('delta', 'Steps.') })
  library.refresh([fs.realpathSync(environment.path(`${ROOT}/delta`))])
  expect(listDirectoryNames(library)).toEqual(['common', 'delta'])
})
