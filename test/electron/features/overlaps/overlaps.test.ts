import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Matcher } from '../../../../electron/matching/matcher.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { startModelServer } from '../../../support/model-server.ts'
import {
  NOTES_DESCRIPTION,
  createOverlapFixture,
  createSkillFixture,
  SUMMARIZER_DESCRIPTION,
} from '../../../support/overlap-fixtures.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { snapshotDirectory } from '../../../support/writing.ts'

const SUMMARIZER_FILE = '.claude/skills/summarizer/SKILL.md'
const PLUGIN_SKILLS_DIRECTORY = '.claude/plugins/cache/shop/kit/skills'

function createEnvironmentWithPlugin(tree) {
  const environment = createTemporaryEnvironment({
    ...tree,
    '.claude/settings.json': '{"enabledPlugins":{"kit@shop":true}}',
  })
  const plugins = { 'kit@shop': [{ scope: 'user', installPath: environment.path('.claude/plugins/cache/shop/kit') }] }
  environment.write({ '.claude/plugins/installed_plugins.json': JSON.stringify({ version: 2, plugins }) })
  return environment
}

/** Resolves once the tracker's current pass has finished and emitted all of its events. */
const waitUntilIdle = (services) =>
  vi.waitFor(async () => expect((await services.getOverlapTracker())['isRefreshing']).toBe(false), 10_000)

async function createFixture(environment, build?) {
  const app = createTestBackend(environment, { fetch }, build)
  onTestFinished(app.close)
  const { invokeRequest, getSkillId, services, applyRequest } = app
  await invokeRequest('subscribeToOverlaps')
  const tracker = await services.getOverlapTracker()
  const getView = () => tracker.view
  const decision = {
    request: 'Summarize a call',
    winner: getSkillId('meeting-notes'),
    losers: [getSkillId('summarizer')],
  }
  return {
    ...app,
    getView,
    decision,
    waitForPairCounts: (pairCount, acceptedCount = 0) =>
      vi.waitFor(
        () => expect([getView()?.pairs.length, getView()?.accepted.length]).toEqual([pairCount, acceptedCount]),
        10_000,
      ),
    resolveOverlap: async () =>
      applyRequest('previewRewordings', {
        decision,
        rewordings: await invokeRequest('suggestRewordings', { decision }),
      }),
    saveFile(file, text) {
      environment.write({ [file]: text })
      services.getLibrary().refresh([environment.path(file)])
    },
    getSkillIdByPath: (directory) =>
      services.getLibrary().state.skills.find(({ path }) => path === environment.path(directory))?.id,
    async connectModel(script) {
      const server = await startModelServer(script)
      onTestFinished(() => server.close().then(() => {}))
      await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
      return server
    },
  }
}

test('resolving an overlap changes only the descriptions and adds test cases, and one undo reverts both', async () => {
  const crlfText = `---\r\n# mine\r\nname: summarizer\r\ndescription: ${SUMMARIZER_DESCRIPTION}\r\nversion: 1.10\r\n---\r\nBody\r\n`
  const environment = createTemporaryEnvironment({ ...createOverlapFixture(), [SUMMARIZER_FILE]: crlfText })
  const snapshotBefore = snapshotDirectory(environment.home)
  const { invokeRequest, services, waitForPairCounts, resolveOverlap, decision } = await createFixture(environment)
  await waitForPairCounts(1)
  const rewordings = await invokeRequest('suggestRewordings', { decision })
  expect(await invokeRequest('predictRewordingEffects', { decision, rewordings })).toMatchObject({
    warnings: [],
    agents: ['claude-code'],
  })

  const undo = await resolveOverlap()
  await waitUntilIdle(services)
  await waitForPairCounts(1)
  expect(environment.read(SUMMARIZER_FILE)).toBe(crlfText.replace(SUMMARIZER_DESCRIPTION, rewordings[0].after))
  expect((await services.getSuiteStore()).getCases().map(({ kind, query }) => `${kind} ${query}`)).toEqual([
    'trigger Summarize a call',
    'other Summarize a call',
  ])
  await undo()
  await waitForPairCounts(1)
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
  expect((await services.getSuiteStore()).getCases()).toEqual([])
})

