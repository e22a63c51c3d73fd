import fs from 'node:fs'
import * as fc from 'fast-check'
import JSON5 from 'json5'
import { describe, expect, test } from 'vitest'
import { SWITCH_EDITORS } from '../../electron/features/enablement/switch-edits.ts'
import { discoverAgents } from '../../electron/library/agents/discover.ts'
import { setYamlList } from '../../electron/library/agents/edit-yaml.ts'
import { parseSettings } from '../../electron/library/agents/settings-text.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createTemporaryEnvironment, runCli } from '../support/unit.ts'

const EMPTY_DIRECTORY = { folder: true }
const createSkill = (root, name) => ({
  [`${root}/${name}/SKILL.md`]: createSkillMarkdown(name, 'Plans meals. Use when asked for a menu.'),
})
const runSees = async (environment, agent, ...flags) =>
  (await runCli(environment, ['sees', agent, '--json', ...flags])).json()
const listNames = async (environment, agent, ...flags) =>
  (await runSees(environment, agent, ...flags)).listing.map(({ callName }) => callName)

test.each([
  ['kimi-code-cli', '.kimi-code', 'config.toml', '# note\r\ndefault_model = "k"\r\n'],
  ['qwen-code', '.qwen', 'settings.json', '{\n  // note\n  "ui": {}\n}\n'],
  ['openclaw', '.openclaw', 'openclaw.json', "// note\n{skills: {entries: {a: {apiKey: 'it\\'s',},},}, n: 0x1F}\n"],
  ['hermes-agent', '.hermes', 'config.yaml', 'skills:\n  # note\n  external_dirs: []\nmodel: m\n'],
])('%s is switched in its own settings file, which keeps its comment', async (agent, home, name, text) => {
  const root = `${home}/skills`
  const file = `${home}/${name}`
  const environment = createTemporaryEnvironment({ ...createSkill(root, 'a'), ...createSkill(root, 'b'), [file]: text })
  await runCli(environment, ['disable', 'a', '--agent', agent])
  const { leftOut } = await runSees(environment, agent)
  expect(leftOut).toMatchObject([{ name: 'a', reason: 'switched-off', path: environment.path(`${root}/a`) }])
  await runCli(environment, ['enable', 'a', '--agent', agent])
  expect(await listNames(environment, agent)).toEqual(['a', 'b'])
  expect(environment.read(file)).toMatch(/(#|\/\/) note/)
})

describe('OpenClaw', () => {
  test('a shared skill is linked from the directory that accepts links', async () => {
    const environment = createTemporaryEnvironment({
      ...createSkill('.claude/skills', 'a'),
      '.codex': EMPTY_DIRECTORY,
      '.openclaw/workspace/skills': EMPTY_DIRECTORY,
    })
    await runCli(environment, ['enable', 'a', '--agent', 'openclaw'])
    expect(fs.realpathSync(environment.path('.openclaw/skills/a'))).toBe(environment.path('.claude/skills/a'))
    expect(await listNames(environment, 'openclaw')).toEqual(['a'])
  })

  test('a skill that is added to a project for several agents is a real directory in its root', async () => {
    const environment = createTemporaryEnvironment({
      ...createSkill('download', 'a'),
      '.claude': EMPTY_DIRECTORY,
      '.openclaw': EMPTY_DIRECTORY,
      '../project': EMPTY_DIRECTORY,
    })
    const flags = ['--project', environment.path('../project')]
    const agentFlags = ['--agent', 'claude-code', '--agent', 'openclaw']
    await runCli(environment, ['add', environment.path('download/a'), ...agentFlags, ...flags])
    expect(await listNames(environment, 'openclaw', ...flags)).toEqual(['a'])
    expect(await listNames(environment, 'claude-code', ...flags)).toEqual(['a'])
  })

  test('enabling adds a skill to the allowlist, and edits the entry of its skillKey', async () => {
    const environment = createTemporaryEnvironment({
      '.openclaw/skills/a/SKILL.md': '---\nname: a\ndescription: A\nmetadata: {"openclaw": {"skillKey": "key"}}\n---\n',
      '.openclaw/openclaw.json': `{agents: {defaults: {skills: ['b']}}, skills: {entries: {key: {enabled: false}}}}`,
    })
    await runCli(environment, ['enable', 'a', '--agent', 'openclaw'])
    expect(environment.read('.openclaw/openclaw.json')).toBe(
      `{agents: {defaults: {skills: ['b', "a"]}}, skills: {entries: {key: {enabled: true}}}}`,
    )
  })

  test('an edit changes no other value of a JSON5 file', () =>
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 3 }), fc.constantFrom(undefined, 2), (other, space) => {
        const text = JSON5.stringify({ other }, { space })
        const editedText = SWITCH_EDITORS.openclaw(text, [
          { name: 'a', on: false, directory: '', isDisabledByPattern: false },
        ])
        expect(JSON5.parse(editedText)).toEqual({
          ...JSON5.parse(text),
          skills: { entries: { a: { enabled: false } } },
        })
      }),
    ))
})

