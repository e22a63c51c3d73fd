import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createVerdictMessage, listRuns } from '../../shared/evaluation/report.ts'
import { createTestBackend } from '../support/backend.ts'
import { createSkillMarkdown, createTestEnvironment } from '../support/environment.ts'

const SKILL_DIRECTORY = '.claude/skills/bakery-replies'
const INSTRUCTIONS = 'You answer customers of Alder Bakery in one sentence. The bakery opens at 7:15 every day.'
const EVALS = [
  { prompt: 'When does Alder Bakery open? One sentence.', assertions: ['The answer contains "7:15"'] },
  { prompt: 'Thank a customer for their order, in one sentence.', assertions: ['Thanks the customer'] },
]

/** A model this small often repeats itself up to the limit, which would take minutes for each call. */
const MAX_REPLY_TOKENS = 150

function fetchWithShortReplies(url, init) {
  const body = init?.body?.replace(/"(max_tokens|num_predict)":\d+/, `"$1":${MAX_REPLY_TOKENS}`)
  return fetch(url, { ...init, body })
}

/** Sends the renderer's requests: run, grade, export and draft cases. A weak judge may leave runs unmeasured. */
export async function testOutputFlow(server) {
  const environment = createTestEnvironment({
    [`${SKILL_DIRECTORY}/SKILL.md`]: createSkillMarkdown('bakery-replies', 'Answers customers.', INSTRUCTIONS),
    [`${SKILL_DIRECTORY}/evals/evals.json`]: JSON.stringify({ evals: EVALS }),
  })
  const { services, invokeRequest, getSkillId, close } = createTestBackend(environment, {
    fetch: fetchWithShortReplies,
    pickDirectory: async () => environment.home,
  })
  try {
    const [t, skillId] = [await services.getTranslator(), getSkillId('bakery-replies')]
    await invokeRequest('connectModel', {
      provider: server.provider,
      address: server.address,
      key: '',
      model: server.name,
    })
    await invokeRequest('runOutputTests', { skillId })
    const { cases, result } = await invokeRequest('getOutputTests', { skillId })
    for (const { id: caseId, prompt } of cases) {
      const caseResult = await invokeRequest('getOutputCaseResult', { skillId, caseId, time: result.time })
      console.log(`  ${caseResult.verdict}: ${prompt}`)
      for (const { answer, grades, cause } of listRuns(caseResult))
        console.log(`    ${cause ? t(cause) : grades[0].passed} ${JSON.stringify(answer?.text.slice(0, 80))}`)
    }
    console.log([createVerdictMessage(result.summary), ...result.notes].map((message) => t(message)).join(' '))
    assert.notEqual(result.summary.verdict, 'not-measured')
    await invokeRequest('exportOutputTests', { skillId })
    assert.equal(fs.globSync('*/benchmark.json', { cwd: environment.home }).length, 1)

    await invokeRequest('draftOutputCases', { skillId }).then(
      (draftedCases) => console.log(`Drafted ${draftedCases.length} cases.`),
      (error) => {
        assert.match(error.message, /^evaluation\.draft\.unreadable/)
        console.log('The model drafted no usable case.')
      },
    )
  } finally {
    await close()
    environment.remove()
  }
}
