import fs from 'node:fs'
import { expect, test } from 'vitest'
import { installForAgent, formatCaseSkill } from '../../shared/checks/cases/case.ts'
import { many } from '../../shared/checks/cases/library.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import { testWith } from '../../support/capabilities.ts'

const TRIPS_SKILL = formatCaseSkill({ name: 'trips', description: 'Plans trips. Use when: travelling.' })
const FILE_TREE = {
  'skills/meals/SKILL.md': formatCaseSkill(),
  'skills/trips/SKILL.md': TRIPS_SKILL,
  'skills/zip/SKILL.md': Buffer.from([0x50, 0x4b, 3, 4, 0, 0]),
  'skills/loop': { link: 'skills/loop' },
}
const getRuleIdsBySkill = ({ skills }) =>
  Object.fromEntries(skills.map(({ name, findings }) => [name, findings.map(({ rule }) => rule)]))

test('reports each invalid skill directory once, exits 1, and writes nothing', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const { status, json } = await runCli(environment, ['check', environment.path('skills'), '--json'])
  expect(status).toBe(1)
  expect(getRuleIdsBySkill(json())).toEqual({
    loop: ['link-broken'],
    meals: [],
    trips: ['field-needs-quotes'],
    zip: ['file-not-text'],
  })
  expect(json().skills[2]).toMatchObject({
    path: environment.path('skills/trips'),
    findings: [
      { severity: 'error', fixable: true, message: expect.stringContaining('Copilot'), location: { line: 3 } },
    ],
  })
  expect(fs.existsSync(environment.host.dataDir)).toBe(false)
})

test('--fix applies the available fixes, reports the remaining findings, and keeps the previous text in history', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const { json } = await runCli(environment, ['check', environment.path('skills'), '--fix', '--json'])
  expect(json().fixed).toMatchObject([{ rule: 'field-needs-quotes', path: environment.path('skills/trips') }])
  expect(getRuleIdsBySkill(json())).toMatchObject({ trips: [], zip: ['file-not-text'] })
  expect((await runCli(environment, ['check', environment.path('skills/trips')])).status).toBe(0)
  const { versions } = (await runCli(environment, ['history', environment.path('skills/trips'), '--json'])).json()
  await runCli(environment, ['restore', environment.path('skills/trips'), versions.at(-1).id])
  expect(environment.read('skills/trips/SKILL.md')).toBe(TRIPS_SKILL)
})

testWith('readOnlyFiles')('reports a read-only skill and fixes the others', async () => {
  const environment = createTemporaryEnvironment({ ...FILE_TREE, 'skills/meals/SKILL.md': `\n${formatCaseSkill()}` })
  fs.chmodSync(environment.path('skills/trips/SKILL.md'), 0o444)
  const { status, stderr } = await runCli(environment, ['check', environment.path('skills'), '--fix'])
  expect([status, stderr]).toEqual([2, expect.stringContaining(environment.path('skills/trips'))])
  expect([environment.read('skills/meals/SKILL.md'), environment.read('skills/trips/SKILL.md')]).toEqual([
    formatCaseSkill(),
    TRIPS_SKILL,
  ])
})

test('a library-wide problem is one finding, and a finding about two skills is also listed under each', async () => {
  const environment = createTemporaryEnvironment({
    ...installForAgent('.codex', many(120)),
    ...installForAgent('.agents', many(1)),
  })
  const { status, json } = await runCli(environment, ['check', '--json'])
  expect(status).toBe(0)
  expect(
    json()
      .library.map(({ rule }) => rule)
      .sort(),
  ).toEqual(['identical-copies', 'names-only', 'too-many-skills'])
  expect(json().skills.flatMap(({ findings }) => findings.map(({ rule }) => rule))).toEqual([
    'identical-copies',
    'identical-copies',
  ])
})

test('prints localized output with the source line and the next step', async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const { stdout } = await runCli(environment, ['check', environment.path('skills')])
  expect(stdout).toContain('SKILL.md:3  description: Plans trips. Use when: travelling.')
  expect(stdout).toContain('Checked 4 skills: 3 errors, 0 warnings, 0 tips.\nAdd --fix')
  const chineseRun = await runCli(environment, ['check', environment.path('skills')], { LANG: 'zh_CN.UTF-8' })
  expect(chineseRun.stdout).toContain('有文字需要加引号')
})

test('--fix on a directory argument keeps a skill disabled in Codex', async () => {
  const environment = createTemporaryEnvironment({ '.agents/skills/meals/meals/SKILL.md': formatCaseSkill() })
  const file = JSON.stringify(environment.path('.agents/skills/meals/meals/SKILL.md'))
  environment.write({ '.codex/config.toml': `[[skills.config]]\npath = ${file}\nenabled = false\n` })
  expect((await runCli(environment, ['check', 'home/.agents/skills', '--fix'])).status).toBe(0)
  expect(environment.read('.agents/skills/meals/SKILL.md')).toBe(formatCaseSkill())
  expect((await runCli(environment, ['sees', 'codex', '--json'])).json().listing).toEqual([])
})

test('--fix on a directory argument does not modify skills that another app manages', async () => {
  const environment = createTemporaryEnvironment({
    '.codex/skills/.system/trips/SKILL.md': TRIPS_SKILL,
    '.codex/skills/trips/SKILL.md': TRIPS_SKILL,
  })
  const { status, stderr } = await runCli(environment, ['check', 'home/.codex/skills', '--fix'])
  expect([status, stderr]).toEqual([2, expect.stringContaining('.system')])
  expect(environment.read('.codex/skills/.system/trips/SKILL.md')).toBe(TRIPS_SKILL)
  expect(environment.read('.codex/skills/trips/SKILL.md')).not.toBe(TRIPS_SKILL)
})

test.each([
  ['.claude/skills/notes', '# Notes\n\nTake notes.\n'],
  ['downloads/notes', '---\nname: notes\n---\nTake notes.\n'],
])('reports a lower-case skill.md without a description when DIR is %s', async (directory, text) => {
  const environment = createTemporaryEnvironment({ [`${directory}/skill.md`]: text })
  const { status, json } = await runCli(environment, ['check', environment.path(directory), '--json'])
  expect(status).toBe(1)
  expect(json().skills[0].findings.map(({ rule }) => rule)).toContain('file-name')
})
