import { expect, onTestFinished, test } from 'vitest'
import { Library } from '../../../../electron/library/library.ts'
import { generateAgentSkills } from '../../../conformance/scenarios.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const toLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')
const createReply = (model, fields = {}, usage = {}) => ({ version: '2.1.358', message: { model, usage }, ...fields })
const createTranscript = (...records) => ({ '.claude/projects/work/a.jsonl': toLines(...records) })
const HAIKU_REPLY = createReply('claude-haiku-4-5-20251001')

function getListing(agent, files) {
  const environment = createTemporaryEnvironment({ ...generateAgentSkills(agent, 20), ...files })
  return new Library(environment.host, { alsoAgents: [agent] }).state.listings.find(
    (listing) => listing.agent === agent,
  )
}

test.each([
  ['no record', {}, 1_000_000],
  [
    'the latest reply',
    createTranscript(createReply('claude-opus-5-6'), HAIKU_REPLY, createReply('<synthetic>')),
    200_000,
  ],
  ['a subagent', createTranscript(createReply('claude-haiku-4-5', { isSidechain: true })), 1_000_000],
  ['a script', createTranscript(createReply('claude-haiku-4-5', { entrypoint: 'sdk-cli' })), 1_000_000],
  ['a request over 200k', createTranscript(createReply('claude-opus-4-6', {}, { input_tokens: 300_000 })), 1_000_000],
  [
    'an alias of the recorded model',
    { ...createTranscript(HAIKU_REPLY), '.claude/settings.json': '{"model":"haiku"}' },
    200_000,
  ],
  [
    'another configured model',
    { ...createTranscript(HAIKU_REPLY), '.claude/settings.json': '{"model":"opus"}' },
    1_000_000,
  ],
  ['a corrupt transcript', { '.claude/projects/work/a.jsonl': '{"version": \0' }, 1_000_000],
])("Claude Code's context size, given %s", (_, files, contextTokens) => {
  expect(getListing('claude-code', files).budget.contextTokens).toBe(contextTokens)
})

test("Codex's context size follows the model of its latest session", () => {
  const createTurn = (model) => toLines({ type: 'turn_context', payload: { model } })
  const files = { '.codex/sessions/2027/01/02/a.jsonl': createTurn('gpt-5.5') + createTurn('gpt-6.2-sol') }
  expect(getListing('codex', files).budget.contextTokens).toBe(500_000)
})

test.each([
  ['no record', {}, 'name-only'],
  ['the state file', { '.claude.json': '{"firstStartVersion":"2.1.9","lastReleaseNotesSeen":"2.1.361"}' }, 'shortened'],
  ['a transcript', createTranscript({ version: '2.2.0' }), 'shortened'],
  ['a downgrade', { '.claude.json': '{"firstStartVersion":"2.1.361"}', ...createTranscript(HAIKU_REPLY) }, 'name-only'],
])("Claude Code's budget rule follows its version, given %s", (_, files, shown) => {
  const listing = getListing('claude-code', { ...files, '.claude/settings.json': '{"model":"claude-haiku-4-5"}' })
  expect(listing.entries.at(-1).shown).toBe(shown)
})

test('the selected model applies to every view after a restart, and undo restores the settings and the pins', async () => {
  const settings = '{ "model": "opus" }'
  const environment = createTemporaryEnvironment({
    ...generateAgentSkills('claude-code', 20),
    '.claude/settings.json': settings,
  })
  const scope = { agentId: 'claude-code' }
  const firstBackend = createTestBackend(environment)
  await firstBackend.invokeRequest('selectAgentModel', { ...scope, modelId: 'claude-haiku-4-5' })
  await firstBackend.close()

  const { invokeRequest, getSkillId, services, close } = createTestBackend(environment)
  onTestFinished(close)
  const skillId = getSkillId('s019')
  const getState = async () => ({
    status: (await invokeRequest('getSkillOverview', { skillId })).agentStatuses[0].state,
    hasFinding: services.getLibrary().state.findings.some(({ rule }) => rule === 'listing-full'),
    isPinned: (await invokeRequest('listFitSkills', scope)).at(-1).isPinned,
  })
  const initialState = { status: 'name-only', hasFinding: true, isPinned: false }
  expect(await getState()).toEqual(initialState)

  const changeId = (await invokeRequest('previewFit', { ...scope, pinnedIds: [skillId] })).preview.id
  await invokeRequest('applyChange', { changeId })
  expect(await getState()).toEqual({ status: 'full', hasFinding: false, isPinned: true })
  await invokeRequest('undoChange', { changeId })
  expect(await getState()).toEqual(initialState)
  expect(environment.read('.claude/settings.json')).toBe(settings)
})
