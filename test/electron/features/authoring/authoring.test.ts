import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { createDraftReply, createSkillDraft, publishSkillDraft } from '../../../support/authoring.ts'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { generateKey } from '../../../support/secrets.ts'
import { claudeTranscript, getTimestampDaysAgo } from '../../../support/transcripts.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'

const SKILL_DIRECTORY = '.claude/skills/refund-replies'
const API_KEY = `ghp_${generateKey('draft', 36)}`

async function createFixture(script, fields = {}) {
  const backend = await createBackendWithModel({ poems: 'Writes poems. Use when asked for a rhyme.' }, script)
  const draft = createSkillDraft(fields)
  await backend.invokeRequest('saveSkillDraft', { draft })
  return { ...backend, draft, id: draft.id }
}

function openBackend(environment) {
  const backend = createTestBackend(environment)
  onTestFinished(backend.close)
  return backend
}

test('a draft reaches no agent until it is published with its tests, and undo restores it', async () => {
  const backend = await createFixture(({ request }) => ({ text: createDraftReply(request) }))
  const { invokeRequest, environment, id, services } = backend
  const generatedDraft = await invokeRequest('generateSkillDraft', { id })
  expect(await backend.openBackend().invokeRequest('getSkillDraft', { id })).toEqual(generatedDraft)
  const { id: sourceId } = await invokeRequest('openSkillDraftSource', { id })
  const { additions, costs } = await invokeRequest('assessInstall', {
    sourceId,
    picks: [{ index: 0 }],
    agents: ['claude-code'],
  })
  expect(additions).toMatchObject([{ name: 'refund-replies', dangers: [], findings: [] }])
  expect(costs[0].amount).toBeGreaterThan(100)
  expect(fs.readdirSync(environment.path('.claude/skills'))).toEqual(['poems'])

  const undo = await publishSkillDraft(backend, generatedDraft, ['claude-code'])
  expect(environment.read(`${SKILL_DIRECTORY}/references/source.md`)).toBe(backend.draft.instructions)
  expect(environment.read(`${SKILL_DIRECTORY}/references/limits.md`)).toBe('Refund within 30 days.\n')
  expect((await services.getSuiteStore()).getCases().map(({ kind }) => kind)).toEqual(['trigger', 'trigger', 'avoid'])
  expect(await invokeRequest('listSkillDrafts')).toEqual([])

  await undo()
  expect(fs.existsSync(environment.path(SKILL_DIRECTORY))).toBe(false)
  expect(await invokeRequest('getSkillDraft', { id })).toEqual(generatedDraft)
})

test('a failed, partial or misdirected reply leaves the draft unchanged', async () => {
  const { invokeRequest, server, draft, id } = await createFixture(() => null)
  for (const [createReply, errorId] of [
    [() => ({ status: 400, body: { error: { message: 'No' } } }), 'model.'],
    [(request) => ({ text: createDraftReply(request), finish: 'length' }), 'trial.cutOff'],
    [(request) => ({ text: createDraftReply(request).slice(0, -40) }), 'authoring.model.noDraft'],
    [(request) => ({ text: createDraftReply(request, { steps: [] }) }), 'invalidReply {"field":"steps"}'],
    [(request) => ({ text: createDraftReply(request, { purpose: 'x'.repeat(1100) }) }), 'invalidReply'],
    [() => ({ text: 'Sorry.' }), 'authoring.model.noDraft'],
  ] as any) {
    server.script = ({ request }) => createReply(request)
    await expect(invokeRequest('generateSkillDraft', { id })).rejects.toThrow(errorId)
    expect(await invokeRequest('getSkillDraft', { id })).toEqual(draft)
  }
})

test('a key is masked in the prompt, blocks publishing, and can be removed', async () => {
  const backend = await createFixture(() => null, { instructions: `Thank them.\nSign in with ${API_KEY}.\n` })
  const { invokeRequest, id } = backend
  await invokeRequest('saveSkillDraft', { draft: { ...backend.draft, title: '', purpose: '' } })
  expect((await invokeRequest('listSkillDrafts'))[0].label).toMatch(/ghp_•+\.$/)
  const { text } = await invokeRequest('getSkillDraftPrompt', { id })
  expect(text).not.toContain(API_KEY)
  const maskedReply = createDraftReply(text, { steps: ['Use ghp_••••••'] })
  await expect(invokeRequest('submitSkillDraftReply', { id, reply: maskedReply })).rejects.toThrow('secret.maskInReply')
  const draft = await invokeRequest('submitSkillDraftReply', { id, reply: `Here:\n${createDraftReply(text)}` })
  expect(await invokeRequest('saveSkillDraft', { draft })).toEqual({ secretCount: 1 })
  await expect(publishSkillDraft(backend, draft, ['claude-code'])).rejects.toThrow('add.dangerous')
  await publishSkillDraft(backend, await invokeRequest('removeSkillDraftSecrets', { id }), ['claude-code'])
  expect(backend.environment.read(`${SKILL_DIRECTORY}/references/source.md`)).toBe(
    'Thank them.\nSign in with <removed>.\n',
  )
})

test('a backup carries drafts, with keys masked unless it has a password', async () => {
  const [source, target] = [createTemporaryEnvironment({ '.claude': { folder: true } }), createTemporaryEnvironment()]
  const draft = createSkillDraft({ instructions: `Sign in with ${API_KEY}.` })
  await openBackend(source).invokeRequest('saveSkillDraft', { draft })
  const file = source.path('all.skillbackup')
  expect(await runCli(source, ['backup', file])).toMatchObject({ status: 0 })
  expect(await runCli(target, ['restore-backup', file])).toMatchObject({ status: 0 })
  expect(await openBackend(target).invokeRequest('getSkillDraft', { id: draft.id })).toEqual({
    ...draft,
    instructions: expect.stringMatching(/^Sign in with ghp_•+\.$/),
  })
})

test('adding a prompt leads to a draft, and a mistyped address is still an error', async () => {
  const { invokeRequest } = openBackend(createTemporaryEnvironment())
  const openText = (text) => invokeRequest('openSource', { from: { kind: 'text', text } })
  const text = '# Editor\nYou are a careful editor.'
  expect(await openText(text)).toEqual({ draftSource: { title: 'Editor', text, omissions: [] } })
  await expect(openText('githubcom')).rejects.toThrow('add.notUnderstood')
})

test('a past conversation becomes a source, only with consent', async () => {
  const transcript =
    claudeTranscript.formatPrompt(getTimestampDaysAgo(1, 1), 'Answer this refund email') +
    claudeTranscript.formatReply(getTimestampDaysAgo(1, 2), 'Dear Ann')
  const { invokeRequest } = openBackend(createTemporaryEnvironment({ '.claude/projects/work/a.jsonl': transcript }))
  await expect(invokeRequest('listDraftConversations')).rejects.toThrow('conversations.notAllowed')
  await invokeRequest('setConversationConsent', { isGranted: true })
  const [{ id: conversationId }] = await invokeRequest('listDraftConversations')
  const { text } = await invokeRequest('readDraftConversation', { conversationId })
  expect(text).toContain('## User\n\nAnswer this refund email\n\n## AI\n\nDear Ann')
})
