import { expect, onTestFinished, test, vi } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import { createChatReply } from '../../../support/chat-app.ts'
import { startModelServer } from '../../../support/model-server.ts'
import { createSkillFixture } from '../../../support/overlap-fixtures.ts'
import { createReviewReply, submitReview } from '../../../support/review.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'
import { snapshotDirectory } from '../../../support/writing.ts'

const DESCRIPTIONS = {
  letters: 'Writes a letter or a report.',
  reports: 'Prepares a quarterly report with a chart.',
  charts: 'Draws a chart for a poster.',
  posters: 'Designs a poster or a letter for printing.',
}
const createConflict = (a, b, request) => ({ a, b, request, reason: 'They differ.' })
const CONFLICTS = [
  createConflict('letters', 'reports', 'Write a report'),
  createConflict('reports', 'charts', 'Draw a chart'),
  createConflict('charts', 'posters', 'Design a poster'),
  createConflict('posters', 'letters', 'Print a letter'),
]

async function createFixture(descriptions: Record<string, string> = DESCRIPTIONS) {
  const environment = createTemporaryEnvironment({})
  for (const [name, description] of Object.entries(descriptions))
    environment.write(createSkillFixture('.claude/skills', name, description, name))
  const app = createTestBackend(environment, { fetch })
  onTestFinished(app.close)
  const { invokeRequest, services, getSkillId, applyRequest } = app
  await invokeRequest('subscribeToOverlaps')
  const overlaps = await services.getOverlapService()
  const createDecision = (request, winner, ...losers) => ({
    request,
    winner: getSkillId(winner),
    losers: losers.map(getSkillId),
  })
  return {
    ...app,
    environment,
    createDecision,
    listCardPairs: async () => (await overlaps.findPairs()).filter(({ evidence }) => evidence !== 'similar'),
    resolveOverlap: async (decision) =>
      applyRequest('previewRewordings', {
        decision,
        rewordings: await invokeRequest('suggestRewordings', { decision }),
      }),
  }
}

test('pasted replies give an opinion on each conflict, and confirm none', async () => {
  const { invokeRequest, listCardPairs, services } = await createFixture()
  await submitReview(invokeRequest, CONFLICTS.slice(0, 3))
  await invokeRequest('enablePasteRelay')
  services.events.on('relayedPromptChanged', (prompt) => {
    if (prompt) void invokeRequest('submitRelayedReply', { promptId: prompt.id, reply: createChatReply(prompt.text) })
  })
  const { opinions, confirmedCount, unconfirmedCount } = await invokeRequest('confirmConflicts')
  expect([opinions.length, confirmedCount, unconfirmedCount]).toEqual([3, 0, 0])
  expect((await listCardPairs()).filter(({ review }) => review?.test)).toEqual([])
})

test('trigger tests confirm only the conflicts that the model mixes up, and a failed call confirms nothing', async () => {
  const { invokeRequest, listCardPairs, services, getSkillId } = await createFixture()
  await submitReview(invokeRequest, CONFLICTS.slice(0, 3))
  const server = await startModelServer(() => ({ status: 401, body: {} }))
  onTestFinished(() => server.close().then(() => {}))
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  expect(await invokeRequest('confirmConflicts')).toMatchObject({ confirmedCount: 0, notMeasuredCount: 3 })

  let reportCallCount = 0
  server.script = ({ request }) => {
    if (request === 'Write a report') return reportCallCount++ === 0 ? 'reports' : 'letters'
    if (/^Draws? a chart|poster/.test(request)) return 'charts'
    return request.includes('quarterly') ? 'reports' : 'letters'
  }
  expect((await invokeRequest('estimateConfirmationCost')).calls).toBeGreaterThan(0)
  expect(await invokeRequest('confirmConflicts')).toEqual({
    confirmedCount: 2,
    unconfirmedCount: 1,
    notMeasuredCount: 0,
  })
  const results = (await listCardPairs()).map(({ evidence, review }) => [review.request, { evidence, ...review.test }])
  expect(Object.fromEntries(results)).toMatchObject({
    'Write a report': { evidence: 'confirmed', outcome: 'split', expectedWinCount: 2, competitorWinCount: 1 },
    'Design a poster': { evidence: 'confirmed', outcome: 'misrouted', expectedSkillId: getSkillId('posters') },
    'Draw a chart': { evidence: 'reviewed', outcome: 'consistent', expectedSkillId: getSkillId('charts') },
  })
  expect((await invokeRequest('estimateConfirmationCost')).calls).toBe(0)
  expect((await services.getSuiteStore()).getCases()).toEqual([])
})

