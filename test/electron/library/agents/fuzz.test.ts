import * as fc from 'fast-check'
import { stringify } from 'smol-toml'
import { expect, test } from 'vitest'
import { Library } from '../../../../electron/library/library.ts'
import { matchesPattern } from '../../../../shared/agents/switches.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const SETTINGS_FILES = `.claude/settings.json .claude.json .claude/plugins/installed_plugins.json .gemini/settings.json
  .claude/plugins/known_marketplaces.json .claude/skills/a/.claude-plugin/plugin.json .gemini/trustedFolders.json
  .gemini/extensions/extension-enablement.json .gemini/extensions/a/gemini-extension.json .config/opencode/opencode.json
  .copilot/settings.json .copilot/config.json .hermes/config.yaml`.split(/\s+/)
const SETTINGS_KEYS =
  `a a@b * __proto__ toString skills skill config name path paths enabled disabled disabledSkills skillOverrides
  skillUsage usageCount skillListingMaxDescChars skillListingBudgetFraction env model plugins enabledPlugins installPath
  installLocation installedPlugins cache_path skillDirectories permission overrides max_context_tokens external_dirs`.split(
    /\s+/,
  )

const leafArbitrary = fc.constantFrom<unknown>(
  true,
  false,
  0.5,
  -1,
  1e300,
  '',
  'a',
  'off',
  'deny',
  '~/a',
  'a\0b',
  '[',
  '*',
)
const keyArbitrary = fc.constantFrom(...SETTINGS_KEYS)
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    leafArbitrary,
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(keyArbitrary, tie('value')),
  ),
}))
/** Sets every key in `SETTINGS_KEYS`, so that each settings parser receives a value of the wrong type. */
const settingsArbitrary = fc.record(Object.fromEntries(SETTINGS_KEYS.map((name) => [name, value])))

test('arbitrary values in agent settings never prevent a skill from being discovered and checked', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Plans meals.'),
    work: { folder: true },
  })
  const property = fc.property(settingsArbitrary, (data) => {
    environment.write({
      ...Object.fromEntries(SETTINGS_FILES.map((file) => [file, JSON.stringify(data)])),
      '.codex/config.toml': stringify(data),
    })
    const { skills, findings } = new Library(environment.host, { projects: [environment.path('work')] }).state
    expect(skills.map(({ directoryName }) => directoryName)).toContain('a')
    expect(findings.filter(({ title }) => title.id === 'finding.unchecked')).toEqual([])
  })
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 30) })
})

test('a glob pattern matches the same names as the equivalent regular expression', async () => {
  const createStringArbitrary = (alphabet) => fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 6 })
  const property = fc.property(createStringArbitrary('ab*?'), createStringArbitrary('ab'), (pattern, name) => {
    const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`)
    expect(matchesPattern(pattern, name)).toBe(expression.test(name))
  })
  await fc.assert(property, { numRuns: 1000 })
})
