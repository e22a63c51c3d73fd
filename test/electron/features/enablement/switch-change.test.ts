import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseSettings } from '../../../../electron/library/agents/settings-text.ts'
import { createSwitchSteps } from '../../../../electron/features/enablement/switch-change.ts'
import { SWITCH_EDITORS } from '../../../../electron/features/enablement/switch-edits.ts'
import { Library } from '../../../../electron/library/library.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const SETTINGS_FILES = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/config.toml',
  'gemini-cli': '.gemini/settings.json',
  opencode: '.config/opencode/opencode.jsonc',
  'copilot-cli': '.copilot/settings.json',
}

function createFixture(agent, settings?, extraFiles = {}) {
  const root = agent === 'claude-code' ? '.claude/skills' : '.agents/skills'
  const environment = createTemporaryEnvironment({
    [`${root}/notes/SKILL.md`]: createSkillMarkdown('notes', 'A'),
    [`${root}/other/SKILL.md`]: createSkillMarkdown('other', 'B'),
    ...(settings !== undefined && { [SETTINGS_FILES[agent]]: settings }),
    ...extraFiles,
  })
  const loadState = () => new Library(environment.host, { alsoAgents: [agent] }).state
  return {
    environment,
    readSettings: () => environment.read(SETTINGS_FILES[agent]),
    getListedNames: () =>
      loadState()
        .listings.find((listing) => listing.agent === agent)!
        .entries.map(({ name }) => name)
        .sort(),
    setEnabled(isEnabled, names = ['notes']) {
      const { agents, skills } = loadState()
      const selectedSkills = skills.filter(({ directoryName }) => names.includes(directoryName))
      const steps = createSwitchSteps(
        selectedSkills.map((skill) => ({ agent: agents.find(({ id }) => id === agent)!, skill, on: isEnabled })),
      )
      for (const step of steps as any[]) {
        fs.mkdirSync(path.dirname(step.path), { recursive: true })
        fs.writeFileSync(step.path, step.bytes)
      }
      return steps.length
    },
  }
}

describe.each(Object.keys(SETTINGS_FILES))('%s', (agent) => {
  test.each([undefined, '', '\uFEFF\r\n'])('disables and re-enables a skill, starting from settings %j', (settings) => {
    const { setEnabled, getListedNames } = createFixture(agent, settings)
    expect([setEnabled(true), setEnabled(false), setEnabled(false), getListedNames()]).toEqual([0, 1, 0, ['other']])
    expect([setEnabled(true), getListedNames()]).toEqual([1, ['notes', 'other']])
  })

  test.each(['{ "a": ', Buffer.from([0x7b, 0xff, 0x7d])])(
    'rejects a settings file that it cannot parse',
    (settings) => {
      expect(() => createFixture(agent, settings).setEnabled(false)).toThrow('agents.switch.unreadable')
    },
  )
})

test.each([
  ['claude-code', '{\n    "big": 12345678901234567890,\n    "skillOverrides": {\n        "x": "off"\n    }\n}\n'],
  ['codex', '\uFEFF# Mine\r\nmodel = "m" # why\r\n\r\n[[skills.config]]\r\nname = "x"\r\nenabled = false\r\n# End\r\n'],
  ['gemini-cli', '{\n\t// Mine\n\t"skills": {\n\t\t"disabled": [\n\t\t\t"x" // why\n\t\t]\n\t}\n}'],
  ['opencode', '{\r\n  "permission": {\r\n    "skill": {\r\n      "*": "allow", /* all */\r\n    },\r\n  },\r\n}\r\n'],
  ['copilot-cli', '// Mine\n{"theme":"dark","disabledSkills":["x"]}'],
])('%s settings are byte-identical after disabling and re-enabling a skill', (agent, settings) => {
  const { setEnabled, readSettings, getListedNames } = createFixture(agent, settings)
  setEnabled(false)
  expect(getListedNames()).toEqual(['other'])
  setEnabled(true)
  expect(readSettings()).toBe(settings)
})

