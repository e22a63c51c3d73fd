import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

function createFixture(csvText = '') {
  const environment = createTemporaryEnvironment({
    '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Writes minutes.'),
    'tests.csv': csvText,
  })
  const { invokeRequest, getSkillId, close } = createTestBackend(environment, {
    pickFiles: async () => [environment.path('tests.csv')],
  })
  onTestFinished(close)
  const skillId = getSkillId('notes')
  const listKinds = async () => (await invokeRequest('getTestsView', { skillId })).cases.map(({ kind }) => kind)
  return { invokeRequest, skillId, listKinds }
}

test('counts added, existing and changed test cases', async () => {
  const { invokeRequest, skillId } = createFixture()
  const pasteText = (text, kind = 'trigger') => invokeRequest('pasteCases', { skillId, text, kind })
  expect(await pasteText('a\nb\nc\na')).toMatchObject({ count: 3, existingCount: 0, changedCount: 0 })
  expect(await pasteText('a\nb\nc')).toMatchObject({ count: 0, existingCount: 3, changedCount: 0 })
  expect(await pasteText('a\nd', 'avoid')).toMatchObject({ count: 1, existingCount: 0, changedCount: 1 })
  const cases = [{ query: ' b ', kind: 'trigger' }]
  expect(await invokeRequest('addCases', { skillId, cases })).toEqual({ count: 0, existingCount: 1, changedCount: 0 })
})

test('imports nothing until the question about a column is answered', async () => {
  const { invokeRequest, skillId, listKinds } = createFixture('Request,Type\nTake minutes,A\nSing,B')
  expect(await invokeRequest('importCases', { skillId })).toMatchObject({ question: { column: 'Type' } })
  expect(await listKinds()).toEqual([])
  const answer = { column: 'Type', kind: 'values', use: ['A'], avoid: ['B'] }
  expect(await invokeRequest('answerImportQuestion', { answer })).toMatchObject({ count: 2 })
  expect(await listKinds()).toEqual(['trigger', 'avoid'])
})

test('rejects a query that is listed with conflicting expectations', async () => {
  const { invokeRequest, skillId, listKinds } = createFixture('Request,Expected\nSing,yes\nSing,no')
  await expect(invokeRequest('importCases', { skillId })).rejects.toThrow(/importConflict|listed both/)
  expect(await listKinds()).toEqual([])
})
