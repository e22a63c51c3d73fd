import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { REFERENCE_AGENT_IDS } from '../../shared/agents/catalog.ts'
import { getListingStyle } from '../../shared/agents/presentation.ts'
import { SWITCH_EDITORS } from '../../electron/features/enablement/switch-edits.ts'
import { createPluginFiles as createInstalledPluginFiles } from '../support/claude-plugin.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { predictListing, type ListingEntry } from './listing.ts'
import { createOpenClawSettings, MORE_SCENARIOS } from './more-scenarios.ts'
import { REAL_AGENTS } from './real-agents.ts'
import type { SkillSample } from './samples.ts'
import { createFourSkills, createSkillFiles, generateAgentSkills, type Scenario } from './scenario-files.ts'

export { generateAgentSkills, type Scenario }

const AGENTS = Object.keys(REAL_AGENTS)
const CLI_PATH = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')
const toJson = JSON.stringify
export const CODEX_DESCRIPTIONS_CONFIG = '[features]\nomit_skill_descriptions = false\n'

const createMixedDescription = (index) =>
  ['Plans meals. ', '整理会议纪要。', 'Says "<go>" & stops. '][index % 3].repeat(1 + ((index * 7) % 40)).trim()

const AGENT_DIRECTORIES = [
  '.claude',
  '.agents',
  '.codex',
  '.gemini',
  '.opencode',
  '.copilot',
  '.github',
  '.config/opencode',
]
const createSkillsInAllRoots = (base: string, name?: string) =>
  createSkillFiles(
    ...AGENT_DIRECTORIES.map((directory, i) => `${base}${directory}/skills/${name ?? `at${base.length}-${i}`}`),
  )

const createScenariosForAgents = (title, tree, agents: readonly string[] = AGENTS): Scenario[] =>
  agents.map((agent) => ({
    agent,
    title,
    tree: () => ({
      '.codex/config.toml': CODEX_DESCRIPTIONS_CONFIG,
      ...(agent === 'openclaw' && createOpenClawSettings()),
      ...tree(REAL_AGENTS[agent].root, agent),
    }),
  }))

const createClaudeScenario = (title, settings, tree, env?): Scenario => ({
  agent: 'claude-code',
  title,
  tree: () => ({ '.claude/settings.json': typeof settings === 'string' ? settings : toJson(settings), ...tree }),
  env,
})

function createClaudePluginFiles(environment) {
  const getPluginDirectory = (name) => `.claude/plugins/cache/shop/${name}/1.0.0`
  const names = ['kit', 'off', 'unset', 'single', 'withdrawn', 'picked', 'here']
  const marketplacePluginNames = names.filter((name) => name !== 'withdrawn')
  return {
    ...createSkillFiles(
      `${getPluginDirectory('kit')}/skills/one`,
      `${getPluginDirectory('kit')}/skills/two=other`,
      `${getPluginDirectory('kit')}/extra/three`,
      `${getPluginDirectory('single')}=whole`,
    ),
    ...createSkillFiles(
      ...['off', 'unset', 'withdrawn', 'picked', 'here'].map((name) => `${getPluginDirectory(name)}/skills/in-${name}`),
    ),
    ...createSkillFiles(
      `${getPluginDirectory('picked')}/skills/not-picked`,
      '.claude/plugins/cache/shop/kit/0.9.0/skills/old',
      '.claude/skills/copied/skills/inner',
    ),
    '.claude/skills/copied/.claude-plugin/plugin.json': toJson({ name: 'copied' }),
    [`${getPluginDirectory('kit')}/skills/bare/SKILL.md`]: '---\nname: bare\n---\nNo description.\n',
    [`${getPluginDirectory('kit')}/commands/go.md`]: '---\ndescription: A command\n---\n',
    [`${getPluginDirectory('kit')}/.claude-plugin/plugin.json`]: toJson({ name: 'toolkit', skills: ['./extra'] }),
    '.claude/plugins/installed_plugins.json': toJson({
      version: 2,
      plugins: Object.fromEntries(
        names.map((name) => [
          `${name}@shop`,
          [{ scope: 'user', installPath: environment.path(getPluginDirectory(name)), version: '1.0.0' }],
        ]),
      ),
    }),
    '.claude/plugins/known_marketplaces.json': toJson({
      shop: {
        source: { source: 'github', repo: 'example/shop' },
        installLocation: environment.path('.claude/plugins/marketplaces/shop'),
        lastUpdated: new Date(),
      },
    }),
    '.claude/plugins/marketplaces/shop/.claude-plugin/marketplace.json': toJson({
      name: 'shop',
      owner: { name: 'Example' },
      plugins: marketplacePluginNames.map((name) => ({
        name,
        source: `./${name}`,
        ...(name === 'picked' && { source: './', strict: false, skills: ['./skills/in-picked'] }),
      })),
    }),
    '.claude/settings.json': toJson({
      enabledPlugins: {
        'kit@shop': true,
        'off@shop': true,
        'single@shop': true,
        'withdrawn@shop': true,
        'picked@shop': true,
      },
      skillOverrides: { 'toolkit:one': 'off' },
    }),
    '../project/.claude/settings.json': toJson({ enabledPlugins: { 'off@shop': false, 'here@shop': true } }),
  }
}

