import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { computeDirectoryId } from '../../../../electron/library/directory-id.ts'
import { judgeCure } from '../../../../shared/diagnosis/cure-outcome.ts'
import { createTestBackend } from '../../../support/backend.ts'
import {
  createDiagnosisFixture,
  createSkillFile,
  DESCRIPTIONS,
  formatClaudeConversation,
  SCENARIOS,
} from '../../../support/diagnosis.ts'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { createPluginFiles } from '../../../support/claude-plugin.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const { query: PLANT_QUERY } = SCENARIOS.none

async function createBackend(tree) {
  const environment = createTemporaryEnvironment(tree)
  const exportPath = `${environment.base}/tests.json`
  const backend = createTestBackend(environment)
  onTestFinished(backend.close)
  const { invokeRequest, getSkillId } = backend
  await invokeRequest('setConversationConsent', { isGranted: true })
  /** Uses the record of `text` if there is one. */
  async function createQuery(skill, text, agentId = 'claude-code') {
    const { requests } = await invokeRequest('listRecentRequests')
    return {
      skillId: getSkillId(skill),
      agentId,
      text,
      requestId: requests.find((request) => request.text === text)?.id,
    }
  }
  const diagnose = async (skill, text, agentId?) =>
    invokeRequest('diagnoseRequest', await createQuery(skill, text, agentId))
  async function cureAndJudge(query) {
    const before = await invokeRequest('diagnoseRequest', query)
    expect(await invokeRequest('applyChange', { changeId: before.previews[0].id })).toEqual({ kind: 'applied' })
    return [before.cure, judgeCure(before, await invokeRequest('diagnoseRequest', { ...query, cureCount: 1 }))]
  }
  return { ...backend, environment, exportPath, createQuery, diagnose, cureAndJudge }
}

test.for([
  [{ other: 'Other.' }, undefined, { cause: 'not-installed', evidence: 'record', cure: 'retry' }],
  [{ 'plant-care': '' }, undefined, { cause: 'description-hidden', evidence: 'record', cure: 'fit' }],
  [{ 'plant-care': 'Explains house…' }, undefined, { cause: 'description-hidden', evidence: 'record' }],
  [{ 'plant-care': DESCRIPTIONS['plant-care'] }, 'plant-care', { cause: 'none', evidence: 'record' }],
  [{ 'plant-care': DESCRIPTIONS['plant-care'], run: 'Runs.' }, 'run', { cause: 'outranked', rival: { name: 'run' } }],
  [{ 'plant-care': 'Old.', run: 'Runs.' }, 'run', { cause: 'none', notes: [{ id: 'diagnosis.record.different' }] }],
] as any[])('the recorded listing %j and used skill %s decide', async ([listing, used, expected]) => {
  const { diagnose } = await createBackend({
    ...createSkillFile('.claude', 'plant-care'),
    '.claude/projects/work/a.jsonl': formatClaudeConversation(PLANT_QUERY, listing, { used }),
  })
  expect(await diagnose('plant-care', PLANT_QUERY)).toMatchObject(expected)
})

test('each cure is checked in turn, also when it moves the skill, and History dates it', async () => {
  const { createQuery, cureAndJudge, diagnose } = await createBackend({
    '.claude/skills/plant-care.md': createSkillMarkdown('plant-care', DESCRIPTIONS['plant-care']).replace(
      '---\n#',
      'disable-model-invocation: true\n---\n#',
    ),
    '.claude/projects/work/a.jsonl': formatClaudeConversation(PLANT_QUERY, { other: 'Other.' }),
  })
  const query = await createQuery('plant-care', PLANT_QUERY)
  expect(await cureAndJudge(query)).toEqual(['fix', 'nextCause'])
  expect(await cureAndJudge(query)).toEqual(['allow-automatic-use', 'checked'])
  expect((await diagnose('plant-care', PLANT_QUERY)).notes).toMatchObject([{ id: 'diagnosis.changedSince' }])
})

test('another agent’s copy stands for the agent’s own', async () => {
  const { invokeRequest, services } = await createBackend({
    ...createSkillFile('.claude', 'plant-care'),
    ...createSkillFile('.codex', 'plant-care'),
  })
  for (const { id: skillId } of services.getLibrary().state.skills) {
    const diagnosis = await invokeRequest('diagnoseRequest', { skillId, agentId: 'claude-code', text: PLANT_QUERY })
    expect(diagnosis.cause).toBe('none')
  }
})

