import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createSkillDraft, publishSkillDraft } from '../../../support/authoring.ts'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { answerAndJudge, CHECKS, createMinutesMarkdown, HARMFUL_BODY } from '../../../support/evaluation.ts'
import { HELPFUL_BODY, isJudgeCall, PROMPT, SKILL_DIRECTORY } from '../../../support/evaluation.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'

const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const CASE = { prompt: PROMPT, files: [{ name: 'notes.txt', text: `API_KEY=${API_KEY}` }], checks: CHECKS }

async function createFixture() {
  const backend = await createBackendWithModel({ minutes: 'Writes minutes.' }, answerAndJudge)
  const skillId = backend.getSkillId('minutes')
  const invoke = (name, input = {}) => backend.invokeRequest(name, { skillId, ...input })
  await invoke('saveOutputCases', { cases: [CASE] })
  async function saveBody(body) {
    backend.environment.write({ [`${SKILL_DIRECTORY}/SKILL.md`]: createMinutesMarkdown(body) })
    backend.services.getLibrary().refresh([backend.environment.path(SKILL_DIRECTORY)])
    return (await invoke('listVersions')).currentId
  }
  return { ...backend, skillId, invoke, saveBody }
}

test('an unsaved draft is compared with a version, and its result then belongs to the saved edit', async () => {
  const { invoke, invokeRequest, saveBody, server, skillId } = await createFixture()
  const baselineVersionId = await saveBody(HELPFUL_BODY)
  const [base, text] = [HELPFUL_BODY, HARMFUL_BODY].map(createMinutesMarkdown)
  const draft = { key: skillId, file: 'SKILL.md', skillName: 'minutes', base }
  await invokeRequest('saveDraft', { ...draft, text })
  await invoke('runOutputTests', { baselineVersionId })
  expect(await invoke('getOutputTests')).toMatchObject({ isDraft: true, result: { summary: { verdict: 'worse' } } })
  expect(JSON.stringify(server.received)).not.toContain(API_KEY)

  await invokeRequest('saveDraft', { ...draft, text: base })
  const versionId = await saveBody(HARMFUL_BODY)
  expect(await invoke('listVersionOutputResults')).toMatchObject([
    { versionId: baselineVersionId, summary: { passRate: 1 } },
    { versionId, summary: { passRate: 0 }, change: { verdict: 'worse', sinceVersionId: baselineVersionId } },
  ])
})

test('a reference answer reaches only the judge, and an overruled grade outlasts the regrading', async () => {
  const { invoke, server } = await createFixture()
  await invoke('runOutputTests')
  const { cases, result } = await invoke('getOutputTests')
  const address = { caseId: cases[0].id, time: result.time }
  await invoke('overrideOutputGrade', { ...address, side: 'candidate', runIndex: 0, check: CHECKS[1], passed: true })
  await expect(invoke('saveOutputCases', { cases: [CASE] })).rejects.toThrow('evaluation.case.duplicate')
  await invoke('saveOutputCases', { cases: [{ ...CASE, reference: 'MODEL ANSWER' }], replacedCaseId: address.caseId })
  expect((await invoke('getOutputTests')).result.hasPendingRuns).toBe(true)
  server.calls.length = 0
  await invoke('runOutputTests')
  expect(server.calls.map((call) => isJudgeCall(call) && call.request.includes('MODEL ANSWER'))).toEqual(
    Array(6).fill(true),
  )
  expect((await invoke('getOutputTests')).result.summary.passRate).toBeCloseTo(2 / 3)
})

test('the model drafts cases, which are not saved until the user adds them', async () => {
  const { invoke, environment, saveBody, server } = await createFixture()
  environment.write({ [`${SKILL_DIRECTORY}/references/style.md`]: HELPFUL_BODY })
  await saveBody('Follow references/style.md.')
  expect(await invoke('draftOutputCases')).toMatchObject([{ checks: CHECKS }])
  expect(server.calls.at(-1).request).toContain(HELPFUL_BODY)
  expect((await invoke('getOutputTests')).cases).toHaveLength(1)
})

test('saved cases follow a rename, and a backup restores them without their secrets', async () => {
  const { applyRequest, invokeRequest, getSkillId, skillId, environment } = await createFixture()
  await applyRequest('previewSkillRename', { skillId, name: 'recap' })
  expect((await invokeRequest('getOutputTests', { skillId: getSkillId('recap') })).cases).toMatchObject([CASE])

  const [target, file] = [createTemporaryEnvironment(), path.join(environment.base, 'all.skillbackup')]
  await runCli(environment, ['backup', file])
  await runCli(target, ['restore-backup', file])
  const [restoredFile] = fs.globSync('tests/output/*/cases.json', { cwd: target.host.dataDir })
  const restoredText = fs.readFileSync(path.join(target.host.dataDir, restoredFile), 'utf8')
  expect(JSON.parse(restoredText)).toMatchObject({ version: 1, cases: [{ prompt: PROMPT, checks: CHECKS }] })
  expect(restoredText).not.toContain(API_KEY)
})

test('a draft is tested before publication, and the skill keeps its cases and results', async () => {
  const backend = await createBackendWithModel({ minutes: 'Writes minutes.' }, answerAndJudge)
  const { invokeRequest, getSkillId, environment, openBackend } = backend
  const draft = createSkillDraft({ instructions: HELPFUL_BODY })
  await invokeRequest('saveSkillDraft', { draft })
  await invokeRequest('saveOutputCases', { skillId: draft.id, cases: [CASE] })
  await invokeRequest('runOutputTests', { skillId: draft.id })
  expect(fs.readdirSync(environment.path('.claude/skills'))).toEqual(['minutes'])
  const expectedView = { cases: [CASE], result: { isStale: false, summary: { verdict: 'better' } } }
  expect(await invokeRequest('getOutputTests', { skillId: draft.id })).toMatchObject(expectedView)

  await publishSkillDraft(backend, draft, ['claude-code'])
  const skillId = getSkillId('refund-replies')
  expect(await invokeRequest('getOutputTests', { skillId })).toMatchObject(expectedView)
  await openBackend().invokeRequest('listSkillDrafts', {})
  expect(fs.readdirSync(path.join(environment.host.dataDir, 'tests/output'))).toEqual([skillId])
})