test('rejects a description that is too long, empty or concurrently modified, and writes nothing', async () => {
  const environment = createTemporaryEnvironment(createOverlapFixture())
  const { invokeRequest, decision, saveFile } = await createFixture(environment)
  const previewRewording = (after) =>
    invokeRequest('previewRewordings', {
      decision,
      rewordings: [{ skillId: decision.losers[0], before: SUMMARIZER_DESCRIPTION, after }],
    })
  await expect(previewRewording('x'.repeat(1030))).rejects.toThrow('settle.tooLong {"count":6}')
  await expect(previewRewording(' ')).rejects.toThrow('settle.emptyDescription')
  saveFile(SUMMARIZER_FILE, createSkillMarkdown('summarizer', 'Theirs.'))
  await expect(previewRewording('Mine.')).rejects.toThrow('settle.changedMeanwhile')
})

test('a plugin’s skill is never edited: the user’s skill is reworded to match the query instead', async () => {
  const environment = createEnvironmentWithPlugin({
    ...createSkillFixture(PLUGIN_SKILLS_DIRECTORY, 'summarizer', SUMMARIZER_DESCRIPTION),
    ...createSkillFixture('.claude/skills', 'meeting-notes', NOTES_DESCRIPTION),
  })
  const { invokeRequest, decision } = await createFixture(environment)
  const [firstRewording, ...otherRewordings] = await invokeRequest('suggestRewordings', { decision })
  expect([firstRewording.skillId, otherRewordings]).toEqual([decision.winner, []])
  expect(firstRewording.after).toContain(
    'Use this skill rather than kit:summarizer for requests like "Summarize a call".',
  )
  const forcedRewordings = [{ skillId: decision.losers[0], before: SUMMARIZER_DESCRIPTION, after: 'Mine.' }]
  expect((await invokeRequest('previewRewordings', { decision, rewordings: forcedRewordings })).blockingError.id).toBe(
    'write.managed',
  )
})

test('reports an agent whose listing contains no descriptions', async () => {
  const { invokeRequest, decision } = await createFixture(
    createTemporaryEnvironment({
      ...createOverlapFixture('.agents/skills'),
      '.codex/config.toml': '',
      '.gemini/settings.json': '{}',
    }),
  )
  const { skills } = await invokeRequest('predictRewordingEffects', {
    decision,
    rewordings: await invokeRequest('suggestRewordings', { decision }),
  })
  expect(skills[0].unaffectedAgents).toEqual(['codex'])
})

test('an accepted overlap survives a restart and a body edit, but not a description edit', async () => {
  const environment = createTemporaryEnvironment(createOverlapFixture())
  const firstApp = await createFixture(environment)
  await firstApp.invokeRequest('setOverlapAccepted', {
    skillIds: [firstApp.decision.winner, ...firstApp.decision.losers],
    isAccepted: true,
  })
  await firstApp.waitForPairCounts(0, 1)
  await firstApp.close()
  environment.write({ [SUMMARIZER_FILE]: createSkillMarkdown('summarizer', SUMMARIZER_DESCRIPTION, 'Other steps.') })
  const { waitForPairCounts, saveFile } = await createFixture(environment)
  await waitForPairCounts(0, 1)
  saveFile(SUMMARIZER_FILE, createSkillMarkdown('summarizer', SUMMARIZER_DESCRIPTION.replace('short', 'brief')))
  await waitForPairCounts(1)
})

test('disabling one skill affects only the agents that list both', async () => {
  const environment = createTemporaryEnvironment({
    ...createOverlapFixture(),
    '.gemini/skills/summarizer': { link: '.claude/skills/summarizer' },
  })
  const { invokeRequest, waitForPairCounts, decision } = await createFixture(environment)
  const { preview, effects } = await invokeRequest('previewSkillDisable', {
    skillId: decision.losers[0],
    competitorIds: [decision.winner],
  })
  expect(effects.map(({ text }) => text.values.agents)).toEqual([['Claude Code'], ['Gemini CLI']])
  await invokeRequest('applyChange', { changeId: preview.id })
  await waitForPairCounts(0)
  expect(JSON.parse(environment.read('.claude/settings.json'))).toEqual({ skillOverrides: { summarizer: 'off' } })
  expect(fs.existsSync(environment.path('.gemini/settings.json'))).toBe(false)
})

