import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import { createSharingFixture, createSkillsTree } from '../../../support/enablement.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'

vi.setConfig({ testTimeout: 60_000 })

describe('an installation whose source record cannot be written is rolled back', () => {
  function blockSourceRecords({ host }) {
    fs.mkdirSync(host.dataDir, { recursive: true })
    fs.symlinkSync(path.join(host.dataDir, 'missing', 'sources'), path.join(host.dataDir, 'sources'), 'junction')
  }

  test('in the window', async () => {
    const { environment, invokeRequest, picked } = createSharingFixture(createSkillsTree('in/notes'))
    blockSourceRecords(environment)
    picked.path = environment.path('in')
    const { id: sourceId } = await invokeRequest('openSource', { from: { kind: 'folder' } })
    const selection = { sourceId, picks: [{ index: 0 }], agents: ['claude-code'], acceptsDangers: false }
    const { id: changeId } = await invokeRequest('previewInstall', selection)
    expect(await invokeRequest('applyChange', { changeId })).toMatchObject({ kind: 'failed' })
    expect(fs.existsSync(environment.path('.claude/skills/notes'))).toBe(false)
  })

  test('on the command line', async () => {
    const environment = createTemporaryEnvironment(createSkillsTree('in/notes'))
    blockSourceRecords(environment)
    const result = await runCli(environment, ['add', environment.path('in'), '--agent', 'claude-code'])
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('sources') })
    expect(fs.existsSync(environment.path('.claude/skills/notes'))).toBe(false)
  })
})

describe('a superseded source is released', () => {
  /** Opens a directory, and then starts a download that settles only when it is aborted. */
  async function startDownload() {
    const environment = createTemporaryEnvironment(createSkillsTree('in/notes'))
    const fetchCall = Promise.withResolvers<AbortSignal>()
    const backend = createTestBackend(environment, {
      pickDirectory: async () => environment.path('in'),
      fetch: (_url, { signal }) =>
        new Promise((_resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason))
          fetchCall.resolve(signal)
        }),
    })
    const openDirectory = () => backend.invokeRequest('openSource', { from: { kind: 'folder' } })
    const getFiles = ({ id }) => backend.invokeRequest('getPackageFiles', { sourceId: id, index: 0 })
    const firstSource = await openDirectory()
    const downloadError = backend
      .invokeRequest('openSource', { from: { kind: 'text', text: 'acme/skills' } })
      .catch((error) => error.message)
    await fetchCall.promise
    return { ...backend, openDirectory, getFiles, firstSource, downloadError }
  }

  test('by the next request, which also aborts its download', async () => {
    const { openDirectory, getFiles, firstSource, downloadError, close } = await startDownload()
    await expect(getFiles(firstSource)).rejects.toThrow('change.expired')
    const latestSource = await openDirectory()
    expect(await downloadError).toContain('web.cancelled')
    expect(await getFiles(latestSource)).toMatchObject([{ file: 'SKILL.md' }])
    await close()
  })

  test('by stopDownloads', async () => {
    const { invokeRequest, downloadError, close } = await startDownload()
    await invokeRequest('stopDownloads')
    expect(await downloadError).toContain('web.cancelled')
    await close()
  })
})