test.each([
  ['', 'skills:\n  disabled:\n    - "a"\n    - "b"\n'],
  [
    'skills:\r\n  disabled:\r\n  - a # why\r\n  - c\r\nx: 1\r\n',
    'skills:\r\n  disabled:\r\n  - a # why\r\n  - "b"\r\nx: 1\r\n',
  ],
  [
    'skills:\n    disabled: [] # none\n    x: 1\n',
    'skills:\n    disabled: # none\n      - "a"\n      - "b"\n    x: 1\n',
  ],
  ['skills: {}\n', 'skills: {"disabled":["a","b"]}\n'],
])('setYamlList edits %j', (text, expected) => {
  expect(setYamlList(text, 'skills', 'disabled', ['a', 'b'])).toBe(expected)
  expect(parseSettings('.yaml', setYamlList(expected, 'skills', 'disabled', []))).toMatchObject({
    skills: { disabled: [] },
  })
})

test('on Windows, Goose and Hermes are found in the application data directories', () => {
  const environment = createTemporaryEnvironment({
    'AppData/Roaming/Block/goose/config': EMPTY_DIRECTORY,
    'AppData/Local/hermes': EMPTY_DIRECTORY,
  })
  const { roots } = discoverAgents({ ...environment.host, platform: 'win32' }, { projects: [] })
  const findReaders = (root) => roots.find(({ path }) => path === environment.path(root))?.readers
  expect(findReaders('AppData/Roaming/Block/goose/config/skills')).toEqual(['goose'])
  expect(findReaders('AppData/Local/hermes/skills')).toEqual(['hermes-agent'])
})

test('a skill in the old Kimi directory stays in the library, and enabling gives it to Kimi Code', async () => {
  const environment = createTemporaryEnvironment(createSkill('.kimi/skills', 'a'))
  expect(await listNames(environment, 'kimi-code-cli')).toEqual([])
  await runCli(environment, ['enable', 'a', '--agent', 'kimi-code-cli'])
  expect(await listNames(environment, 'kimi-code-cli')).toEqual(['a'])
})

describe('the installed version', () => {
  const createNpmFiles = (command, name, version) => ({
    [`.npm-global/lib/node_modules/${name}/package.json`]: JSON.stringify({ name, version }),
    [`.npm-global/lib/node_modules/${name}/bin/main.js`]: '',
    [`.npm-global/bin/${command}${process.platform === 'win32' ? '.cmd' : ''}`]: {
      link: `.npm-global/lib/node_modules/${name}/bin/main.js`,
    },
  })

  test.each([
    ['claude-code', '.claude', createNpmFiles('claude', '@anthropic-ai/claude-code', '9000.0.0')],
    ['codex', '.codex', createNpmFiles('codex', '@openai/codex', '9000.0.0')],
    ['gemini-cli', '.gemini', createNpmFiles('gemini', '@google/gemini-cli', '9000.0.0')],
    ['opencode', '.opencode', createNpmFiles('opencode', 'opencode-ai', '9000.0.0')],
    ['copilot-cli', '.copilot', createNpmFiles('copilot', '@github/copilot', '9000.0.0')],
    ['kimi-code-cli', '.kimi-code', createNpmFiles('kimi', '@moonshot-ai/kimi-code', '9000.0.0')],
    ['qwen-code', '.qwen', createNpmFiles('qwen', '@qwen-code/qwen-code', '9000.0.0')],
    ['openclaw', '.openclaw', { '.openclaw/openclaw.json': '{meta: {lastTouchedVersion: "9000.0.0"}}' }],
    [
      'hermes-agent',
      '.hermes',
      { '.hermes/hermes-agent/pyproject.toml': '[project]\nname = "hermes-agent"\nversion = "9000.0.0"\n' },
    ],
  ])('%s says that it is newer than the tested one', async (agent, home, files) => {
    const environment = createTemporaryEnvironment({ [home]: EMPTY_DIRECTORY, ...files })
    expect((await runSees(environment, agent)).evidence).toMatchObject({ installedVersion: '9000.0.0', isNewer: true })
    expect((await runCli(environment, ['sees', agent])).stdout).toContain('9000.0.0, which is newer')
  })

  test.each([
    ['an older version', createNpmFiles('kimi', '@moonshot-ai/kimi-code', '2.9.0')],
    ['an unrelated package with the same command', createNpmFiles('kimi', 'kimi-code', '9000.0.0')],
  ])('%s is not reported as newer', async (_, files) => {
    const environment = createTemporaryEnvironment({ '.kimi-code': EMPTY_DIRECTORY, ...files })
    expect((await runSees(environment, 'kimi-code-cli')).evidence.isNewer).toBeUndefined()
  })
})