test('keeping one copy creates a symlink for an agent that had only the other', async () => {
  const environment = createTemporaryEnvironment({
    ...createSkillFixture('.claude/skills', 'notes', NOTES_DESCRIPTION),
    ...createSkillFixture('.agents/skills', 'notes', NOTES_DESCRIPTION),
    '.codex/config.toml': '',
  })
  const snapshotBefore = snapshotDirectory(environment.home)
  const { invokeRequest, getSkillIdByPath, services } = await createFixture(environment)
  const { preview, effects } = await invokeRequest('previewDuplicateRemoval', {
    keep: getSkillIdByPath('.agents/skills/notes'),
    remove: getSkillIdByPath('.claude/skills/notes'),
  })
  expect(effects.map(({ text }) => text.id)).toEqual(['settle.keep.trashes', 'settle.keep.linked'])
  expect(await invokeRequest('applyChange', { changeId: preview.id })).toEqual({ kind: 'applied' })
  expect(fs.realpathSync(environment.path('.claude/skills/notes'))).toBe(environment.path('.agents/skills/notes'))
  expect(services.getLibrary().state.listings.map(({ entries }) => entries.length)).toEqual([1, 1])
  await invokeRequest('undoChange', { changeId: preview.id })
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
})

test('reports an agent that would lose the skill, and a plugin’s copy cannot be removed', async () => {
  const environment = createEnvironmentWithPlugin({
    ...createSkillFixture(PLUGIN_SKILLS_DIRECTORY, 'notes', NOTES_DESCRIPTION),
    ...createSkillFixture('.gemini/skills', 'notes', NOTES_DESCRIPTION, 'Other steps.'),
  })
  const { invokeRequest, getSkillIdByPath } = await createFixture(environment)
  const [managedSkillId, userSkillId] = [
    getSkillIdByPath(`${PLUGIN_SKILLS_DIRECTORY}/notes`),
    getSkillIdByPath('.gemini/skills/notes'),
  ]
  const { effects } = await invokeRequest('previewDuplicateRemoval', { keep: managedSkillId, remove: userSkillId })
  expect(effects.filter(({ isWarning }) => isWarning).map(({ text }) => text)).toEqual([
    { id: 'settle.keep.loses', values: { agents: ['Gemini CLI'] } },
    { id: 'settle.keep.differ' },
  ])
  expect(
    (await invokeRequest('previewDuplicateRemoval', { keep: userSkillId, remove: managedSkillId })).preview,
  ).toBeUndefined()
})

test('reports the overlaps that a draft introduces and those that it resolves', async () => {
  const { invokeRequest, getSkillId } = await createFixture(createTemporaryEnvironment(createOverlapFixture()))
  const getOverlapTrends = (name, description) =>
    invokeRequest('getOverlapTrends', { skillId: getSkillId(name), name, description })
  expect(await getOverlapTrends('trip-planner', NOTES_DESCRIPTION)).toContainEqual({
    skillId: getSkillId('meeting-notes'),
    trend: 'new',
  })
  expect(
    await getOverlapTrends('summarizer', `${SUMMARIZER_DESCRIPTION} For calls, use meeting-notes instead.`),
  ).toEqual([{ skillId: getSkillId('meeting-notes'), trend: 'clear' }])
})

test('each agent’s selection is based on its listing, with the reason for a miss', async () => {
  const { invokeRequest } = await createFixture(
    createTemporaryEnvironment({
      ...createOverlapFixture('.agents/skills'),
      '.codex/config.toml': '',
      '.gemini/settings.json': '{}',
      ...createSkillFixture('.claude/skills', 'chess', 'Teaches openings.'),
    }),
  )
  const { picks, meetsThreshold } = await invokeRequest('estimateRequest', { request: '推荐一个晚饭菜谱' })
  expect(meetsThreshold).toBe(true)
  expect(picks.map(({ agents, pick, explanation }) => [agents.join(), pick?.name, explanation?.id]).sort()).toEqual([
    ['claude-code', undefined, 'try.why.absent'],
    ['codex', undefined, 'try.why.name-only'],
    ['gemini-cli', 'recipe-ideas', undefined],
  ])
})

test('a model’s draft supplies only the intent, without the request’s details', async () => {
  const { invokeRequest, decision, connectModel } = await createFixture(
    createTemporaryEnvironment(createOverlapFixture()),
  )
  decision.request = 'Summarize what jane said on our call'
  const server = await connectModel(() => ({ text: 'Here:\n<intent>condense a conversation with jane</intent>' }))
  expect((await invokeRequest('generateRewordings', { decision })).map(({ after }) => after)).toEqual([
    `${SUMMARIZER_DESCRIPTION} For requests like "Condense a conversation", use meeting-notes instead.`,
    `${NOTES_DESCRIPTION} Use it for requests like "Condense a conversation".`,
  ])
  server.script = () => ({ text: 'I would rather not.' })
  await expect(invokeRequest('generateRewordings', { decision })).rejects.toThrow('settle.noDraft')
})

