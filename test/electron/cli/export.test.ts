import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { snapshotArchive } from '../../support/archive.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import { snapshotDirectory } from '../../support/writing.ts'
import { testWith, requireCapabilities } from '../../support/capabilities.ts'

vi.setConfig({ testTimeout: 60_000 })

const API_KEY = ['sk', 'ant', 'api03', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const MANUAL_SKILL =
  '---\nname: claude-api\ndescription: Deploys <things>.\ndisable-model-invocation: true\n---\nSteps.\n'
const createSkill = (name, body = 'Steps.\n') => createSkillMarkdown(name, `Does ${name}.`, body)

async function exportZip(environment, ...args) {
  const file = path.join(environment.base, 'team.zip')
  const result = await runCli(environment, ['export', ...args, '--out', file, '--force'])
  return { ...result, file, entries: result.status === 0 ? await snapshotArchive(file) : undefined }
}

async function addForColleague(file, ...flags) {
  const recipientEnvironment = createTemporaryEnvironment()
  const result = await runCli(recipientEnvironment, ['add', file, '--json', '--agent', 'claude-code', ...flags])
  expect(result).toMatchObject({ status: 0 })
  return { recipientEnvironment, installed: result.json().installed }
}

describe('for a colleague', () => {
  test('claude-api keeps its name and stays manual-only, and each secret is reported', async () => {
    const environment = createTemporaryEnvironment({
      '.claude/skills/claude-api/SKILL.md': MANUAL_SKILL,
      '.claude/skills/claude-api/.env': `API_KEY=${API_KEY}`,
      '.claude/skills/claude-api/run.py': `import os\nkey = "${API_KEY}"\n`,
    })
    const { file, entries, stdout } = await exportZip(environment, 'claude-api', '--for', 'colleague')
    expect(stdout).toMatch(/\.env is left out.*\n.*run\.py, line 2/)
    expect(JSON.stringify(entries)).not.toContain(API_KEY.slice(14))
    const { recipientEnvironment } = await addForColleague(file)
    expect(recipientEnvironment.read('.claude/skills/claude-api/SKILL.md')).toBe(MANUAL_SKILL)
  })

  test.each([
    ['team/alpha', 'team/beta', 'team/shared', '../shared/style.md'],
    ['team/skills/alpha', 'team/skills/beta', 'team/shared', '../../shared/style.md'],
    ['team/alpha', 'team/beta', 'team', '../style.md'],
  ])(
    '%s and %s are installed with the shared files in %s',
    async (alphaDirectory, betaDirectory, sharedDirectory, reference) => {
      // Other layouts are installed as a collection that the skills directory links into.
      if (reference !== '../shared/style.md') requireCapabilities('symlinks')
      const environment = createTemporaryEnvironment({
        [`${alphaDirectory}/SKILL.md`]: createSkill(
          'alpha',
          `Follow [the style](${reference}), then ../beta/SKILL.md.\n`,
        ),
        [`${betaDirectory}/SKILL.md`]: createSkill('beta'),
        [`${sharedDirectory}/style.md`]: 'See [tone](tone.md).',
        [`${sharedDirectory}/tone.md`]: 'Calm.',
        [`${sharedDirectory}/unrelated.md`]: 'Private.',
      })
      const { file, entries } = await exportZip(environment, environment.path('team'))
      expect(JSON.stringify(entries)).not.toContain('Private.')
      const { recipientEnvironment, installed } = await addForColleague(file)
      const readRelative = (relativePath) => fs.readFileSync(path.join(installed[0].path, relativePath), 'utf8')
      expect(readRelative(reference.replace('style', 'tone'))).toBe('Calm.')
      expect(readRelative('../beta/SKILL.md')).toBe(createSkill('beta'))
      const { listing } = (await runCli(recipientEnvironment, ['sees', 'claude-code', '--json'])).json()
      expect(listing.map(({ name }) => name).sort()).toEqual(['alpha', 'beta'])
      const replaceRun = await runCli(recipientEnvironment, ['add', file, '--replace', '--agent', 'claude-code'])
      expect(replaceRun.status).toBe(0)
    },
  )

  test('a reference cannot pull settings, private files or an unselected skill into the export', async () => {
    const references = ['../../settings.json', '../../../taxes.txt', '../.private/a.txt', '../beta/SKILL.md']
    const environment = createTemporaryEnvironment({
      '.claude/skills/alpha/SKILL.md': createSkill('alpha', references.join('\n')),
      '.claude/skills/beta/SKILL.md': createSkill('beta'),
      '.claude/skills/.private/a.txt': 'x',
      '.claude/settings.json': '{}',
      'taxes.txt': 'x',
    })
    for (const argument of ['alpha', environment.path('.claude/skills/alpha')]) {
      const { entries, json } = await exportZip(environment, argument, '--for', 'colleague', '--json')
      expect(Object.keys(entries)).toEqual(['./alpha', './alpha/SKILL.md'])
      expect(json().skills[0].omissions.map(({ file }) => file)).toEqual(references)
    }
  })

  test('two skills with the same name both keep it, and either can be installed', async () => {
    const environment = createTemporaryEnvironment({
      'a/notes/SKILL.md': createSkill('notes', 'A'),
      'b/notes/SKILL.md': createSkill('notes', 'B'),
    })
    const { file, entries } = await exportZip(environment, environment.path('a'), environment.path('b'))
    expect(Object.keys(entries).filter((key) => key.endsWith('.md'))).toEqual([
      './notes/SKILL.md',
      './skills-2/notes/SKILL.md',
    ])
    const { recipientEnvironment } = await addForColleague(file, '--skill', 'skills-2/notes')
    expect(recipientEnvironment.read('.claude/skills/notes/SKILL.md')).toBe(createSkill('notes', 'B'))
  })

  testWith('fileModes')('export followed by add preserves bytes, modes, directories and symlinks', async () => {
    const environment = createTemporaryEnvironment({
      'alpha/SKILL.md': Buffer.from(`\uFEFF${createSkill('alpha')}`, 'utf16le'),
      'alpha/inner/SKILL.md': 'No header',
      'alpha/private.txt': Buffer.from('caf\xE9', 'latin1'),
      'alpha/empty': { folder: true },
    })
    fs.chmodSync(environment.path('alpha/private.txt'), 0o600)
    fs.symlinkSync('../private.txt', environment.path('alpha/inner/alias'))
    fs.symlinkSync('inner', environment.path('alpha/current'))
    const { file } = await exportZip(environment, environment.path('alpha'), '--for', 'colleague')
    const { installed } = await addForColleague(file)
    expect(snapshotDirectory(installed[0].path)).toEqual(snapshotDirectory(environment.path('alpha')))
  })
})

describe('for Claude', () => {
  test.each([
    ['disable-model-invocation', { '.claude/skills/a/SKILL.md': MANUAL_SKILL.replace('claude-api', 'a') }],
    [
      'a quoted "yes"',
      { '.claude/skills/a/SKILL.md': MANUAL_SKILL.replace('claude-api', 'a').replace('true', '"yes"') },
    ],
    ['Codex’s policy', { '.claude/skills/a/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n' }],
    ['Claude Code’s switch', { '.claude/settings.json': '{"skillOverrides": {"a": "user-invocable-only"}}' }],
  ])('a skill that is manual-only through %s requires --allow-automatic', async (_, files) => {
    const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': createSkill('a'), ...files })
    const rejectedRun = await exportZip(environment, 'a')
    expect(rejectedRun).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--allow-automatic.*--for colleague/),
    })
    expect(fs.existsSync(rejectedRun.file)).toBe(false)
    expect(await exportZip(environment, 'a', '--allow-automatic')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('on its own'),
    })
  })

  test('is the default for one skill, and rejects a zip of several skills', async () => {
    const environment = createTemporaryEnvironment({
      'in/claude-api/SKILL.md': createSkill('claude-api', 'See ../style.md'),
      'in/b/SKILL.md': createSkill('b'),
      'in/style.md': 'x',
    })
    const { entries, stdout } = await exportZip(environment, environment.path('in/claude-api'))
    expect(Object.keys(entries)).toEqual(['./api/SKILL.md'])
    expect(stdout).toContain('../style.md')
    expect((await exportZip(environment, environment.path('in'), '--for', 'claude')).status).toBe(2)
  })
})
