import path from 'node:path'
import { onTestFinished } from 'vitest'
import { createTestBackend } from './backend.ts'
import { createSkillMarkdown } from './environment.ts'
import { startTemporaryModelServer } from './scripted-model.ts'
import { createTemporaryEnvironment } from './unit.ts'

const getSkillFile = (name) => `.claude/skills/${name}/SKILL.md`

/** Creates a test backend connected to a scripted model. `skills` maps each skill name to its description. */
export async function createBackendWithModel(skills: Record<string, string>, script) {
  const files = Object.entries(skills).map(([name, description]) => [
    getSkillFile(name),
    createSkillMarkdown(name, description),
  ])
  const environment = createTemporaryEnvironment(Object.fromEntries(files))
  const server = await startTemporaryModelServer(script)
  function openBackend() {
    const backend = createTestBackend(environment, { fetch })
    onTestFinished(backend.close)
    return backend
  }
  const initialBackend = openBackend()
  const { invokeRequest, services, getSkillId } = initialBackend
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  await invokeRequest('setTestOptions', { form: 'open' })
  return {
    ...initialBackend,
    environment,
    server,
    openBackend,
    addTriggers: (name, ...queries) =>
      invokeRequest('addCases', {
        skillId: getSkillId(name),
        cases: queries.map((query) => ({ query, kind: 'trigger' })),
      }),
    runJob: async (kind, name?, options = {}) =>
      (await invokeRequest('runJob', { kind, skillId: getSkillId(name), form: 'open', ...options })).job,
    getResults: async (name?) =>
      (await invokeRequest('getTestsView', { skillId: getSkillId(name) })).cases.map(({ result }) => result),
    saveDescription(name, description) {
      environment.write({ [getSkillFile(name)]: createSkillMarkdown(name, description) })
      services.getLibrary().refresh([path.dirname(environment.path(getSkillFile(name)))])
    },
    /** Passing the saved description discards the draft. */
    draftDescription: (name, description) =>
      invokeRequest('saveDraft', {
        key: services.getHistory().keys.getKey(services.getLibrary().getSkill(getSkillId(name)).path),
        file: 'SKILL.md',
        skillName: name,
        base: environment.read(getSkillFile(name)),
        text: createSkillMarkdown(name, description),
      }),
  }
}