test('several answers form one change with one undo, and the unanswered conflicts keep their cards', async () => {
  const { environment, invokeRequest, listCardPairs, createDecision, services } = await createFixture()
  await submitReview(invokeRequest, CONFLICTS)
  const snapshotBefore = snapshotDirectory(environment.home)
  const decisions = [
    createDecision('Write a report', 'letters', 'reports'),
    createDecision('Draw a chart', 'charts', 'reports'),
  ]
  const { preview } = await invokeRequest('previewBatchResolution', { decisions })
  expect(await invokeRequest('applyChange', { changeId: preview.id })).toEqual({ kind: 'applied' })
  expect(environment.read('.claude/skills/reports/SKILL.md')).toMatch(/use letters instead.*use charts instead/s)
  expect((await listCardPairs()).map(({ review }) => review.request).sort()).toEqual([
    'Design a poster',
    'Print a letter',
  ])

  await invokeRequest('undoChange', { changeId: preview.id })
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
  expect((await services.getSuiteStore()).getCases()).toEqual([])
  expect(await listCardPairs()).toHaveLength(4)

  const circularDecisions = CONFLICTS.map(({ a, b, request }) => createDecision(request, a, b))
  await expect(invokeRequest('previewBatchResolution', { decisions: circularDecisions })).rejects.toThrow(/contradict/)
})

test('each answer of a batch is verified separately', async () => {
  const { invokeRequest, createDecision } = await createFixture()
  const server = await startModelServer(({ tools }) => (tools.length > 0 ? 'letters' : { text: 'Another wording' }))
  onTestFinished(() => server.close().then(() => {}))
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  const decisions = [
    createDecision('Write a report', 'letters', 'reports'),
    createDecision('Design a poster', 'posters', 'charts'),
  ]
  const { preview, resolutionIds } = await invokeRequest('previewBatchResolution', { decisions })
  await invokeRequest('applyChange', { changeId: preview.id })
  const firstRows: unknown[] = []
  for (const changeId of resolutionIds) firstRows.push((await invokeRequest('verifyResolution', { changeId })).rows[0])
  expect(firstRows).toMatchObject([
    { request: 'Write a report', after: { outcome: 'pass' } },
    { request: 'Design a poster', after: { outcome: 'fail' } },
  ])
})

test('answering one conflict of a skill retains its other conflict, and an edit marks it as outdated', async () => {
  const { environment, invokeRequest, listCardPairs, createDecision, resolveOverlap, services, getSkillId } =
    await createFixture()
  await submitReview(invokeRequest, CONFLICTS.slice(0, 2))
  await resolveOverlap(createDecision('Write a report', 'letters', 'reports'))
  expect(await listCardPairs()).toMatchObject([{ review: { request: 'Draw a chart' } }])

  environment.write(createSkillFixture('.claude/skills', 'charts', 'Plots figures.'))
  services.getLibrary().refresh([environment.path('.claude/skills/charts')])
  expect(await listCardPairs()).toEqual([])
  expect(await invokeRequest('getReviewStatus')).toMatchObject({
    unreviewedSkillIds: expect.arrayContaining([getSkillId('charts')]),
    outdatedPairCount: 2,
  })
})

test('a resolved group of near-duplicates has no card', async () => {
  const description =
    'Sends polite reminders to customers about overdue invoices, tracks who has paid and who has not, escalates after thirty days, drafts a final notice when nothing else works, and keeps a log of every message that was sent to each customer, with dates and amounts, for the bookkeeper to read at the end of the month.'
  const { listCardPairs, createDecision, resolveOverlap } = await createFixture({
    chaser: description,
    nudge: description.replace('polite ', ''),
    dunning: description.replace('final ', ''),
  })
  await vi.waitFor(async () => expect(await listCardPairs()).toHaveLength(3), 20_000)
  await resolveOverlap(createDecision('Send reminders', 'chaser', 'nudge', 'dunning'))
  expect(await listCardPairs()).toEqual([])
})

test('history distinguishes the author’s sentence from the same sentence that a resolution wrote', async () => {
  const sentence = 'For requests like "Write a report", use reports instead.'
  const { environment, invokeRequest, createDecision, resolveOverlap } = await createFixture({
    ...DESCRIPTIONS,
    posters: `Writes a report. ${sentence}`,
  })
  await resolveOverlap(createDecision('Write a report', 'reports', 'letters'))
  expect(environment.read('.claude/skills/letters/SKILL.md')).toContain('use reports instead')
  await resolveOverlap(createDecision('Write a report', 'letters', 'reports'))
  expect(environment.read('.claude/skills/letters/SKILL.md')).not.toContain('use reports instead')

  const decision = createDecision('Write a report', 'posters', 'reports')
  const rewordings = await invokeRequest('suggestRewordings', { decision })
  expect(rewordings.filter(({ before, after }) => before !== after)).toEqual([])
  expect(await invokeRequest('predictRewordingEffects', { decision, rewordings })).toMatchObject({
    opposingSentences: [{ name: 'posters', sentence }],
  })
})

test('a running app shows a review that a command stored', async () => {
  const { environment, services } = await createFixture()
  const { prompts } = (await runCli(environment, ['review', '--json', '--print-prompts'])).json()
  environment.write({ 'reply.txt': createReviewReply(prompts[0], CONFLICTS) })
  await runCli(environment, ['review', '--reply', environment.path('reply.txt')])
  const tracker = await services.getOverlapTracker()
  await vi.waitFor(() => expect(tracker.view?.pairs.filter(({ review }) => review)).toHaveLength(4), 20_000)
})
