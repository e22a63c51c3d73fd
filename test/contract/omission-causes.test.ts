import { describe, expect, test } from 'vitest'
import { createPluginFiles } from '../support/claude-plugin.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createTemporaryEnvironment, runCli } from '../support/unit.ts'

const toJson = JSON.stringify
const createSkills = (root, ...names) =>
  Object.fromEntries(names.map((name) => [`${root}/${name}/SKILL.md`, createSkillMarkdown(name, `About ${name}.`)]))
const formatSkill = (fields, name = 'meals') => `---\nname: ${name}\ndescription: Plans meals.\n${fields}\n---\nPlan.\n`
const runSees = async (environment, agent, ...flags) =>
  (await runCli(environment, ['sees', agent, '--json', ...flags])).json()
const getNames = (rows) => rows.map(({ name }) => name)

describe('Claude Code deny rules', () => {
  const createEnvironment = (...deny) =>
    createTemporaryEnvironment({
      ...createSkills('.claude/skills', 'meal-plan', 'meal-prep', 'trip'),
      '.claude/settings.json': toJson({ permissions: { allow: ['Skill(meal-plan)'], deny } }),
    })

  // Each row is what Claude Code 2.1.361 did when a scripted model called the skills.
  test.each([
    ['Skill(meal-plan)', ['meal-plan']],
    ['Skill(/meal-plan)', ['meal-plan']],
    ['Skill(meal *)', ['meal-plan', 'meal-prep']],
    ['Skill(meal:*)', ['meal-plan', 'meal-prep']],
    ['Skill(skill:meal*)', ['meal-plan', 'meal-prep']],
    ['Skill(skill: trip)', ['trip']],
    ['Skill(meal*)', []],
    ['Skill(*-plan)', []],
    ['Skill(Trip)', []],
    ['Skill( trip )', []],
    ['Skill(trip,meal-plan)', []],
    ['Skill()', []],
    ['Bash(*)', []],
  ])('%s blocks %j, and all stay listed', async (rule, expectedNames) => {
    const { listing, blocked } = await runSees(createEnvironment(rule), 'claude-code')
    expect(listing).toHaveLength(3)
    expect(getNames(blocked)).toEqual(expectedNames)
  })

  test.each([
    ['Skill(meal-plan)', []],
    ['Skill(meal *)', ['meal-prep']],
    ['Skill', ['meal-prep', 'trip']],
  ])('enable narrows %s, so that %j stay blocked', async (rule, expectedNames) => {
    const environment = createEnvironment('Bash(rm *)', rule)
    await runCli(environment, ['enable', 'meal-plan', '--agent', 'claude-code'])
    const { listing, blocked } = await runSees(environment, 'claude-code')
    expect(listing).toHaveLength(3)
    expect(getNames(blocked)).toEqual(expectedNames)
    expect(JSON.parse(environment.read('.claude/settings.json')).permissions.deny).toContain('Bash(rm *)')
  })

  test('enable refuses to edit a rule that covers other tools', async () => {
    const environment = createEnvironment('*')
    const settings = environment.read('.claude/settings.json')
    const { stderr } = await runCli(environment, ['enable', 'trip', '--agent', 'claude-code'])
    expect(stderr).toContain('covers other tools')
    expect(environment.read('.claude/settings.json')).toBe(settings)
  })

  test('a plugin skill is blocked by its short name, and can be allowed', async () => {
    const environment = createTemporaryEnvironment({})
    environment.write(
      createPluginFiles(environment, [{ skills: ['skills/a', 'skills/b'] }], { permissions: { deny: ['Skill(a)'] } }),
    )
    expect(getNames((await runSees(environment, 'claude-code')).blocked)).toEqual(['kit:a'])
    await runCli(environment, ['enable', 'kit:a', '--agent', 'claude-code'])
    expect((await runSees(environment, 'claude-code')).blocked).toEqual([])
  })
})

