import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { createTestBackend } from '../support/backend.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { runCli } from '../support/unit.ts'
import { startLlamaCpp } from './llama-cpp.ts'
import { startOllama } from './ollama.ts'
import { testOutputFlow } from './output-tests.ts'

const MAX_QUERIES = 100
const SAMPLE_FILE = path.join(import.meta.dirname, 'sample.json')

/** `file` contains `skills` (name, description) and `cases` (query, skill, should_trigger). */
async function runWithLabeledDataset(file, callback) {
  const { skills, cases } = JSON.parse(fs.readFileSync(file, 'utf8'))
  const tree = skills.map(({ name, description }) => [
    `skills/${name}/SKILL.md`,
    createSkillMarkdown(name, description, ''),
  ])
  const environment = createTestEnvironment(Object.fromEntries(tree))
  try {
    await callback(environment, cases, skills)
  } finally {
    environment.remove()
  }
}

async function compareWithMatcher(server, environment, allCases, skills) {
  const count = Math.min(MAX_QUERIES, allCases.length)
  const cases = Array.from({ length: count }, (_, index) => allCases[Math.floor((index * allCases.length) / count)])
  const rows = cases.map(({ query, skill, should_trigger }) => ({ query, skill, should_trigger }))
  environment.write({ 'queries.json': JSON.stringify(rows) })
  const commonArgs = [environment.path('skills'), '--queries', environment.path('queries.json'), '--json']
  const model = ['--provider', server.provider, '--base-url', server.address, '--model', server.name, '--runs', '1']
  const testRun = await runCli(environment, ['test', ...commonArgs, ...model])
  const routeRun = await runCli(environment, ['route', ...commonArgs])
  assert.ok(testRun.stdout && routeRun.stdout, testRun.stderr + routeRun.stderr)
  const { results, summary, usage } = testRun.json()
  assert.ok(summary.passed + summary.failed > 0, testRun.stderr)

  const matcherResults = routeRun.json().results
  const scoredCases = rows.map(({ skill, should_trigger }, index) => ({
    should_trigger,
    model: results[index].outcome,
    isMatcherCorrect:
      skill === null ? matcherResults[index].pick === null : (matcherResults[index].pick === skill) === should_trigger,
  }))
  const summarizeCases = (subset) => ({
    queries: subset.length,
    'model right': subset.filter(({ model }) => model === 'pass').length,
    'model wrong': subset.filter(({ model }) => model === 'fail').length,
    'not measured': subset.filter(({ model }) => model === 'not-measured').length,
    'matcher right': subset.filter(({ isMatcherCorrect }) => isMatcherCorrect).length,
  })
  console.log(`${server.name} under ${server.provider}, ${skills.length} skills, ${usage.calls} calls`)
  console.table({
    'should trigger': summarizeCases(scoredCases.filter(({ should_trigger }) => should_trigger)),
    'should not': summarizeCases(scoredCases.filter(({ should_trigger }) => !should_trigger)),
    all: summarizeCases(scoredCases),
  })
}

/** Sends the same IPC requests as the renderer: connect, add a suite, run it, improve the description. */
async function improveSkillDescription(server, environment, cases) {
  const { services, invokeRequest, getSkillId, close } = createTestBackend(environment, {
    fetch,
    pickDirectory: async () => environment.path('skills'),
  })
  try {
    await invokeRequest('addDirectory', { kind: 'custom' })
    await invokeRequest('connectModel', {
      provider: server.provider,
      address: server.address,
      key: '',
      model: server.name,
    })
    await invokeRequest('setTestOptions', { runs: 1 })
    for (const { query, skill, should_trigger } of cases) {
      await invokeRequest('addCases', {
        skillId: getSkillId(skill),
        cases: [{ query, kind: should_trigger ? 'trigger' : 'avoid' }],
      })
    }
    const target = { skillId: getSkillId('meeting-notes'), form: 'open' }
    await invokeRequest('runJob', { kind: 'test', ...target })
    for (const { query, result } of (await invokeRequest('getTestsView', { skillId: target.skillId })).cases) {
      console.log(
        `  ${result.outcome.padEnd(13)}${query} → ${result.cause ? (await services.getTranslator())(result.cause) : result.counts[0].name}`,
      )
    }
    const { job } = await invokeRequest('runJob', { kind: 'improve', ...target })
    const { improvement, stopReason } = job
    // A small model may give no usable reply, which stops the job with an `improve.` message id instead of a result.
    assert.ok(
      improvement ?? stopReason.id.startsWith('improve.'),
      stopReason && (await services.getTranslator())(stopReason),
    )
    console.log(`Improving meeting-notes took ${job.usage.calls} calls:`)
    console.log(
      improvement?.kind === 'better' ? improvement : (await services.getTranslator())(stopReason ?? improvement.reason),
    )
  } finally {
    await close()
  }
}

export async function testRealModel({ model, server: requestedServer, queries = SAMPLE_FILE, suites }) {
  const ollama = await startOllama(model)
  if (requestedServer !== 'ollama') ollama.stop()
  const server = requestedServer === 'ollama' ? ollama : await startLlamaCpp(ollama)
  try {
    if (suites.includes('output')) await testOutputFlow(server)
    if (!suites.includes('model')) return
    await runWithLabeledDataset(queries, (environment, cases, skills) =>
      compareWithMatcher(server, environment, cases, skills),
    )
    await runWithLabeledDataset(SAMPLE_FILE, (environment, cases) =>
      improveSkillDescription(server, environment, cases),
    )
  } finally {
    server.stop()
  }
}
