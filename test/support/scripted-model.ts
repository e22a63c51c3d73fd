import { onTestFinished } from 'vitest'
import { Model } from '../../electron/llm/model.ts'
import { TriggerTestRunner } from '../../electron/features/trigger-tests/test-runner.ts'
import { createOpenModePrompt } from '../../shared/trigger-tests/skill-prompt.ts'
import { normalizeProviderAddress } from '../../shared/trigger-tests/providers.ts'
import { startModelServer } from './model-server.ts'
import { createTemporaryEnvironment } from './unit.ts'

export const createTestSkillPrompt = (skills) =>
  createOpenModePrompt(
    Object.entries<string>(skills).map(([name, description]) => ({ name, description, skillId: name })),
  )

export const TEST_SKILL_PROMPT = createTestSkillPrompt({ notes: 'Writes minutes.', sql: 'Writes SQL.' })

export const createTriggerQuery = (query, expectedSkill = 'notes', skillPrompt = TEST_SKILL_PROMPT) => ({
  query,
  skillPrompt,
  expect: { expectedSkills: [expectedSkill] },
})

export const createTriggerQueries = (count) =>
  Array.from({ length: count }, (_, index) => createTriggerQuery(`request ${index}`))

/** Starts a mock model server that is closed when the test ends. */
export async function startTemporaryModelServer(script?, options?) {
  const server = await startModelServer(script, options)
  onTestFinished(server.close)
  return server
}

/**
 * Creates a model for `provider`, always connected to a loopback server. The trigger test runners that it creates share
 * its request queue and response cache.
 */
export async function createScriptedModel(
  script,
  { provider = 'openai-compatible' as any, key, ...options }: any = {},
) {
  const server = await startTemporaryModelServer(script, { key: options.serverKey ?? key, ...options })
  const { host } = createTemporaryEnvironment()
  const address = normalizeProviderAddress(provider, provider === 'openai-compatible' ? server.url : server.origin)
  const connection = { provider, address, model: options.model ?? 'test-model', key, fetch }
  const model = new Model(connection, host, options.limits)
  return {
    server,
    model,
    host,
    connection,
    createRunner: (runnerOptions = {}) => new TriggerTestRunner(model, runnerOptions),
  }
}
