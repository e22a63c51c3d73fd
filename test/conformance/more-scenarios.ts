import { createSkillMarkdown } from '../support/environment.ts'
import { createOpenClawModels } from './real-agents.ts'
import { createFourSkills, createSkillFiles, generateAgentSkills, type Scenario } from './scenario-files.ts'

const toJson = JSON.stringify

const createSkillsWithFields = (root, fieldsByName: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(fieldsByName).map(([name, fields]) => [
      `${root}/${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: About ${name}\n${fields}\n---\nBody.\n`,
    ]),
  )

/** The length of a built-in skill's entry depends on the installation's path, so exact budgets are compared without them. */
export const createOpenClawSettings = ({ skills = {}, ...settings }: any = {}) => ({
  '.openclaw/openclaw.json': toJson({
    plugins: { enabled: false },
    skills: { allowBundled: ['none'], ...skills },
    ...settings,
  }),
})

const USER_DIRECTORIES = [
  '.kimi-code',
  '.kimi',
  '.qwen',
  '.openclaw',
  '.openclaw/workspace',
  '.openclaw/workspace/.agents',
  '.clawdbot',
  '.hermes',
  '.agents',
]
const PROJECT_DIRECTORIES = ['.kimi-code', '.qwen', '.hermes', '.agents'].map((name) => `../project/${name}`)

/** Each root has a skill of its own, and shares one name with each other root. */
function createPrecedenceFiles(directories: string[]) {
  const getNames = (i) => directories.map((_, j) => `n${Math.min(i, j)}-${Math.max(i, j)}`)
  return createSkillFiles(
    ...directories.flatMap((directory, i) => getNames(i).map((name) => `${directory}/skills/${name}`)),
  )
}

const createScenarios = (agent, scenarios: Record<string, Scenario['tree'] | Omit<Scenario, 'agent' | 'title'>>) =>
  Object.entries(scenarios).map(([title, value]): Scenario => ({
    agent,
    title,
    ...(typeof value === 'function' ? { tree: value } : value),
  }))

const createCommonScenarios = (agent, root, homeVariable) =>
  createScenarios(agent, {
    'directory precedence': () => createPrecedenceFiles([...USER_DIRECTORIES, ...PROJECT_DIRECTORIES]),
    'same names and unusual directories': () =>
      createSkillFiles(
        ...[
          'notes',
          'notes-old=notes',
          'a-notes=notes',
          'x=Case',
          'y=case',
          'group/one=twin',
          'group/two=twin',
          'zone=twin',
          '.dotted=dotted',
          '.archive/old',
          'kept.backup-1-2=kept',
          'outer',
          'outer/references/inner',
        ].map((entry) => `${root}/${entry}`),
      ),
    'another home': {
      tree: () => createSkillFiles(`${root}/a`, 'work/skills/b', '.agents/skills/c'),
      env: (environment) => ({
        [homeVariable]: environment.path('work'),
        ...(agent === 'openclaw' && { OPENCLAW_CONFIG_PATH: environment.path('.openclaw/openclaw.json') }),
      }),
    },
  })

const createMultilineDescription = (index) => `First line ${index}.\n${'More words. '.repeat(20).trim()}`

