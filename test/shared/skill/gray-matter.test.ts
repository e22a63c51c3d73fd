import { expect, test } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { AGENT_IDS } from '../../../shared/agents/catalog.ts'
import { getLoadResult } from '../../../shared/agents/load-result.ts'
import { createFixAllChange } from '../../../shared/checks/fixes.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import { parseGrayMatterYaml } from '../../../shared/skill/gray-matter.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const OPENERS = ['---js', '---JS', '--- js', '---javascript', '\uFEFF---js', '---js\r', '---\tjs', '---coffee']
const createExecutableText = (opener) => `${opener}\n{ name: (globalThis.frontMatterRan = 'ran') }\n---\nBody\n`

test.for(OPENERS)('front matter that opens with %j is not executed when it is read, checked or fixed', (opener) => {
  const { state } = new Library(
    createTemporaryEnvironment({ '.config/opencode/skills/a/SKILL.md': createExecutableText(opener) }).host,
  )
  const names = AGENT_IDS.map((agent) => getLoadResult(agent, state.skills[0])).map(
    (loadResult: any) => loadResult.name,
  )
  expect(names).not.toContain('ran')
  expect(state.findings.map(({ severity }) => severity)).toContain('error')
  createFixAllChange(state)
  expect(globalThis).not.toHaveProperty('frontMatterRan')
})

test.for(OPENERS)('instructions that open with %j are not executed when a field is saved', (opener) => {
  const createSkillText = (description) =>
    `---\nname: a\ndescription: ${description}\n---\n${createExecutableText(opener)}`
  expect(setField(createSkillText('Old'), 'description', 'New')).toBe(createSkillText('New'))
  expect(globalThis).not.toHaveProperty('frontMatterRan')
})

test('a function tag in YAML is rejected', () => {
  expect(() => parseGrayMatterYaml('name: !!js/function "function () {}"')).toThrow('unknown tag')
})