function createCodexPluginFiles() {
  const createPluginFiles = (directory, manifest = {}) => ({
    [`.codex/plugins/cache/shop/${directory}/.codex-plugin/plugin.json`]: toJson({
      name: directory.split('/')[0],
      ...manifest,
    }),
    ...createSkillFiles(
      `.codex/plugins/cache/shop/${directory}/skills/one`,
      `.codex/plugins/cache/shop/${directory}/mine/two`,
    ),
  })
  return {
    ...Object.assign(
      {},
      ...['kit/1.9.0', 'kit/1.10.0', 'off/local', 'unset/local'].map((directory) => createPluginFiles(directory)),
    ),
    ...createPluginFiles('custom/local', { skills: './mine/' }),
    ...createSkillFiles('.agents/skills/copied'),
    '.agents/skills/copied/.claude-plugin/plugin.json': toJson({ name: 'pack' }),
    '.codex/config.toml': `${CODEX_DESCRIPTIONS_CONFIG}[plugins."kit@shop"]\nenabled = true\n[plugins."off@shop"]\nenabled = false\n[plugins."custom@shop"]\n`,
  }
}

const ENABLEMENT_SETTINGS_FILES = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/config.toml',
  'gemini-cli': '.gemini/settings.json',
  opencode: '.config/opencode/opencode.jsonc',
  'copilot-cli': '.copilot/settings.json',
  'kimi-code-cli': '.kimi-code/config.toml',
  'qwen-code': '.qwen/settings.json',
  openclaw: '.openclaw/openclaw.json',
  'hermes-agent': '.hermes/config.yaml',
}

/** Uses Skill Desk's own settings edits to disable two skills and then re-enable one of them. */
function createToggledSkillFiles(agent, environment) {
  const { root } = REAL_AGENTS[agent]
  const applyEnablementEdit = (text, [name, on]) =>
    SWITCH_EDITORS[agent](text, [
      { name, on, directory: environment.path(`${root}/${name}`), isDisabledByPattern: false },
    ])
  return {
    ...createFourSkills(root),
    [ENABLEMENT_SETTINGS_FILES[agent]]: [
      ['a', false],
      ['b', false],
      ['a', true],
    ].reduce(applyEnablementEdit, ''),
  }
}

/** Claude Code gets a 200k model. The other agents have no lever left but to disable skills. */
const createFitScenarios = (title, tree, pinnedNames: string[]): Scenario[] =>
  ['claude-code', 'codex', 'copilot-cli'].map((agent) => ({
    agent,
    title,
    tree: () => ({
      '.claude/settings.json': toJson({ model: 'claude-haiku-4-5' }),
      ...tree(REAL_AGENTS[agent].root, agent),
    }),
    fitArguments: [...(agent === 'claude-code' ? [] : ['--allow-disable']), '--keep', ...pinnedNames],
  }))

const BUDGET_SIZES = [20, 60, 300]