/** Scenarios for Kimi Code, Qwen Code, OpenClaw and Hermes. */
// prettier-ignore
export const MORE_SCENARIOS: Scenario[] = [
  ...createCommonScenarios('kimi-code-cli', '.kimi-code/skills', 'KIMI_CODE_HOME'),
  ...createScenarios('kimi-code-cli', {
    'switches, fields and further directories': (environment) => ({
      ...createFourSkills('.kimi-code/skills'), ...createSkillFiles('.agents/skills/c', 'more/e', '../project/local/f'),
      ...createSkillsWithFields('.kimi-code/skills', { flow: 'type: flow', odd: 'type: tool', inline: 'type: inline', when: 'whenToUse: Asked' }),
      '.kimi-code/skills/flat.md': createSkillMarkdown('flat', 'A file of its own'),
      '.kimi-code/config.toml': `disabled_skills = ["d"]\nextra_skill_dirs = ["~/more", "local"]\n${['name = "A"', `path = ${toJson(environment.path('.kimi-code/skills/c/SKILL.md'))}`].map((key) => `[[skills.config]]\n${key}\nenabled = false\n`).join('')}`,
    }),
    'the repository root': () => ({ '../.git/HEAD': 'ref: refs/heads/main\n', ...createSkillFiles('../.kimi-code/skills/top', '../project/.kimi-code/skills/below') }),
  }),

  ...createCommonScenarios('qwen-code', '.qwen/skills', 'QWEN_HOME'),
  ...createScenarios('qwen-code', {
    'switches, fields and extensions': () => ({
      ...createFourSkills('.qwen/skills'), ...createSkillFiles('more/e', '../project/local/f', '.qwen/extensions/kit/skills/g'),
      ...createSkillsWithFields('.qwen/skills', { tools: 'allowedTools: Read', outside: 'paths: ["../a"]' }),
      '.qwen/extensions/kit/qwen-extension.json': toJson({ name: 'kit', version: '1.0.0' }),
      '.qwen/settings.json': toJson({ skills: { disabled: [' A '], defaultDisabled: ['b', 'c'], directories: ['~/more'] } }),
      '../project/.qwen/settings.json': toJson({ skills: { enabled: ['a', 'b'], directories: ['local'] } }),
    }),
    'a disabled level': () => ({ ...createSkillFiles('.qwen/skills/a', '../project/.qwen/skills/a', '../project/.qwen/skills/b'), '.qwen/settings.json': toJson({ skills: { disabledLevels: ['project'] } }) }),
    'names only': () => ({ ...createFourSkills('.qwen/skills'), '.qwen/settings.json': toJson({ skills: { listing: 'names' } }) }),
    'names only, after a plan': { tree: () => ({ ...generateAgentSkills('qwen-code', 4), '.qwen/settings.json': toJson({ skills: { listing: 'names' } }) }), fitArguments: ['--keep', 's001'] },
    ...Object.fromEntries([14, 15, 16].map((count) => [`${count} descriptions of two lines`, () => generateAgentSkills('qwen-code', count, createMultilineDescription)])),
    '40 skills after a plan': { tree: () => generateAgentSkills('qwen-code', 40, createMultilineDescription), fitArguments: ['--allow-disable', '--keep', 's007', 's039'] },
  }),

  ...createCommonScenarios('openclaw', '.openclaw/skills', 'OPENCLAW_STATE_DIR'),
  ...createScenarios('openclaw', {
    'links, requirements and further directories': () => ({
      ...createSkillFiles('store/refused', 'store/managed', 'store/shared', 'store/extra', 'trusted/allowed', 'more/e', 'desk/skills/w', '.openclaw/workspace/skills/unused', '.openclaw/skills/off'),
      'desk/skills/refused': { link: 'store/refused' }, 'desk/skills/allowed': { link: 'trusted/allowed' }, 'more/extra': { link: 'store/extra' },
      '.openclaw/skills/managed': { link: 'store/managed' }, '.agents/skills/shared': { link: 'store/shared' },
      ...createSkillsWithFields('.openclaw/skills', {
        ...Object.fromEntries(Object.entries({
          keyed: { skillKey: 'key' }, 'named-only': { skillKey: 'other' }, 'no-bin': { requires: { bins: ['pantryctl'] } }, always: { always: true, requires: { bins: ['pantryctl'] } },
          'no-env': { requires: { env: ['PANTRY_KEY'] } }, 'api-key': { primaryEnv: 'PANTRY_TOKEN', requires: { env: ['PANTRY_TOKEN'] } }, 'other-os': { os: ['aix'] },
          'no-config': { requires: { config: ['channels.mail'] } }, 'default-config': { requires: { config: ['browser.enabled'] } },
        }).map(([name, block]) => [name, `metadata: ${toJson({ openclaw: block })}`])),
        block: 'metadata:\n  openclaw:\n    requires:\n      bins: [pantryctl]', unquoted: 'metadata: {openclaw: {requires: {bins: [pantryctl]}}}',
      }),
      ...createOpenClawSettings({ agents: { defaults: { workspace: '~/desk' } }, skills: { load: { extraDirs: ['~/more'], allowSymlinkTargets: ['~/trusted'] },
        entries: { off: { enabled: false }, key: { enabled: false }, 'named-only': { enabled: false }, 'api-key': { apiKey: 'dummy' } } } }),
    }),
    'an allowlist': () => ({ ...createFourSkills('.openclaw/skills'), ...createOpenClawSettings({ agents: { defaults: { skills: ['a', 'b'] } }, skills: { entries: { b: { enabled: false } } } }) }),
    'built-in skills share the budget': () => generateAgentSkills('openclaw', 30),
    'a small context': () => ({ ...generateAgentSkills('openclaw', 25), ...createOpenClawSettings({ agents: { defaults: { model: 'mock/m' } }, models: createOpenClawModels(40_000) }) }),
    'the limit of one directory': () => ({ ...generateAgentSkills('openclaw', 210, () => 'Short.'), ...createOpenClawSettings({ skills: { limits: { maxSkillsInPrompt: 300, maxSkillsPromptChars: 39_000 } } }) }),
    '60 skills after a plan': { tree: () => generateAgentSkills('openclaw', 60), fitArguments: ['--keep', 's007', 's059'] },
    '210 skills after a plan': { tree: () => generateAgentSkills('openclaw', 210, () => 'Short.'), fitArguments: ['--keep', 's007', 's209'] },
  }),

  ...createCommonScenarios('hermes-agent', '.hermes/skills', 'HERMES_HOME').slice(0, 2),
  ...createScenarios('hermes-agent', {
    'switches, platforms and further directories': () => ({
      ...createFourSkills('.hermes/skills'), ...createSkillFiles('.hermes/skills/by-directory=renamed', 'more/c', 'more/e', '.hermes/near/f', 'more/other-os'),
      ...createSkillsWithFields('.hermes/skills', { 'other-os': 'platforms: [aix]', any: 'platforms: [any]', all: 'platforms: [macos, Linux, windows]', invalid: 'platforms: [linux]\nauthor: a: b' }),
      '.hermes/config.yaml': 'skills:\n  disabled: [a, B, by-directory]\n  external_dirs:\n    - ${HOME}/more\n    - near\n',
    }),
  }),
]
