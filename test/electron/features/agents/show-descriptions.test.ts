import { expect, test } from 'vitest'
import { createShowDescriptionsChange } from '../../../../electron/features/agents/show-descriptions.ts'
import { Library } from '../../../../electron/library/library.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const SETTING_LINE = 'omit_skill_descriptions = false'

function applyShowDescriptions(config) {
  const environment = createTemporaryEnvironment({ '.codex/config.toml': config })
  const [codex] = new Library(environment.host).state.agents
  const [step]: any = createShowDescriptionsChange(codex).steps
  environment.write({ '.codex/config.toml': step.bytes })
  expect(new Library(environment.host).state.listings[0].namesOnly).toBe(false)
  return environment.read('.codex/config.toml')
}

test.for([
  ['', `[features]\n${SETTING_LINE}\n`],
  ['# mine\r\nmodel = "m"', `# mine\r\nmodel = "m"\r\n\r\n[features]\r\n${SETTING_LINE}\r\n`],
  ['[features] # x\nother = true\n[tui]\na = 1\n', `[features] # x\n${SETTING_LINE}\nother = true\n[tui]\na = 1\n`],
  ['[features]\nomit_skill_descriptions = true # why\n', `[features]\n${SETTING_LINE} # why\n`],
  ['features.other = true\n', `features.${SETTING_LINE}\nfeatures.other = true\n`],
  ['note = """\n[features]\n"""\n', `note = """\n[features]\n"""\n\n[features]\n${SETTING_LINE}\n`],
])('changes only omit_skill_descriptions in %j', ([config, expected]) => {
  expect(applyShowDescriptions(config)).toBe(expected)
})

test('rejects a file that it cannot parse or extend', () => {
  expect(() => applyShowDescriptions('model = ')).toThrow('agents.switch.unreadable')
  expect(() => applyShowDescriptions('features = true\n')).toThrow('agents.switch.unusualLayout')
})