test.each([
  ['opencode', '{"permission": {"skill": {"no*": "deny"}}}', ['notes', 'other']],
  ['opencode', '{"permission": {"skill": "deny"}}', ['notes']],
  ['opencode', '{"permission": "deny"}', ['notes']],
  ['codex', '[[skills.config]]\nname = "notes"\nenabled = false', ['notes', 'other']],
  ['codex', '[[skills.config]]\npath = "~/.agents/skills/notes/SKILL.md"\nenabled = false\n', ['notes', 'other']],
  ['gemini-cli', '{"skills": {"disabled": ["Notes", "other", "NOTES"]}}', ['notes']],
  ['claude-code', '{"skillOverrides": {"notes": "user-invocable-only"}}', ['notes', 'other']],
])('%s enables a skill that is disabled by %s', (agent, settings, expected) => {
  const { setEnabled, getListedNames } = createFixture(agent, settings)
  setEnabled(true)
  expect(getListedNames()).toEqual(expected)
  setEnabled(false)
  expect(getListedNames()).not.toContain('notes')
})

test.each([
  ['codex', '[skills]\nconfig = []\n', 'unusualLayout'],
  ['gemini-cli', '{"skills": {"disabled": "x"}}', 'unusualLayout'],
  ['gemini-cli', '{"skills": true}', 'unusualLayout'],
  ['claude-code', '{ // Claude Code ignores this whole file\n}', 'unreadable'],
])('%s rejects the unsupported settings %j', (agent, settings, cause) => {
  expect(() => createFixture(agent, settings).setEnabled(false)).toThrow(`agents.switch.${cause}`)
})

test('throws for an agent with no known setting that disables skills', () => {
  expect(() => createFixture('cursor').setEnabled(false)).toThrow('agents.switch.none')
})

test('preserves comments and other settings at any position', async () => {
  const separatorArbitrary = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // note\n', ' /* note */ ', '\n// note\n')
  const names = fc.shuffledSubarray(['a', 'notes', 'b'])
  await fc.assert(
    fc.property(
      names,
      fc.array(separatorArbitrary, { minLength: 24, maxLength: 24 }),
      fc.boolean(),
      fc.boolean(),
      (disabledNames, separators, hasTrailingComma, isEnabled) => {
        const items = disabledNames.flatMap((name, i) => [
          `"${name}"`,
          ...(hasTrailingComma || i < disabledNames.length - 1 ? [','] : []),
        ])
        const tokens = ['{', '"x"', ':', '1', ',', '"disabledSkills"', ':', '[', ...items, ']', '}']
        const text = tokens.map((token, i) => token + separators[i]).join('')
        const editedText = SWITCH_EDITORS['copilot-cli'](text, [
          { name: 'notes', directory: '', on: isEnabled, isDisabledByPattern: false },
        ])
        const expected = isEnabled
          ? disabledNames.filter((name) => name !== 'notes')
          : [...new Set([...disabledNames, 'notes'])]
        expect(parseSettings('.json', editedText)).toEqual({ x: 1, disabledSkills: expected })
        expect(editedText.split(/note\b/).length).toBe(text.split(/note\b/).length)
      },
    ),
    { numRuns: 500 },
  )
})

test.each(Object.keys(SETTINGS_FILES))(
  '%s: a batch of requests produces the same text as applying them sequentially',
  async (agent) => {
    const createRequests = (names, isEnabled) =>
      names.map((name) => ({
        name,
        on: isEnabled,
        directory: path.resolve('/skills', name),
        isDisabledByPattern: false,
      }))
    const names = fc.shuffledSubarray(['a', 'b', 'c', 'd', 'e'], { minLength: 1 })
    const initialText = agent === 'codex' ? '# mine\nmodel = "m"\n' : '{\n  // mine\n  "model": "m"\n}\n'
    const applyEdits = SWITCH_EDITORS[agent]
    await fc.assert(
      fc.property(fc.array(fc.tuple(names, fc.boolean())), (batches) => {
        let text = initialText
        for (const [batchNames, isEnabled] of batches) {
          const expectedText = createRequests(batchNames, isEnabled).reduce(
            (editedText, request) => applyEdits(editedText, [request]),
            text,
          )
          text = applyEdits(text, createRequests(batchNames, isEnabled))
          expect(text).toBe(expectedText)
        }
      }),
    )
  },
)