test('a pair that the model still confuses stays on the map as confirmed, and a failed call gives no score', async () => {
  const { invokeRequest, decision, connectModel, waitForPairCounts, getView } = await createFixture(
    createTemporaryEnvironment(createOverlapFixture()),
  )
  const server = await connectModel(() => ({ status: 401, body: { error: { message: 'Bad key' } } }))
  const { id: changeId } = await invokeRequest('previewRewordings', {
    decision,
    rewordings: await invokeRequest('suggestRewordings', { decision }),
  })
  await invokeRequest('applyChange', { changeId })
  const { rows } = await invokeRequest('verifyResolution', { changeId })
  expect(new Set(rows.flatMap(({ before, after }) => [before.outcome, after.outcome]))).toEqual(
    new Set(['not-measured']),
  )

  server.script = ({ tools }) => (tools.length > 0 ? 'summarizer' : null)
  expect((await invokeRequest('verifyResolution', { changeId })).rows[0].after.outcome).toBe('fail')
  await vi.waitFor(() => expect(getView().pairs[0].confirmed).toBeDefined(), 10_000)
  await waitForPairCounts(1)
  expect(getView().pairs[0].confirmed).toMatchObject({
    query: 'Summarize a call',
    expectedWinCount: 0,
    competitorWinCount: 2,
  })
})

test.each([
  ['undoChange', (changeId) => ({ changeId })],
  ['cancelJob', () => ({ id: 'overlap-verification' })],
  ['disconnectModel', () => ({})],
])('%s stops a verification, which then makes no further call', async (requestName, createInput) => {
  const { invokeRequest, decision, connectModel } = await createFixture(
    createTemporaryEnvironment(createOverlapFixture()),
  )
  const rewordings = await invokeRequest('suggestRewordings', { decision })
  const { id: changeId } = await invokeRequest('previewRewordings', { decision, rewordings })
  await invokeRequest('applyChange', { changeId })
  const server = await connectModel(() =>
    invokeRequest(requestName, createInput(changeId)).then(() => new Promise(() => {})),
  )
  const { rows } = await invokeRequest('verifyResolution', { changeId })
  expect(rows[0].after).toMatchObject({ outcome: 'not-measured', cause: { id: 'trial.cancelled' } })
  expect(server.calls).toHaveLength(1)
})

test('an agent’s own copy counts as the best match, and a skill missing from its listing has a reason', async () => {
  const environment = createTemporaryEnvironment({
    ...createOverlapFixture(),
    ...createSkillFixture('.gemini/skills', 'meeting-notes', NOTES_DESCRIPTION),
  })
  const { invokeRequest, getSkillId } = await createFixture(environment)
  const { picks, matches } = await invokeRequest('estimateRequest', { request: 'Write up the minutes of the meeting' })
  expect(picks.map(({ pick, explanation }) => [pick.name, explanation])).toEqual([
    ['meeting-notes', undefined],
    ['meeting-notes', undefined],
  ])
  expect(matches.filter(({ name }) => name === 'meeting-notes')).toHaveLength(1)
  const getOmissionReason = (agent) =>
    invokeRequest('getOmissionReason', { skillId: getSkillId('summarizer'), agents: [agent] })
  expect([await getOmissionReason('claude-code'), (await getOmissionReason('gemini-cli')).id]).toEqual([
    null,
    'try.notInstalled',
  ])
})

test('a skill can be disabled in an agent with no disable setting, with a warning in the preview', async () => {
  const environment = createTemporaryEnvironment(createOverlapFixture('.roo/skills'))
  const snapshotBefore = snapshotDirectory(environment.home)
  const { invokeRequest, waitForPairCounts, decision } = await createFixture(environment)
  await waitForPairCounts(1)
  const { preview, effects } = await invokeRequest('previewSkillDisable', {
    skillId: decision.losers[0],
    competitorIds: [decision.winner],
  })
  expect(effects.map(({ text }) => text.id)).toEqual(['settle.off.meets', 'sharing.caution.parks'])
  await invokeRequest('applyChange', { changeId: preview.id })
  await waitForPairCounts(0)
  await invokeRequest('undoChange', { changeId: preview.id })
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
})

