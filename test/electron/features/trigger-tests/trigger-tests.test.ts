import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import { selectSkillByWordOverlap } from '../../../support/model-server.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { startTemporaryModelServer } from '../../../support/scripted-model.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const API_KEY = 'sk-test-0123456789abcdef'
const SKILLS = { notes: 'Writes minutes.', summary: 'Shortens articles and calls.' }
const getSkillFilePath = (name) => `.claude/skills/${name}/SKILL.md`
const KEYRING = {
  encryptSecret: async (secret) => Buffer.from(secret).toString('hex'),
  decryptSecret: async (encrypted) => Buffer.from(encrypted, 'hex').toString(),
}

async function createFixture(script: any = selectSkillByWordOverlap, mainProcess = {}) {
  const environment = createTemporaryEnvironment(
    Object.fromEntries(
      Object.entries(SKILLS).map(([name, text]) => [getSkillFilePath(name), createSkillMarkdown(name, text)]),
    ),
  )
  const server = await startTemporaryModelServer(script)
  const openApp = (overrides = {}) => {
    // Routes every call to the mock server, regardless of the host in `url`.
    const fetchFromMockServer = (url, init) => fetch(server.origin + new URL(url).pathname, init)
    const openedApp = createTestBackend(environment, {
      fetch: fetchFromMockServer,
      encryptSecret: async () => undefined,
      ...mainProcess,
      ...overrides,
    })
    onTestFinished(openedApp.close)
    return openedApp
  }
  const app = openApp()
  const { invokeRequest, getSkillId, services } = app
  return {
    ...app,
    environment,
    server,
    openApp,
    connectModel: (overrides = {}) =>
      invokeRequest('connectModel', {
        provider: 'openai-compatible',
        address: server.url,
        key: '',
        model: 'm',
        ...overrides,
      }),
    addCases: (name, kind, ...queries) =>
      invokeRequest('addCases', { skillId: getSkillId(name), cases: queries.map((query) => ({ query, kind })) }),
    runJob: async (name?, kind = 'test') =>
      (await invokeRequest('runJob', { kind, skillId: getSkillId(name), form: 'open' })).job,
    async getResults(name) {
      await invokeRequest('setTestOptions', { form: 'open' })
      return (await invokeRequest('getTestsView', { skillId: getSkillId(name) })).cases.map(({ result }) => result)
    },
    saveDescription(name, description, body?) {
      environment.write({ [getSkillFilePath(name)]: createSkillMarkdown(name, description, body) })
      services.getLibrary().refresh([path.dirname(environment.path(getSkillFilePath(name)))])
    },
  }
}

const readAllStoredData = ({ host: { dataDir } }) =>
  (fs.readdirSync(dataDir, { recursive: true }) as string[])
    .map((name) => path.join(dataDir, name))
    .filter((file) => fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file, 'utf8'))
    .join()

