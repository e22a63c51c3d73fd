import { expect, test } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { createDefaultAgentSetup } from '../../../shared/agents/catalog.ts'
import { isOverBudget, computeListing, applyDraft } from '../../../shared/agents/listing.ts'
import { isSkillMisread } from '../../../shared/agents/misread.ts'
import { formatListing } from '../../../shared/agents/presentation.ts'
import { generateAgentSkills } from '../../conformance/scenarios.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

function openLibrary(agentId, fileTree) {
  const environment = createTemporaryEnvironment(fileTree)
  const project = environment.path('project')
  const { agents, skills } = new Library(environment.host, { alsoAgents: [agentId], projects: [project] }).state
  return { environment, project, skills, agent: agents.find(({ id }) => id === agentId)! }
}

test('each excluded skill has a reason', () => {
  const { agent, skills, project, environment } = openLibrary('claude-code', {
    '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Mine'),
    'project/.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'The project’s'),
    '.claude/skills/off/SKILL.md': createSkillMarkdown('off', 'A'),
    '.claude/skills/manual/SKILL.md': '---\ndescription: A\ndisable-model-invocation: true\n---\n',
    '.claude/skills/group/deep/SKILL.md': createSkillMarkdown('deep', 'A'),
    '.claude/skills/lower/skill.md': createSkillMarkdown('lower', 'A'),
    '.agents/skills/elsewhere/SKILL.md': createSkillMarkdown('elsewhere', 'A'),
    '.claude/settings.json': '{"skillOverrides": {"off": "off"}}',
  })
  const { entries, omitted } = computeListing(agent, skills, { project })
  expect(entries).toMatchObject([{ name: 'notes', description: 'Mine' }])
  expect(omitted.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject([
    { name: 'deep', reason: 'out-of-reach', problem: 'too-deep' },
    { name: 'lower', reason: 'cannot-load', loadResult: { cause: 'wrong-file-name' } },
    { name: 'manual', reason: 'manual-only' },
    { name: 'notes', reason: 'shadowed', by: entries[0].skillId },
    { name: 'off', reason: 'switched-off', by: environment.path('.claude/settings.json') },
  ])
})

test('Gemini excludes the skills of an untrusted project', () => {
  const { environment, project } = openLibrary('gemini-cli', {
    'project/.gemini/skills/a/SKILL.md': createSkillMarkdown('a', 'A'),
  })
  environment.write({ '.gemini/trustedFolders.json': JSON.stringify({ [project]: 'DO_NOT_TRUST' }) })
  const { listings } = new Library(environment.host, { projects: [project] }).state
  expect(listings.at(-1)?.omitted).toMatchObject([{ name: 'a', reason: 'untrusted-project' }])
})

test("the listing text length matches the budget's used count and is within the limit", () => {
  const settings = {
    '.claude/settings.json': '{"disableBundledSkills": true, "skillOverrides": {"plugin-authoring": "off"}}',
  }
  const { agent, skills } = openLibrary('claude-code', { ...generateAgentSkills('claude-code', 30), ...settings })
  const listing = computeListing(agent, skills, { contextTokens: 200_000 })
  expect(listing.budget).toMatchObject({
    limit: 8_000,
    builtIn: 0,
    required: 30 * 409,
    used: formatListing(listing).length + 1,
  })
  expect(listing.budget.used).toBeLessThanOrEqual(8_001)
  expect([isOverBudget(listing), isOverBudget(computeListing(agent, skills))]).toEqual([true, false])
})

test('a directory can be listed as if installed, with a draft replacing its original', () => {
  const { skills } = openLibrary('codex', { '.codex/skills/group/a/SKILL.md': createSkillMarkdown('a', 'Old') })
  const skillsWithDraft = applyDraft(skills, skills[0].id, createSkillMarkdown('a', 'New <b>'))
  const renderListing = (id, listedSkills) =>
    formatListing(computeListing(createDefaultAgentSetup(id), listedSkills, { assumeInstalled: true }))
  expect(renderListing('claude-code', skills)).toMatch(/^- a: Old\n/)
  expect(renderListing('claude-code', skillsWithDraft)).toMatch(/^- a: New &lt;b&gt;\n/)
  expect(renderListing('gemini-cli', skillsWithDraft)).toContain(
    '<name>a</name>\n    <description>New <b></description>',
  )
})

test('Qwen Code truncates descriptions to their first line when its listing is too long', () => {
  const createSkillTree = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [
        `.qwen/skills/s${i}/SKILL.md`,
        createSkillMarkdown(`s${i}`, `First.\n${'x'.repeat(500)}`),
      ]),
    )
  const getFirstEntry = ({ agent, skills }) => computeListing(agent, skills).entries[0]
  expect(getFirstEntry(openLibrary('qwen-code', createSkillTree(2))).shown).toBe('full')
  expect(getFirstEntry(openLibrary('qwen-code', createSkillTree(20)))).toMatchObject({
    shown: 'shortened',
    shownDescription: 'First.',
  })
})

test.each([
  ['an empty file', '', true],
  ['a garbled description', Buffer.from(createSkillMarkdown('menu', 'Café menus.'), 'latin1'), true],
  ['garbled instructions alone', Buffer.from(createSkillMarkdown('menu', 'Menus.', 'Café.'), 'latin1'), false],
])('whether %s counts as misread', (_label, content, expected) => {
  const { skills } = openLibrary('claude-code', { '.claude/skills/menu/SKILL.md': content })
  expect(isSkillMisread('claude-code', skills[0])).toBe(expected)
})