// prettier-ignore
export const SCENARIOS: Scenario[] = [
  ...createScenariosForAgents('every folder', () => ({ ...createSkillsInAllRoots(''), ...createSkillsInAllRoots('../project/'), ...createSkillsInAllRoots('../') }), REFERENCE_AGENT_IDS),
  ...createScenariosForAgents('inside a repository', () => ({ '../.git/HEAD': 'ref: refs/heads/main\n', '../.git/objects': { folder: true }, '../.git/refs': { folder: true }, ...createSkillsInAllRoots('../') }), REFERENCE_AGENT_IDS),
  ...createScenariosForAgents('one name everywhere', () => ({ ...createSkillsInAllRoots('', 'twin'), ...createSkillsInAllRoots('../project/', 'twin') }), REFERENCE_AGENT_IDS.filter((agent) => agent !== 'opencode')),
  ...createScenariosForAgents('one name at home', () => createSkillsInAllRoots('', 'twin'), ['gemini-cli', 'copilot-cli']),
  ...createScenariosForAgents('backups', (root) => createSkillFiles(`${root}/notes`, `${root}/notes-old=notes`, `${root}/a-notes=notes`), ['claude-code', 'codex']),
  ...createScenariosForAgents('depths and links', (root) => ({
    ...createSkillFiles(`${root}/1/two`, `${root}/1/2/3/4/5/six`, `${root}/1/2/3/4/5/6/seven`, `${root}/.hidden/dot`, `${root}/outer`, `${root}/outer/in/inner`, 'store/real'),
    'store/bare/SKILL.md': '---\ndescription: No name\n---\n', [`${root}/link`]: { link: 'store/real' }, [`${root}/other`]: { link: 'store/bare' } })),
  ...createScenariosForAgents('a SKILL.md loose in the folder', (root) => createSkillFiles(`${root}=loose`, `${root}/beside`)),
  ...createScenariosForAgents('the name of a built-in', (root, agent) => createSkillFiles(`${root}/${getListingStyle(agent).builtIns[0][0]}`), AGENTS.filter((agent) => agent !== 'hermes-agent')),
  ...AGENTS.map((agent) => ({ agent, title: 'switched by Skill Desk', tree: (environment) => createToggledSkillFiles(agent, environment) })),
  ...BUDGET_SIZES.flatMap((count) => [
    ...createScenariosForAgents(`${count} skills`, (_, agent) => generateAgentSkills(agent, count)),
    createClaudeScenario(`${count} skills, 200k model`, { model: 'claude-haiku-4-5' }, generateAgentSkills('claude-code', count)),
  ]),
  ...createScenariosForAgents('mixed lengths and scripts', (_, agent) => generateAgentSkills(agent, 120, createMixedDescription), ['claude-code', 'codex', 'copilot-cli', 'kimi-code-cli', 'openclaw', 'hermes-agent']),
  ...createScenariosForAgents('more names than fit', (_, agent) => generateAgentSkills(agent, 1000, () => 'Short.'), ['codex', 'copilot-cli']),
  ...[100, 300].flatMap((count) => createFitScenarios(`${count} skills after a plan`, (_, agent) => generateAgentSkills(agent, count), ['s007', 's050', 's099'])),

  createClaudeScenario('switches', { skillOverrides: { a: 'off', b: 'name-only', c: 'user-invocable-only', d: 'off', label: 'off' } },
    { ...createFourSkills('.claude/skills'), ...createSkillFiles('.claude/skills/e=label'), '../project/.claude/settings.local.json': toJson({ skillOverrides: { d: 'on' } }) }),
  createClaudeScenario('settings with a comment', '{ // note\n"skillOverrides": {"a": "off"} }', createFourSkills('.claude/skills')),
  createClaudeScenario('commands share the budget', { model: 'claude-sonnet-4-5' }, { ...generateAgentSkills('claude-code', 3), '.claude/commands/s000.md': 'Loses to the skill\n',
    '.claude/commands/team/go.md': '---\ndescription: Go on\n---\n', '../project/.claude/commands/long.md': createSkillMarkdown('long', createMixedDescription(15)) }),
  createClaudeScenario('built-ins off, and a cap', { model: 'claude-haiku-4-5', disableBundledSkills: true, skillListingMaxDescChars: 300 }, generateAgentSkills('claude-code', 40)),
  createClaudeScenario('a larger share', { model: 'claude-sonnet-4-6[1m]', skillListingBudgetFraction: 0.005 }, generateAgentSkills('claude-code', 60)),
  createClaudeScenario('the most used keep theirs', {}, { ...generateAgentSkills('claude-code', 20), '.claude.json': toJson({ skillUsage: {
    s010: { usageCount: 1, lastUsedAt: Date.now() }, s011: { usageCount: 5, lastUsedAt: 1 }, s012: { usageCount: 30, lastUsedAt: 1 } } }) },
    () => ({ SLASH_COMMAND_TOOL_CHAR_BUDGET: '7500' })),
  createClaudeScenario('new models without the 1M context', { env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }, disableBundledSkills: true }, generateAgentSkills('claude-code', 20)),
  createClaudeScenario('another folder', {}, createSkillFiles('.claude/skills/a', 'work/skills/b'), (environment) => ({ CLAUDE_CONFIG_DIR: environment.path('work') })),
  { agent: 'claude-code', title: 'plugins', tree: createClaudePluginFiles },
  ...['Skill', 'Skill(*)', 'Sk*', 'Skill(a)', 'skill'].map((rule) =>
    createClaudeScenario(`deny rule ${rule}`, {}, { ...createFourSkills('.claude/skills'), '../project/.claude/settings.local.json': toJson({ permissions: { deny: [rule] } }) })),
  ...Object.entries({
    'for another project, then for the user': [{ scope: 'project', project: 'other', skills: ['skills/a'] }, { skills: ['skills/b'] }],
    'for another project only': [{ scope: 'local', project: 'other', skills: ['skills/a'] }],
    'for this project, then for the user': [{ scope: 'project', project: '../project', skills: ['skills/a'] }, { skills: ['skills/b'] }],
    'for the user, then for this project': [{ skills: ['skills/a'] }, { scope: 'local', project: '../project', skills: ['skills/b'] }],
    'with entries that name SKILL.md': [{ entries: ['./more/a/SKILL.md', './more/b', './skills/c/SKILL.md'], skills: ['more/a', 'more/b', 'skills/c'] }],
    'with an entry that lacks ./': [{ entries: ['more/a'], skills: ['more/a', 'skills/b'] }],
  }).map(([title, installations]) => ({ agent: 'claude-code', title: `a plugin ${title}`, tree: (environment) => createInstalledPluginFiles(environment, installations) })),

  { agent: 'codex', title: 'default settings', tree: () => generateAgentSkills('codex', 20) },
  { agent: 'codex', title: 'a 500k model', tree: () => ({ ...generateAgentSkills('codex', 100), '.codex/config.toml': `model = "gpt-6.2-sol"\n${CODEX_DESCRIPTIONS_CONFIG}` }) },
  { agent: 'codex', title: 'plugins', tree: createCodexPluginFiles },
  { agent: 'codex', title: 'a smaller context', tree: () => ({ ...generateAgentSkills('codex', 20), '.codex/config.toml': `model_context_window = 100000\n${CODEX_DESCRIPTIONS_CONFIG}` }) },
  { agent: 'codex', title: 'switches', tree: (environment) => ({ ...createFourSkills('.agents/skills'), '.agents/skills/d/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    '.codex/config.toml': ['name = "a"', 'path = "~/.agents/skills/b/SKILL.md"', `path = ${toJson(environment.path('.agents/skills/c'))}`].map((key) => `[[skills.config]]\n${key}\nenabled = false\n`).join('') }) },
  { agent: 'codex', title: 'another folder', tree: () => createSkillFiles('.codex/skills/a', 'work/skills/b', '.agents/skills/c'), env: (environment) => ({ CODEX_HOME: environment.path('work') }) },

  { agent: 'gemini-cli', title: 'switches and extensions', tree: (environment) => ({ ...createFourSkills('.gemini/skills'),
    ...createSkillFiles('.gemini/extensions/on/skills/e', '.gemini/extensions/on/skills/c', '.gemini/extensions/off/skills/f', '.gemini/extensions/bare/skills/g'),
    ...Object.fromEntries(['on', 'off'].map((name) => [`.gemini/extensions/${name}/gemini-extension.json`, toJson({ name, version: '1.0.0' })])),
    '.gemini/extensions/extension-enablement.json': toJson({ off: { overrides: [`!${environment.base}/*`] } }),
    '.gemini/settings.json': toJson({ skills: { disabled: ['A'] } }), '../project/.gemini/settings.json': toJson({ skills: { disabled: ['b'] } }) }) },
  { agent: 'gemini-cli', title: 'all off', tree: () => ({ ...createFourSkills('.gemini/skills'), '.gemini/settings.json': toJson({ skills: { enabled: false } }) }) },

  { agent: 'opencode', title: 'switches and further folders', tree: () => ({ ...createSkillFiles('.agents/skills/no-a', '.agents/skills/no-b', '.agents/skills/c', '.claude/skills/.trash/d', 'more/e'),
    '.config/opencode/opencode.jsonc': `// note\n${toJson({ skills: { paths: ['~/more'] }, permission: { skill: { 'no-*': 'deny', 'no-b': 'allow' } } })}`,
    '../project/opencode.json': toJson({ permission: { skill: { c: 'deny' } } }) }) },
  { agent: 'opencode', title: 'not Claude’s', tree: () => createSkillsInAllRoots(''), env: () => ({ OPENCODE_DISABLE_CLAUDE_CODE: '1' }) },

  { agent: 'copilot-cli', title: 'switches and plugins', tree: (environment) => ({ ...createFourSkills('.copilot/skills'), ...createSkillFiles('plugins/on/skills/e', 'plugins/off/skills/f', 'more/g'),
    'plugins/on/plugin.json': toJson({ name: 'on' }), 'plugins/off/plugin.json': toJson({ name: 'off' }), '../project/.claude/commands/go.md': '---\ndescription: Go on\n---\nGo.\n',
    '.copilot/config.json': toJson({ installedPlugins: ['on', 'off'].map((name) => ({ name, marketplace: 'shop', version: '1.0.0', installed_at: new Date(), enabled: name === 'on', cache_path: environment.path(`plugins/${name}`) })) }),
    '.copilot/settings.json': toJson({ disabledSkills: ['a', 'B'], skillDirectories: [environment.path('more')] }) }) },
  { agent: 'copilot-cli', title: 'a larger budget', tree: () => generateAgentSkills('copilot-cli', 60), env: () => ({ SKILL_CHAR_BUDGET: '25000' }) },
  { agent: 'copilot-cli', title: 'another folder', tree: () => createSkillFiles('.agents/skills/a', 'work/skills/b'), env: (environment) => ({ COPILOT_HOME: environment.path('work') }) },

  ...MORE_SCENARIOS,
]

/** Creates scenarios with libraries of real skills that exceed each listing budget. */
export function createLibraryScenarios(samples: SkillSample[]): Scenario[] {
  const uniqueSamples = [
    ...new Map(
      samples.filter(({ directory, names }) => names?.[0] === directory).map((sample) => [sample.directory, sample]),
    ).values(),
  ]
  return [30, 100, 150].flatMap((count) => {
    const selectedSamples = uniqueSamples
      .filter((_, index) => index % Math.max(1, Math.floor(uniqueSamples.length / count)) === 0)
      .slice(0, count)
    const tree = (root) =>
      Object.fromEntries(selectedSamples.map(({ directory, bytes }) => [`${root}/${directory}/SKILL.md`, bytes]))
    const pinnedNames = [0.3, 0.6, 0.9].map(
      (ratio) => selectedSamples[Math.floor(ratio * selectedSamples.length)].directory,
    )
    return [
      ...createFitScenarios(`${selectedSamples.length} real skills after a plan`, tree, pinnedNames),
      ...createScenariosForAgents(`${selectedSamples.length} real skills`, tree, [
        'claude-code',
        'codex',
        'copilot-cli',
      ]),
      createClaudeScenario(
        `${selectedSamples.length} real skills, 200k model`,
        { model: 'claude-haiku-4-5' },
        tree('.claude/skills'),
      ),
    ]
  })
}

export async function runScenario(
  scenario: Scenario,
  getLines: (agent, environment, env) => string[] | Promise<string[]>,
) {
  const environment = createTestEnvironment({ '../project': { folder: true } })
  try {
    environment.write(scenario.tree(environment))
    if (scenario.fitArguments) {
      const command = [CLI_PATH, 'fit', scenario.agent, ...scenario.fitArguments]
      await promisify(execFile)(process.execPath, command, { env: environment.env })
    }
    return await getLines(scenario.agent, environment, scenario.env?.(environment) ?? {})
  } finally {
    environment.remove()
  }
}

/**
 * Summarizes a listing: replaces a long description with its length, collapses consecutive rows of equal length, and
 * omits built-in skills.
 */
export function summarizeListing(agent, listing: ListingEntry[]): string[] {
  const builtIns = getListingStyle(agent).builtIns.map(([name]) => name)
  const rows = listing
    .filter(({ name, description }) => !builtIns.includes(name) || description.endsWith(`skills/${name}`))
    .map(({ name, description }) => [
      name,
      /^s\d+$/.test(name) || description.length > 60 ? description.length : description,
    ])
    .sort((a, b) => (a.join() < b.join() ? -1 : 1))
  const isSameLengthAsPrevious = (i) => typeof rows[i]?.[1] === 'number' && rows[i][1] === rows[i - 1]?.[1]
  return rows.flatMap(([name, description], i) =>
    isSameLengthAsPrevious(i) && isSameLengthAsPrevious(i + 1)
      ? []
      : `${isSameLengthAsPrevious(i) ? 'up to ' : ''}${name}: ${description}`,
  )
}

/** Claude Code's budget rule depends on `version`, which is supplied as the link that its native installer creates. */
export const createSummaryPredictor = (version?: string) => (agent, environment, env) => {
  if (version && agent === 'claude-code')
    environment.write({ '.local/bin/claude': { link: `.local/share/claude/versions/${version}` } })
  return summarizeListing(agent, predictListing(agent, environment, { env }))
}