test.each([
  ['claude-code', 'disable-model-invocation: true\r\nuser-invocable: "false"', 'no-invoker'],
  ['claude-code', 'disable-model-invocation: yes\nuser-invocable: no', 'no-invoker'],
  ['copilot-cli', 'disable-model-invocation: true\nuser-invocable: false', 'no-invoker'],
  ['claude-code', 'disable-model-invocation: true\nuser-invocable: true', 'manual-only'],
  ['claude-code', 'user-invocable: false', undefined],
  ['codex', 'disable-model-invocation: true\nuser-invocable: false', undefined],
])('%s with %j gives the reason %s', async (agent, fields, expectedReason) => {
  const root = agent === 'claude-code' ? '.claude' : '.agents'
  const environment = createTemporaryEnvironment({ [`${root}/skills/meals/SKILL.md`]: formatSkill(fields) })
  expect((await runSees(environment, agent)).leftOut[0]?.reason).toBe(expectedReason)
})

describe('declared requirements', () => {
  const otherPlatform = process.platform === 'darwin' ? 'win32' : 'darwin'
  /** Each row has the skill's fields, and a word of the expected message, or undefined if the skill is listed. */
  async function expectOmissions(agent, root, rows, files = {}) {
    const environment = createTemporaryEnvironment({
      ...files,
      ...Object.fromEntries(
        rows.map(([fields], index) => [`${root}/s${index}/SKILL.md`, formatSkill(fields, `s${index}`)]),
      ),
    })
    const { leftOut } = await runSees(environment, agent)
    for (const [index, [fields, word]] of rows.entries())
      expect
        .soft(leftOut.find(({ name }) => name === `s${index}`)?.message, fields)
        .toEqual(word && expect.stringContaining(word))
  }
  const formatMetadata = (block) => `metadata: ${toJson({ openclaw: block })}`

  test('OpenClaw', () =>
    expectOmissions(
      'openclaw',
      '.openclaw/skills',
      [
        [formatMetadata({ requires: { env: ['KEY_C'] }, primaryEnv: 'KEY_C' })],
        [formatMetadata({ requires: { env: ['KEY_D'] } })],
        ['version: 1', 'turned off'],
        [formatMetadata({ requires: { bins: ['node', 'pantryctl'] } }), 'computer: pantryctl.'],
        ['metadata:\n  {\n    "clawdbot": { "requires": { "bins": ["pantryctl"], }, },\n  }', 'pantryctl'],
        [`metadata: "{openclaw: {requires: {bins: 'pantryctl'}}}"`, 'pantryctl'],
        [formatMetadata({ requires: { anyBins: ['pantryctl', 'fridgectl'] } }), 'fridgectl'],
        [formatMetadata({ requires: { anyBins: ['pantryctl', 'node'] } })],
        [formatMetadata({ requires: { env: ['KEY_A', 'KEY_B'] } })],
        [formatMetadata({ requires: { env: ['KEY_D'] } }), 'KEY_D'],
        [formatMetadata({ requires: { config: ['browser.enabled', 'channels.mail'] } })],
        [formatMetadata({ requires: { config: ['channels.chat'] } }), 'channels.chat'],
        [formatMetadata({ always: true, requires: { bins: ['pantryctl'] } })],
        [formatMetadata({ always: true, os: [otherPlatform] }), otherPlatform],
        [formatMetadata({ os: [process.platform] })],
        ['metadata: {requires: {bins: [pantryctl]}}'],
      ],
      {
        '.openclaw/.env': 'KEY_A=1\r\n',
        '.openclaw/openclaw.json': `// JSON5\n{env: {vars: {KEY_B: '1'}}, channels: {mail: {}, chat: false},
          skills: {entries: {s0: {apiKey: 'x'}, s1: {env: {KEY_D: '1'}}, s2: {enabled: false}}}}`,
      },
    ))

  test('OpenClaw settings that include another file leave variables undecided', () =>
    expectOmissions('openclaw', '.openclaw/skills', [[formatMetadata({ requires: { env: ['KEY_A'] } })]], {
      '.openclaw/openclaw.json': `{env: {$include: './env.json5'}}`,
    }))

  test('Hermes', () =>
    expectOmissions('hermes-agent', '.hermes/skills', [
      ['platforms: all', 'platforms'],
      ['platforms: [mac, osx, unix]', 'platforms'],
      ['platforms: macos, linux, windows', 'platforms'],
      [`platforms: [${otherPlatform}]`, otherPlatform],
      ['platforms: [MacOS, Linux, Windows]'],
      ['platforms: [darwin, linux, win]'],
      ['platforms: []'],
    ]))
})