describe('keys and consent', () => {
  test('an API key is encrypted, bound to its URL, and never exposed', async () => {
    const { environment, server, connectModel, openApp, invokeRequest, events } = await createFixture(
      selectSkillByWordOverlap,
      KEYRING,
    )
    await connectModel({ key: ` ${API_KEY}\n` })
    const status = await invokeRequest('getModelStatus')
    expect(status.model.key).toBe('saved')
    expect(JSON.stringify([status, events]) + readAllStoredData(environment)).not.toContain(API_KEY)

    const restartedApp = openApp()
    await restartedApp.invokeRequest('listModels', { provider: 'openai-compatible', address: server.url, key: '' })
    await restartedApp.invokeRequest('listModels', {
      provider: 'openai-compatible',
      address: 'https://other.invalid/v1',
      key: '',
    })
    expect(server.received.slice(-2).map(({ headers }) => headers.authorization)).toEqual([
      `Bearer ${API_KEY}`,
      undefined,
    ])
  })

  test('a denied keychain prompt retains the API key', async () => {
    const { connectModel, openApp } = await createFixture(selectSkillByWordOverlap, KEYRING)
    await connectModel({ key: API_KEY })
    const decryptSecret = vi.fn(KEYRING.decryptSecret).mockRejectedValueOnce(new Error('denied'))
    const { services, invokeRequest } = openApp({ decryptSecret })
    const modelService = await services.getModelService()
    await expect(modelService.getSelectedModel()).rejects.toMatchObject({ reason: { id: 'model.keyUnavailable' } })
    expect((await invokeRequest('getModelStatus')).model.key).toBe('saved')
    await modelService.getSelectedModel()
    expect(decryptSecret).toHaveLastResolvedWith(API_KEY)
  })

  test('without a keyring, an API key lasts until the app quits', async () => {
    const { environment, connectModel, openApp, invokeRequest } = await createFixture()
    await connectModel({ key: API_KEY })
    expect((await invokeRequest('getModelStatus')).model.key).toBe('session')
    expect(readAllStoredData(environment)).not.toContain(API_KEY)
    expect((await openApp().invokeRequest('getModelStatus')).model.key).toBe('lost')
  })

  test('no user data is sent to a remote model before consent', async () => {
    const { server, connectModel, addCases, runJob, invokeRequest } = await createFixture()
    await addCases('notes', 'trigger', 'Take minutes')
    await connectModel({ address: 'https://model.invalid/v1' })
    expect(await invokeRequest('estimateJobCost', { kind: 'test', form: 'open' })).toMatchObject({ calls: 2 })
    expect((await runJob()).stopReason.id).toBe('model.notAllowed')
    expect(JSON.stringify(server.received)).not.toContain('minutes')
    await invokeRequest('allowDataTransfer', { sentTo: 'model.invalid' })
    expect((await runJob()).usage.calls).toBe(2)
  })

  test("one of Ollama's cloud models counts as remote", async () => {
    const routes = {
      '/api/tags': () => ({ body: { models: [{ name: 'm:latest', remote_host: 'https://cloud.invalid:443' }] } }),
    }
    const ollama = await startTemporaryModelServer(selectSkillByWordOverlap, { routes })
    const { connectModel, invokeRequest } = await createFixture(selectSkillByWordOverlap, { fetch })
    await connectModel({ provider: 'ollama', address: ollama.origin })
    expect((await invokeRequest('getModelStatus')).model).toMatchObject({ sentTo: 'cloud.invalid', isAllowed: false })
  })

  test('a secret in the skill body is redacted from a request for suggestions', async () => {
    const { server, connectModel, saveDescription, invokeRequest, getSkillId } = await createFixture(() => ({
      text: 'Sure!\n1. this | Recap it\nsummary | Shorten it',
    }))
    const secret = ['ghp', 'R8kq2LmZ7xT4vB9nW1cY6dF3hJ5sP0aGuE2i'].join('_')
    saveDescription('notes', 'Writes minutes.', `Sign in with ${secret} first.`)
    await connectModel()
    const { suggestions } = await invokeRequest('runJob', {
      kind: 'suggest',
      skillId: getSkillId('notes'),
      form: 'open',
    })
    expect(suggestions).toEqual([
      { query: 'Recap it', kind: 'trigger' },
      { query: 'Shorten it', kind: 'other', other: getSkillId('summary') },
    ])
    expect(server.calls[0].request).toMatch(/Sign in with ghp_•+ first/)
  })
})