test('no rewording is offered for a description that the model cannot see', async () => {
  const { diagnose, invokeRequest, getSkillId } = await createBackend(createDiagnosisFixture())
  expect(await diagnose('sql-helper', 'Bake a cake', 'codex')).toMatchObject({ cure: 'show-descriptions' })
  const reason = await invokeRequest('getOmissionReason', { skillId: getSkillId('sql-helper'), agents: ['codex'] })
  expect(reason.id).toBe('try.why.name-only')
})

test('Improve refuses a description that the budget hides, although a shorter one would fit', async () => {
  const { environment, openBackend } = await createBackendWithModel(
    { tax: 'Answers tax questions. '.repeat(40) },
    () => null,
  )
  environment.write({
    '.claude/settings.json': JSON.stringify({
      disableBundledSkills: true,
      env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '600' },
    }),
    // This version drops a description instead of truncating it.
    '.claude/projects/work/a.jsonl': '{"version":"2.1.100"}\n',
  })
  const { invokeRequest, getSkillId } = openBackend()
  const request = { kind: 'improve', skillId: getSkillId('tax'), form: 'agent:claude-code' }
  await expect(invokeRequest('estimateJobCost', request)).rejects.toThrow('improve.notShown')
})

test('the user writes the wording if the request has only private words', async () => {
  const { diagnose } = await createBackend(createSkillFile('.claude', 'house-style'))
  expect(await diagnose('house-style', 'Draft a birthday greeting for Margaret')).toMatchObject({
    cure: 'write-wording',
    previews: [],
  })
})

test('a permission rule that blocks a listed skill is the cause, and is cured', async () => {
  const { createQuery, cureAndJudge } = await createBackend({
    ...createSkillFile('.claude', 'plant-care'),
    '.claude/settings.json': JSON.stringify({ permissions: { deny: ['Skill(plant-care)'] } }),
  })
  expect(await cureAndJudge(await createQuery('plant-care', PLANT_QUERY))).toEqual(['enable', 'checked'])
})

test('a request from a conversation stays out of exports, after an edit too', async () => {
  const { createQuery, cureAndJudge, invokeRequest, services, exportPath } =
    await createBackend(createDiagnosisFixture())
  const query = await createQuery('meeting-notes', SCENARIOS.outranked.query)
  expect(await cureAndJudge(query)).toEqual(['reword', 'untested'])
  const { skillId } = query
  const [{ id: replacing }] = (await services.getSuiteStore()).getCases(skillId)
  await invokeRequest('addCases', { skillId, replacing, cases: [{ query: 'Edited secret', kind: 'trigger' }] })
  await invokeRequest('keepRequestAsTest', { skillId, text: 'Pasted', isPrivate: false })
  expect(await (await services.getCaseExchangeService()).exportCases(exportPath, 'json')).toMatchObject({
    privateCount: 2,
  })
  expect(JSON.parse(fs.readFileSync(exportPath, 'utf8'))).toMatchObject([{ query: 'Pasted' }])
})