test.each([
  [
    'claude-code',
    '.claude/skills',
    '.claude/settings.json',
    { skillOverrides: { a: 'user-invocable-only', b: 'off' } },
  ],
  ['gemini-cli', '.gemini/skills', '.gemini/settings.json', { skills: { disabled: ['a', 'b'] } }],
  ['qwen-code', '.qwen/skills', '.qwen/settings.json', { skills: { disabled: ['a', 'b'] } }],
  ['opencode', '.agents/skills', '.opencode/opencode.jsonc', { permission: { skill: 'deny' } }],
])('enable --project edits the project settings of %s', async (agent, root, file, settings) => {
  const environment = createTemporaryEnvironment({
    ...createSkills(root, 'a', 'b'),
    [`../project/${file}`]: toJson(settings),
  })
  const flags = ['--project', environment.path('../project')]
  await runCli(environment, ['enable', 'a', '--agent', agent, ...flags])
  expect(getNames((await runSees(environment, agent, ...flags)).listing)).toEqual(['a'])
})

test('enable does not report “already on” for a switch that it cannot edit', async () => {
  const environment = createTemporaryEnvironment({
    ...createSkills('.hermes/skills', 'a'),
    '.hermes/config.yaml': '{skills: {disabled: [a]}}\n',
  })
  const { stdout, stderr } = await runCli(environment, ['enable', 'a', '--agent', 'hermes-agent'])
  expect(stdout).toBe('')
  expect(stderr).toContain('config.yaml')
})

test('a plugin that a project turns off is left out there, with the file', async () => {
  const environment = createTemporaryEnvironment({
    '../project/.claude/settings.json': toJson({ enabledPlugins: { 'kit@shop': false } }),
  })
  environment.write(createPluginFiles(environment, [{ skills: ['skills/a'] }]))
  const flags = ['--project', environment.path('../project')]
  expect((await runSees(environment, 'claude-code', ...flags)).leftOut).toMatchObject([
    { name: 'kit:a', reason: 'switched-off', message: expect.stringContaining(environment.path('../project')) },
  ])
  expect((await runCli(environment, ['enable', 'kit:a', '--agent', 'claude-code', ...flags])).stderr).toContain(
    'whole plugin',
  )
})

test('check DIR reads plugin manifests, predicts a built-in name, and gives the line of a field', async () => {
  const environment = createTemporaryEnvironment({
    'market/.claude-plugin/marketplace.json': toJson({ plugins: [{ name: 'kit', source: './plugins/kit' }] }),
    'market/plugins/kit/.claude-plugin/plugin.json': toJson({ skills: ['./more/a/SKILL.md', './skills/b/SKILL.md'] }),
    ...createSkills('market/plugins/kit/more', 'a'),
    ...createSkills('market/plugins/kit/skills', 'b'),
    'market/simplify/SKILL.md': formatSkill('disable-model-invocation: true', 'simplify'),
  })
  const { skills } = (await runCli(environment, ['check', environment.path('market'), '--json'])).json()
  const findSkills = (rule) => skills.filter(({ findings }) => findings.some((finding) => finding.rule === rule))
  expect(getNames(findSkills('plugin-entry-invalid'))).toEqual(['a'])
  expect(getNames(findSkills('built-in-replaced'))).toEqual(['simplify'])
  expect(findSkills('field-ignored')[0].findings.find(({ rule }) => rule === 'field-ignored').location.line).toBe(4)
})

test('--plugin switches a whole plugin, in the file that determines its state', async () => {
  const projectFile = '../project/.claude/settings.json'
  const environment = createTemporaryEnvironment({ [projectFile]: toJson({ enabledPlugins: { 'kit@shop': false } }) })
  environment.write(createPluginFiles(environment, [{ skills: ['skills/a', 'skills/b'] }]))
  const projectFlags = ['--project', environment.path('../project')]
  const switchPlugin = (verb, ...flags) =>
    runCli(environment, [verb, 'kit', '--plugin', '--agent', 'claude-code', ...flags])
  const listNames = async (...flags) => getNames((await runSees(environment, 'claude-code', ...flags)).listing)
  await switchPlugin('disable')
  await switchPlugin('enable', ...projectFlags)
  expect([await listNames(), await listNames(...projectFlags)]).toEqual([[], ['kit:a', 'kit:b']])
  expect((await switchPlugin('disable')).stdout).toContain('already off')
})