describe('results', () => {
  test('are estimates with no model, and measured with one', async () => {
    const { connectModel, addCases, runJob, getResults } = await createFixture()
    await addCases('notes', 'trigger', 'Write the minutes')
    expect(await getResults('notes')).toMatchObject([{ outcome: 'pass', isEstimate: true }])
    await connectModel()
    await runJob('notes')
    const [result] = await getResults('notes')
    expect(result).toMatchObject({ outcome: 'pass', model: 'm', counts: [{ name: 'notes', count: 2 }] })
    expect(result.isEstimate).toBeUndefined()
  })

  test('become stale, and a rerun reports improvements and regressions in other skills', async () => {
    const { services, connectModel, addCases, runJob, getResults, saveDescription, getSkillId } = await createFixture()
    await connectModel()
    await addCases('notes', 'trigger', 'Recap our calls')
    await addCases('summary', 'trigger', 'Recap these long articles')
    await runJob()
    const request = {
      query: 'Recap our calls',
      expectedSkillId: getSkillId('notes'),
      runs: 2,
      expectedWinCount: 0,
      competitorWinCount: 2,
    }
    expect((await services.getTestResultStore()).getConfirmedPairs()).toMatchObject([{ requests: [request] }])

    saveDescription('notes', 'Recap of long calls.')
    expect([...(await getResults('notes')), ...(await getResults('summary'))]).toMatchObject([
      { stale: 'edited' },
      { stale: 'rivals' },
    ])
    expect((await services.getTestResultStore()).getConfirmedPairs()).toEqual([])
    expect((await runJob('notes')).changedCases).toMatchObject([
      { skillId: getSkillId('notes'), result: { before: 'fail', outcome: 'pass' } },
      { skillId: getSkillId('summary'), result: { before: 'pass', outcome: 'fail' } },
    ])

    saveDescription('rival', 'Does something new.')
    expect(await getResults('notes')).toMatchObject([{ stale: 'rivals' }])
  })

  test('a query for a skill that the agent lacks passes if the tested skill is not selected, and confirms no overlap', async () => {
    const { environment, services, connectModel, invokeRequest, getSkillId } = await createFixture(({ request }) =>
      request === 'Taken' ? 'notes' : null,
    )
    environment.write({
      '.gemini/skills/elsewhere/SKILL.md': createSkillMarkdown('elsewhere', 'Only for another agent.'),
    })
    services.getLibrary().refresh([])
    await connectModel()
    const skillId = getSkillId('notes')
    const cases = ['Left', 'Taken'].map((query) => ({ query, kind: 'other', other: getSkillId('elsewhere') }))
    await invokeRequest('addCases', { skillId, cases })
    await invokeRequest('runJob', { kind: 'test', skillId, form: 'agent:claude-code' })
    expect((await invokeRequest('getTestsView', { skillId })).cases.map(({ result }) => result.outcome)).toEqual([
      'pass',
      'fail',
    ])
    expect((await services.getTestResultStore()).getConfirmedPairs()).toEqual([])
  })

  test('persist across a restart, except those of failed calls', async () => {
    const { server, connectModel, addCases, runJob, getResults, openApp, getSkillId } = await createFixture()
    await connectModel()
    await addCases('notes', 'trigger', 'Take minutes')
    await runJob()
    await addCases('notes', 'avoid', 'Hello')
    server.script = () => ({ status: 401, body: {} })
    await runJob()
    expect(await getResults('notes')).toMatchObject([
      { outcome: 'pass' },
      { outcome: 'not-measured', cause: { id: 'model.badKey' } },
    ])
    const { cases } = await openApp().invokeRequest('getTestsView', { skillId: getSkillId('notes') })
    expect(cases.map(({ result }) => result?.outcome)).toEqual(['pass', undefined])
  })

  test('a cancelled fresh run resumes without repeating completed calls', async () => {
    const { server, connectModel, addCases, invokeRequest } = await createFixture()
    await connectModel({ provider: 'lm-studio' })
    await addCases('notes', 'trigger', 'Take minutes', 'More minutes')
    const job = { kind: 'test', form: 'open' }
    await invokeRequest('runJob', job)
    await new Promise((resolve) => setTimeout(resolve, 2))
    server.script = ({ index }) => (index === 6 ? invokeRequest('stopJob').then(() => new Promise(() => {})) : 'notes')
    expect((await invokeRequest('runJob', { ...job, answers: 'fresh' })).job).toMatchObject({
      done: 1,
      stopReason: { id: 'trial.cancelled' },
    })
    expect((await invokeRequest('runJob', { ...job, answers: 'resume' })).job).toMatchObject({
      done: 2,
      usage: { calls: 2 },
    })
  })
})

test('the model generates an initial suite for every skill that has none', async () => {
  const { connectModel, addCases, runJob, invokeRequest, getSkillId } = await createFixture(() => ({
    text: 'this | Shorten it\nnone | Sing',
  }))
  await connectModel()
  await addCases('notes', 'trigger', 'Take minutes')
  expect(await runJob(undefined, 'suggest')).toMatchObject({ done: 1, usage: { calls: 1 } })
  const { cases } = await invokeRequest('getTestsView', { skillId: getSkillId('summary') })
  expect(cases).toMatchObject([
    { query: 'Shorten it', kind: 'trigger' },
    { query: 'Sing', kind: 'avoid' },
  ])
})

test('a suite is exported and imported, and follows its skill through a rename', async () => {
  const { environment, addCases, invokeRequest, applyRequest, getSkillId, openApp } = await createFixture()
  const file = path.join(environment.base, 'suite.csv')
  await addCases('notes', 'trigger', '=1+1', '会议纪要', '=1+1')
  await applyRequest('previewSkillRename', { skillId: getSkillId('notes'), name: 'minutes' })
  const secondApp = openApp({ pickSavePath: async () => file, pickFiles: async () => [file] })
  const skillId = getSkillId('minutes')
  const { cases } = await invokeRequest('getTestsView', { skillId })
  await secondApp.invokeRequest('exportCases', { skillId, format: 'csv' })
  await secondApp.invokeRequest('removeCases', { skillId, ids: cases.map(({ id }) => id) })
  expect(await secondApp.invokeRequest('importCases')).toMatchObject({ count: 2, unknownNames: [] })
  expect((await secondApp.invokeRequest('getTestsView', { skillId })).cases.map(({ query }) => query)).toEqual([
    '=1+1',
    '会议纪要',
  ])
})

