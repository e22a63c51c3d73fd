import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import {
  DEFAULT_DESCRIPTION,
  installForAgent,
  createNameCase,
  createBodyCase,
  formatCaseSkill,
} from '../../../shared/checks/cases/case.ts'
import { snapshotDirectory } from '../../../support/writing.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

test.each([0, 1])('a disabled skill stays disabled when fix %i renames it or its directory', async (fixIndex) => {
  const settings = { 'settings.json': '{"skills":{"disabled":["menus"]}}' }
  const { services, invokeRequest, close } = createTestBackend(
    createTemporaryEnvironment(installForAgent('.gemini', { ...createNameCase('menus', 'meals'), ...settings })),
  )
  onTestFinished(close)
  const previews = await invokeRequest('previewFixes', { findingKey: services.getLibrary().state.findings[0].key })
  expect(await invokeRequest('applyChange', { changeId: previews[fixIndex].id })).toEqual({ kind: 'applied' })
  expect(services.getLibrary().state.findings).toEqual([])
  expect(services.getLibrary().state.listings[0].omitted).toMatchObject([{ reason: 'switched-off' }])
})

const createCodexDisableConfig = (environment, ...directories) =>
  directories
    .map(
      (directory) =>
        `[[skills.config]]\npath = ${JSON.stringify(environment.path(`${directory}/SKILL.md`))}\nenabled = false\n`,
    )
    .join('\n')

function createFixture(environment) {
  const app = createTestBackend(environment)
  onTestFinished(app.close)
  return app
}

test('Fix all keeps every moved skill disabled, and emits skillMoved for each', async () => {
  const environment = createTemporaryEnvironment(
    installForAgent('.agents', {
      ...createNameCase('meals', 'meals/meals'),
      ...createNameCase('trips', 'trips/trips'),
    }),
  )
  const config = createCodexDisableConfig(environment, '.agents/skills/meals/meals', '.agents/skills/trips/trips')
  environment.write({ '.codex/config.toml': config, '.claude/skills': { link: '.agents/skills' } })
  const { services, applyRequest, getSkillId, events } = createFixture(environment)
  const previousId = getSkillId('meals')
  const undo = await applyRequest('previewFixAll', {})
  const codexListing = services.getLibrary().state.listings.find(({ agent }) => agent === 'codex')
  expect(codexListing.omitted.map(({ reason }) => reason)).toEqual(['switched-off', 'switched-off'])
  expect(events).toContainEqual({ name: 'skillMoved', payload: { from: previousId, to: getSkillId('meals') } })
  expect(getSkillId('meals')).not.toBe(previousId)
  await undo()
  expect(environment.read('.codex/config.toml')).toBe(config)
})

const getFindingKey = (services, rule) =>
  services.getLibrary().state.findings.find((finding) => finding.rule === rule).key

test('Fix all skips dismissed findings and tips, even on a skill that it fixes', async () => {
  const description = `${DEFAULT_DESCRIPTION} Also: shopping.`
  const body = 'Run `./scripts/plan.sh`, and then `python scripts/list.py`.\n'
  const pythonScript = '#!/usr/bin/env python3\r\nprint(1)\r\n'
  const environment = createTemporaryEnvironment({
    '.gemini/skills/meals/SKILL.md': `Here is your skill!\n${formatCaseSkill({ description, body })}`,
    '.gemini/skills/meals/scripts/plan.sh': '#!/bin/sh\necho plan\n',
    '.gemini/skills/meals/scripts/list.py': pythonScript,
  })
  const { services, invokeRequest, applyRequest } = createFixture(environment)
  await invokeRequest('setFindingsDismissed', {
    keys: [getFindingKey(services, 'script-not-executable')],
    dismissed: true,
  })
  await applyRequest('previewFixAll', {})
  expect(environment.read('.gemini/skills/meals/SKILL.md')).toMatch(/^---/)
  expect(environment.read('.gemini/skills/meals/scripts/list.py')).toBe(pythonScript)
  expect(await invokeRequest('listDismissedFindings')).toMatchObject([{ rule: 'script-not-executable' }])
})

test('a dismissal follows a rename, and a new skill with the old name does not inherit it', async () => {
  const tree = installForAgent('.claude', createBodyCase('Read [the list](references/list.md).'))
  const environment = createTemporaryEnvironment(tree)
  const { services, invokeRequest, applyRequest, getSkillId } = createFixture(environment)
  await invokeRequest('setFindingsDismissed', {
    keys: [getFindingKey(services, 'link-to-missing-file')],
    dismissed: true,
  })
  await applyRequest('previewSkillRename', { skillId: getSkillId('meals'), name: 'menus' })
  environment.write(tree)
  services.getLibrary().refresh([])
  const dismissedFindings = await invokeRequest('listDismissedFindings')
  expect(dismissedFindings).toMatchObject([{ skillIds: [getSkillId('menus')] }])
  await invokeRequest('setFindingsDismissed', { keys: [dismissedFindings[0].key], dismissed: false })
  expect(await invokeRequest('listDismissedFindings')).toEqual([])
})

test.for<[string, (directory: string) => void]>([
  ['folder-empty', (directory) => fs.readdirSync(directory).forEach((file) => fs.rmSync(`${directory}/${file}`))],
  ['file-missing', (directory) => fs.rmSync(`${directory}/SKILL.md`)],
  ['file-empty', (directory) => fs.truncateSync(`${directory}/SKILL.md`)],
])('the first fix for %s restores the skill from history', async ([rule, removeContent]) => {
  const environment = createTemporaryEnvironment(
    installForAgent('.claude', createBodyCase('See list.txt.', { 'list.txt': 'Rice' })),
  )
  const directory = environment.path('.claude/skills/meals')
  const originalSnapshot = snapshotDirectory(directory)
  const { services, invokeRequest, getSkillId } = createFixture(environment)
  const skillId = getSkillId('meals')
  await invokeRequest('listVersions', { skillId })
  removeContent(directory)
  services.getLibrary().refresh([directory])
  await invokeRequest('listVersions', { skillId })
  const [finding] = (await invokeRequest('getSkillOverview', { skillId })).findings
  expect(finding).toMatchObject({ rule, fix: 'choice', advice: { id: 'finding.restore.advice' } })
  const [firstFix] = await invokeRequest('previewFixes', { findingKey: finding.key })
  await invokeRequest('applyChange', { changeId: firstFix.id })
  expect(snapshotDirectory(directory)).toEqual(originalSnapshot)
})