test('a pasted reply can pass or fail, and one for another prompt is rejected', async () => {
  const { createQuery, invokeRequest } = await createBackend(createDiagnosisFixture())
  const query = await createQuery('plant-care', PLANT_QUERY)
  const { id, text } = await invokeRequest('createCureCheckPrompt', query)
  function submitReply(first, others, promptId = id, paraphrase = {}) {
    const paraphrases = [{ request: 'Is my fern thirsty?', skill: first, ...paraphrase }]
    const skills = text.match(/^\d\. "/gm).map((_, index) => (index === 0 ? first : others))
    return invokeRequest('submitCureCheckReply', {
      ...query,
      reply: JSON.stringify({ prompt_id: promptId, skills, paraphrases }),
    })
  }
  expect((await submitReply('plant-care', null)).outcome).toBe('pass')
  expect((await submitReply('summarizer', null)).outcome).toBe('fail')
  expect((await submitReply('plant-care', 'plant-care')).outcome).toBe('overreach')
  await expect(submitReply('plant-care', null, 'p00000000')).rejects.toThrow('diagnosis.check.otherPrompt')
  expect((await submitReply('plant-care', null, id, { skill: null })).outcome).toBe('partly')
  await expect(submitReply('plant-care', null, id, { request: PLANT_QUERY })).rejects.toThrow('paste.incomplete')
  await expect(submitReply(1, null)).rejects.toThrow('paste.incomplete')
})

test('a pasted reply becomes the result of a kept test, unless it fails the control requests', async () => {
  const { createQuery, invokeRequest, services } = await createBackend(createDiagnosisFixture())
  const query = await createQuery('plant-care', PLANT_QUERY)
  await invokeRequest('keepRequestAsTest', { skillId: query.skillId, text: PLANT_QUERY, isPrivate: true })
  const { id, text } = await invokeRequest('createCureCheckPrompt', query)
  async function submitAndReadResult(first, others) {
    const skills = text.match(/^\d\. "/gm).map((_, index) => (index === 0 ? first : others))
    const reply = JSON.stringify({
      prompt_id: id,
      skills,
      paraphrases: [{ request: 'Is my fern thirsty?', skill: first }],
    })
    await invokeRequest('submitCureCheckReply', { ...query, reply })
    return (await invokeRequest('getTestsView', { skillId: query.skillId })).cases[0].result
  }
  expect(await submitAndReadResult('plant-care', 'plant-care')).toMatchObject({ isEstimate: true })
  expect(await submitAndReadResult('summarizer', null)).toMatchObject({ outcome: 'fail', stale: undefined })
  expect((await services.getTestResultStore()).getConfirmedPairs()).toEqual([])
  expect(await submitAndReadResult('plant-care', null)).toMatchObject({ outcome: 'pass', model: 'chat app' })
})

test('the overlap dialog cannot save a rewording that no model receives', async () => {
  const { invokeRequest, getSkillId } = await createBackend({
    ...createSkillFile('.claude', 'summarizer'),
    ...createSkillFile('.claude', 'meeting-notes'),
    '.claude/settings.json': JSON.stringify({ skillOverrides: { summarizer: 'name-only' } }),
  })
  const decision = {
    request: 'Summarize a call',
    winner: getSkillId('meeting-notes'),
    losers: [getSkillId('summarizer')],
  }
  const rewordings = await invokeRequest('suggestRewordings', { decision })
  expect((await invokeRequest('predictRewordingEffects', { decision, rewordings })).isHidden).toBe(false)
  const hiddenInput = { decision, rewordings: rewordings.filter(({ skillId }) => skillId !== decision.winner) }
  expect((await invokeRequest('predictRewordingEffects', hiddenInput)).isHidden).toBe(true)
  await expect(invokeRequest('previewRewordings', hiddenInput)).rejects.toThrow('diagnosis.rewordingUnseen')
})

test('a plugin is enabled in the file that disables it', async () => {
  const { environment, invokeRequest, services, createQuery, cureAndJudge } = await createBackend({
    '.claude': { folder: true },
  })
  const disablingSettings = { enabledPlugins: { 'kit@shop': false } }
  environment.write(createPluginFiles(environment, [{ skills: ['skills/meal-plan'] }], disablingSettings))
  services.getLibrary().refresh([])
  const scope = { agentId: 'claude-code' }
  expect(await invokeRequest('listUnscannedPlugins', scope)).toEqual([
    { key: 'kit@shop', name: 'kit', skillNames: ['meal-plan'] },
  ])
  const preview = await invokeRequest('previewEnablePlugin', { ...scope, key: 'kit@shop' })
  await invokeRequest('applyChange', { changeId: preview.id })
  expect(await invokeRequest('listUnscannedPlugins', scope)).toEqual([])

  environment.write({ 'work/.claude/settings.json': JSON.stringify(disablingSettings) })
  services.getLibrary().setScope({ projects: [environment.path('work')] })
  const projectId = computeDirectoryId('project', environment.path('work'))
  expect(await cureAndJudge({ ...(await createQuery('meal-plan', 'Plan my meals')), projectId })).toEqual([
    'enable-plugin',
    'checked',
  ])
  expect(JSON.parse(environment.read('work/.claude/settings.json'))).toEqual({ enabledPlugins: { 'kit@shop': true } })
})
