import { expect, test } from 'vitest'
import { RULES } from '../../shared/checks/rules.ts'
import { en } from '../../shared/messages/en/index.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'
import { FIXTURE_DIRECTORY, openFixtureBackend, readJson } from './fixture.ts'
import { findMessageCalls } from './message-calls.ts'
import { computeSkillKey } from './released.ts'
import { setUpRuleEnvironment } from './rule-environment.ts'
import { findMissing } from './schema-entries.ts'

/** Placeholder names by message id. `catalogues.test.ts` asserts that the Chinese catalog has the same ones. */
const PLACEHOLDERS = new Map<string, string[]>()
for (const [key, text] of Object.entries(en)) {
  const id = key.replace(/_(one|other)$/, '')
  const names = [...text.matchAll(/{{(\w+)}}/g)].map(([, name]) => name)
  PLACEHOLDERS.set(id, [...(PLACEHOLDERS.get(id) ?? []), ...names])
}

test('every released rule id still exists', () => {
  const ruleIds = Object.values(RULES).flatMap((rules) => rules.map(({ id }) => id))
  expect(findMissing(readJson(FIXTURE_DIRECTORY, 'rule-ids.json'), ruleIds)).toEqual([])
})

test('every message that can be a stored title exists, and needs only its released placeholders', () => {
  const problems = Object.entries<string[]>(readJson(FIXTURE_DIRECTORY, 'titles.json')).flatMap(([id, storedNames]) =>
    PLACEHOLDERS.has(id)
      ? findMissing(PLACEHOLDERS.get(id), storedNames).map((name) => `${id} needs {{${name}}}`)
      : [`${id} is missing`],
  )
  expect(problems).toEqual([])
})

test('every call passes the placeholders of its message, which the type checker does not enforce', () => {
  const calls = findMessageCalls(new Set(PLACEHOLDERS.keys()))
  // A lower count means that a renamed callee no longer matches `MESSAGE_CALLEE`.
  expect(calls.length).toBeGreaterThan(1450)
  const problems = calls.flatMap(({ location, ids, valueNames }) =>
    ids.flatMap((id) =>
      findMissing(PLACEHOLDERS.get(id), valueNames).map((name) => `${location}: ${id} needs {{${name}}}`),
    ),
  )
  expect(problems).toEqual([])
})

test.for(Object.entries<any>(readJson(FIXTURE_DIRECTORY, 'dismissals.json')))(
  'a released dismissal of %s still matches its finding',
  async ([rule, { about, skillPaths, tree }]) => {
    const environment = createTemporaryEnvironment()
    const skillKeys = skillPaths.map((skillPath) => computeSkillKey(environment.path(skillPath))).sort()
    const qualifier = about.replace(/~\/(.*)/, (_, file) => environment.path(file))
    setUpRuleEnvironment(environment, tree, [`${rule}:${skillKeys.join()}:${qualifier}`])
    expect(await openFixtureBackend(environment).invokeRequest('listDismissedFindings')).toMatchObject([{ rule }])
  },
)