test('after a restart, the matcher is not called until a description, a copy or the build changes', async () => {
  const environment = createTemporaryEnvironment({
    ...createOverlapFixture(),
    '.claude/skills/twin/SKILL.md': createSkillMarkdown('twin', 'Plans meals.'),
    '.claude/skills/copy/SKILL.md': createSkillMarkdown('copy', 'Plans meals.'),
  })
  const explainOverlap = ({ invokeRequest, decision }) =>
    invokeRequest('explainOverlapGroup', { skillIds: [decision.winner, ...decision.losers] })
  const firstApp = await createFixture(environment, 'one')
  await firstApp.waitForPairCounts(2)
  const explanation = await explainOverlap(firstApp)
  await firstApp.close()

  const matcherSpies = [vi.spyOn(Matcher.prototype, 'findOverlaps'), vi.spyOn(Matcher.prototype, 'explainOverlap')]
  onTestFinished(() => matcherSpies.forEach((spy) => spy.mockRestore()))
  const restartedApp = await createFixture(environment, 'one')
  await restartedApp.waitForPairCounts(2)
  expect([restartedApp.getView(), await explainOverlap(restartedApp)]).toEqual([firstApp.getView(), explanation])
  const countOverlapEvents = () => restartedApp.events.filter(({ name }) => name === 'overlapsChanged').length
  await vi.waitFor(() => expect(countOverlapEvents()).toBe(1))
  await waitUntilIdle(restartedApp.services)
  const overlapsSpy = vi.spyOn(await restartedApp.services.getOverlapService(), 'findOverlaps')
  restartedApp.saveFile(
    SUMMARIZER_FILE,
    createSkillMarkdown('summarizer', SUMMARIZER_DESCRIPTION, 'Other instructions.'),
  )
  await vi.waitFor(() => expect(overlapsSpy).toHaveBeenCalled(), 10_000)
  await waitUntilIdle(restartedApp.services)
  expect(countOverlapEvents()).toBe(1)
  for (const spy of matcherSpies) expect(spy).not.toHaveBeenCalled()

  expect(restartedApp.getView().pairs[0].kind).toBe('copies')
  restartedApp.saveFile(
    '.claude/skills/copy/SKILL.md',
    createSkillMarkdown('copy', 'Plans meals.', 'Other instructions.'),
  )
  await vi.waitFor(() => expect(restartedApp.getView().pairs[0].kind).toBe('same-job'))
  restartedApp.saveFile('.claude/skills/copy/SKILL.md', createSkillMarkdown('copy', 'Fixes bicycles.'))
  await restartedApp.waitForPairCounts(1)
  await restartedApp.close()

  matcherSpies[0].mockClear()
  await (await createFixture(environment, 'two')).waitForPairCounts(1)
  expect(matcherSpies[0]).toHaveBeenCalledOnce()
})

test.each([
  ['echo one', []],
  ['echo two', ['settle.keep.differ']],
])('keeping a copy whose script is “%s” produces the warnings %j', async (script, warnings) => {
  const environment = createTemporaryEnvironment({
    ...createSkillFixture('.claude/skills', 'notes', NOTES_DESCRIPTION),
    ...createSkillFixture('.claude/skills', 'copy', NOTES_DESCRIPTION),
    '.claude/skills/notes/run.sh': 'echo one',
    '.claude/skills/copy/run.sh': script,
  })
  const { invokeRequest, getSkillId } = await createFixture(environment)
  const { effects } = await invokeRequest('previewDuplicateRemoval', {
    keep: getSkillId('notes'),
    remove: getSkillId('copy'),
  })
  expect(effects.filter(({ isWarning }) => isWarning).map(({ text }) => text.id)).toEqual(warnings)
})

test('the renderer receives a summary with the top overlaps and the newest pair, and requests the map separately', async () => {
  const environment = createTemporaryEnvironment(createOverlapFixture())
  const { invokeRequest, events, getSkillId, saveFile, waitForPairCounts } = await createFixture(environment)
  const getLatestSummary = () => events.findLast(({ name }) => name === 'overlapsChanged').payload
  await waitForPairCounts(1)
  expect(getLatestSummary()).toMatchObject({ count: 0, newestPair: undefined })
  for (const name of ['bikes', 'cycles'])
    saveFile(`.claude/skills/${name}/SKILL.md`, createSkillMarkdown(name, 'Fixes flat tyres.', name))
  await waitForPairCounts(2)
  expect([getLatestSummary().newestPair.a, getLatestSummary().newestPair.b]).toContain(getSkillId('bikes'))
  expect(await invokeRequest('getOverlapGroups', { skillId: getSkillId('bikes') })).toMatchObject({ count: 1 })
  expect((await invokeRequest('getOverlapMap')).clusters.map(({ skillIds }) => skillIds.length)).toEqual([2, 2])
  expect((await invokeRequest('getOverlapMap', { agent: 'codex' })).pairs).toEqual([])
})
