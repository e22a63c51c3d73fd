import { expect, test } from 'vitest'
import { findCopiedText } from '../../../../shared/improvement/copied-text.ts'
import { applyRewrite } from '../../../../shared/improvement/rewrite.ts'
import { PASTED_MODEL } from '../../../../shared/trigger-tests/providers.ts'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { answerAndJudge, CHECKS, createEvalsFixture, HARMFUL_BODY, HELPFUL_BODY } from '../../../support/evaluation.ts'
import { isJudgeCall, SKILL_DIRECTORY, USELESS_BODY } from '../../../support/evaluation.ts'

const isRewriteCall = ({ system }) => system.startsWith('You improve')

async function createFixture(prompts = ['First meeting', 'Second meeting']) {
  const state: any = { rewritePrompts: [], override: () => undefined }
  const backend = await createBackendWithModel({}, (call) => {
    if (!isRewriteCall(call)) return state.override(call) ?? answerAndJudge(call)
    state.rewritePrompts.push(call.request)
    return { text: JSON.stringify({ edits: [{ find: '', replace: state.addition }] }) }
  })
  const { environment, services, invokeRequest, getSkillId } = backend
  environment.write(
    createEvalsFixture(
      USELESS_BODY,
      prompts.map((prompt, id) => ({ id, prompt, expectations: CHECKS })),
    ),
  )
  services.getLibrary().refresh([])
  const skillId = getSkillId('minutes')
  const readSkill = () => environment.read(`${SKILL_DIRECTORY}/SKILL.md`)
  const readState = async () => [readSkill(), await invokeRequest('getOutputTests', { skillId })]
  await expect(invokeRequest('improveInstructions', { skillId })).rejects.toThrow('improvement.noResults')
  await invokeRequest('runOutputTests', { skillId })
  const initialState = await readState()

  /** Also asserts that the attempt itself changed neither the skill nor its results. */
  async function improveInstructions(addition, override: any = () => undefined) {
    Object.assign(state, { addition, override })
    const outcome = await invokeRequest('improveInstructions', { skillId })
    expect(await readState()).toEqual(initialState)
    return outcome
  }
  return { ...backend, state, readSkill, improveInstructions }
}

test('a rewrite that also helps a held-out case is offered', async () => {
  const { improveInstructions, invokeRequest, readSkill, state } = await createFixture()
  const { conclusion, evidence, preview } = await improveInstructions(HELPFUL_BODY)
  expect(conclusion).toMatchObject({ id: 'improvement.better', values: { rate: 100, baselineRate: 50 } })
  expect(evidence).toMatchObject({ id: 'improvement.unseen', values: { count: 1 } })
  expect(state.rewritePrompts[0]).toContain('First meeting')
  expect(state.rewritePrompts[0]).not.toContain('Second meeting')
  await invokeRequest('applyChange', { changeId: preview.id })
  expect(readSkill()).toContain(`${USELESS_BODY}\n\n${HELPFUL_BODY}\n`)
})

test('a harmful, useless, copied, overfitted or unmeasured rewrite is not offered', async () => {
  const { improveInstructions } = await createFixture()
  const failHeldOutCase = (call) =>
    !isJudgeCall(call) && call.request.includes('Second') ? { text: 'On Friday.' } : undefined
  const failJudge = (call) => (isJudgeCall(call) ? { text: 'No idea.' } : undefined)
  for (const [expectedId, addition, override] of [
    ['improvement.worse', HARMFUL_BODY],
    ['improvement.tooClose', 'Be brief.'],
    ['improvement.copied', `${HELPFUL_BODY}\n- names the OWNER`],
    ['improvement.seenOnly', HELPFUL_BODY, failHeldOutCase],
    ['improvement.notMeasured', HELPFUL_BODY, failJudge],
  ]) {
    const { conclusion, preview } = await improveInstructions(addition, override)
    expect([conclusion.id, preview]).toEqual([expectedId, undefined])
  }
})

test('a gain on the only case says that no case was held out', async () => {
  const { improveInstructions } = await createFixture(['First meeting'])
  expect((await improveInstructions(HELPFUL_BODY)).evidence.id).toBe('improvement.noUnseen')
})

test('an expected value, a reference answer or a passage of one counts as copied', () => {
  const createCase = (checks, reference?): any => ({
    checks,
    testCase: { prompt: '', reference },
    candidate: [],
    baseline: [],
  })
  const cases = [
    createCase(
      ['The answer contains "Summary"', 'The answer contains "4,217"'],
      '本季度华东地区的销售额比去年同期增长了两成，主要来自新客户。',
    ),
    createCase(['The answer contains "Summary"']),
  ]
  expect(findCopiedText('The total is 4,217.', '', cases)).toBe('4,217')
  expect(findCopiedText('例如：华东地区的销售额比去年同期增长了两成', '', cases)).toBeDefined()
  expect(findCopiedText('Start with a Summary heading.', '', cases)).toBeUndefined()
})

test('an edit must match exactly one passage', () => {
  const applyEdit = (find) =>
    applyRewrite('one\r\ntwo\r\ntwo\r\n', JSON.stringify({ edits: [{ find, replace: 'a\nb' }] }))
  expect(applyEdit('one\ntwo').body).toBe('a\r\nb\r\ntwo\r\n')
  for (const find of ['two', 'three']) expect(() => applyEdit(find)).toThrow('improvement.badEdit')
})

test('copy and paste is refused, because its answers support no verdict', async () => {
  const { services, getSkillId } = await createFixture(['First meeting'])
  const service = await services.getImprovementService()
  const skill = services.getLibrary().getSkill(getSkillId('minutes') as string)
  const model: any = { choice: PASTED_MODEL }
  expect(() => service.estimateCost(skill, model)).toThrow('improvement.pasted')
  expect(() => service.improveInstructions(skill, model)).toThrow('improvement.pasted')
})