describe('improving a description', () => {
  const RECAP_QUERIES = Array.from({ length: 8 }, (_, index) => `Recap no. ${index}`)

  async function runImprovement(...rewrites) {
    const rewritePrompts = []
    const app = await createFixture((call) => {
      if (call.tools.length > 0) return selectSkillByWordOverlap(call)
      rewritePrompts.push(call.request)
      return { text: `Here it is:\n\n"${rewrites[(rewritePrompts.length - 1) % rewrites.length]}"` }
    })
    await app.connectModel()
    await app.addCases('notes', 'trigger', ...RECAP_QUERIES)
    await app.addCases('summary', 'trigger', 'Trim these lengthy articles')
    return { ...app, rewritePrompts, improvement: (await app.runJob('notes', 'improve')).improvement }
  }

  test('rejects a rewrite that captures a neighbor’s query, hides the held-out splits, and saves only on request', async () => {
    const { environment, rewritePrompts, improvement, applyRequest, getSkillId, getResults } = await runImprovement(
      'x'.repeat(1100),
      'Recap or trim lengthy things.',
      'Writes a recap.',
    )
    expect(improvement).toMatchObject({ kind: 'better', after: 'Writes a recap.', rounds: 3 })
    expect(improvement.scores).toEqual({
      learn: { before: 0, after: 4, total: 4 },
      choose: { before: 0, after: 2, total: 2 },
      report: { before: 0, after: 2, total: 2 },
      neighbours: { before: 1, after: 1, total: 1 },
    })
    expect(RECAP_QUERIES.filter((query) => rewritePrompts.join().includes(query))).toHaveLength(4)
    expect(environment.read(getSkillFilePath('notes'))).toBe(createSkillMarkdown('notes', SKILLS.notes))

    await applyRequest('previewImprovement', { skillId: getSkillId('notes') })
    expect(environment.read(getSkillFilePath('notes'))).toBe(createSkillMarkdown('notes', 'Writes a recap.'))
    expect((await getResults('notes')).map(({ outcome }) => outcome)).toEqual(RECAP_QUERIES.map(() => 'pass'))
  })

  test('reports no improvement after five rounds', async () => {
    const { rewritePrompts, improvement } = await runImprovement(
      'One.',
      'Two.',
      'Three.',
      'Four.',
      'Five.',
      'Writes a recap.',
    )
    expect(improvement).toEqual({ kind: 'unchanged', reason: { id: 'improve.nothingBetter', values: { count: 5 } } })
    expect(rewritePrompts).toHaveLength(5)
  })

  test('is not saved over a concurrently modified description', async () => {
    const { saveDescription, invokeRequest, getSkillId } = await runImprovement('Writes a recap.')
    saveDescription('notes', 'My own new words.')
    await expect(invokeRequest('previewImprovement', { skillId: getSkillId('notes') })).rejects.toThrow(
      'improve.outdated',
    )
  })
})

test('estimates are computed in batches, and survive an edit of the skill body', async () => {
  const { addCases, getResults, saveDescription } = await createFixture()
  await addCases('notes', 'trigger', ...Array.from({ length: 60 }, (_, i) => `Write minutes ${i}`))
  const countEstimates = async () => (await getResults('notes')).filter((result) => result?.isEstimate).length
  expect(await countEstimates()).toBe(0)
  await expect.poll(countEstimates, { timeout: 20_000 }).toBe(60)
  saveDescription('notes', SKILLS.notes, 'Other instructions.')
  expect(await countEstimates()).toBe(60)
  saveDescription('notes', 'Waters plants.')
  await expect.poll(async () => (await getResults('notes'))[59]?.outcome, { timeout: 20_000 }).toBe('fail')
})

test('the all-tests view defaults to an agent that has a tested skill, even if another agent has more skills', async () => {
  const { environment, services, invokeRequest, addCases } = await createFixture()
  environment.write({ '.gemini/skills/trips/SKILL.md': createSkillMarkdown('trips', 'Plans trips.') })
  services.getLibrary().refresh([])
  await addCases('trips', 'trigger', 'Plan a weekend away')
  expect(await invokeRequest('getTestsView')).toMatchObject({ form: 'agent:gemini-cli', excludedCaseCount: 0 })
})
