import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { createTestBackend } from '../support/backend.ts'
import { claudeTranscript } from '../support/transcripts.ts'
import { runCli, createTemporaryEnvironment } from '../support/unit.ts'
import { FIXTURE_DIRECTORY, openFixtureBackend, readJson } from './fixture.ts'
import { populateData, RECORD_TIME_MS } from './populate.ts'
import { findMissing, listSchemaEntries } from './schema-entries.ts'

/**
 * `main-process.test.ts` covers the first two. A `stamp` is written only for files modified at least a few seconds ago.
 */
const NOT_WRITTEN_BY_REQUESTS = /^(window|app-updates)\.json|seen\.json \.stamp/

/** Version 2 stores tags as sets, which `labels.test.ts` covers. */
const isMigratedEntry = (item) => item.startsWith('sharing.json .tags')

test('the actions that produced the fixture still write every released key and enum value', async () => {
  const environment = createTemporaryEnvironment()
  const { dataDir } = environment.host
  let schemaEntries = []
  await populateData(environment, createTestBackend, () => (schemaEntries = listSchemaEntries(dataDir)))
  await runCli(environment, ['usage'])
  const expected = listSchemaEntries(path.join(FIXTURE_DIRECTORY, 'data')).filter(
    (item) => !NOT_WRITTEN_BY_REQUESTS.test(item) && !isMigratedEntry(item),
  )
  expect(expected.length).toBeGreaterThan(200)
  expect(findMissing(expected, [...schemaEntries, ...listSchemaEntries(dataDir)])).toEqual([])
})

const REWRITE_ACTIONS = {
  'settings.json': ({ invokeRequest }) => invokeRequest('setPreferences', { systemNotices: false }),
  'models.json': ({ invokeRequest }) => invokeRequest('setTestOptions', { runs: 4 }),
  'sharing.json': ({ applyRequest, getSkillId }) =>
    applyRequest('previewSetMembership', { skillIds: [getSkillId('vague')], add: ['New'], remove: [] }),
  'history/keys.json': ({ applyRequest, getSkillId }) =>
    applyRequest('previewSkillRename', { skillId: getSkillId('pasted'), name: 'limericks' }),
  'tests/suites.json': ({ invokeRequest, getSkillId }) =>
    invokeRequest('addCases', { skillId: getSkillId('vague'), cases: [{ query: 'New', kind: 'avoid' }] }),
  'tests/results.json': ({ invokeRequest, getSkillId }) =>
    invokeRequest('runJob', { kind: 'test', skillId: getSkillId('meeting-notes'), form: 'open' }),
  async 'either-is-fine.json'({ invokeRequest, getSkillId }) {
    await invokeRequest('subscribeToOverlaps')
    await invokeRequest('setOverlapAccepted', {
      skillIds: [getSkillId('trips'), getSkillId('vague')],
      isAccepted: true,
    })
  },
  async 'usage.json'({ environment }) {
    environment.write({
      '.claude/projects/work/b.jsonl': claudeTranscript.formatSkillUse(RECORD_TIME_MS + 5000, 'vague'),
    })
    await runCli(environment, ['usage'])
  },
}

test.for(Object.keys(REWRITE_ACTIONS))(
  '%s keeps its released keys and enum values when it is rewritten',
  async (file) => {
    const backend = openFixtureBackend()
    const { dataDir } = backend.environment.host
    const readText = () => fs.readFileSync(path.join(dataDir, file), 'utf8')
    const [originalText, expected] = [
      readText(),
      listSchemaEntries(dataDir).filter((item) => item.startsWith(file) && !isMigratedEntry(item)),
    ]
    await REWRITE_ACTIONS[file](backend)
    await vi.waitFor(() => expect(readText()).not.toBe(originalText), 20_000)
    expect(findMissing(expected, listSchemaEntries(dataDir))).toEqual([])
  },
)

test('a version keeps every released field when its label is rewritten', async () => {
  const { invokeRequest, getSkillId, environment } = openFixtureBackend()
  const label = { name: 'New', note: 'Rewritten' }
  for (const name of ['meeting-notes', 'linked']) {
    const { key, versions } = await invokeRequest('listVersions', { skillId: getSkillId(name) })
    for (const { id } of versions) {
      const readManifest = () => readJson(environment.host.dataDir, 'history/skills', key, `${id}.json`)
      const { version: _formatVersion, ...originalManifest } = readManifest()
      await invokeRequest('labelVersion', { key, versionId: id, label })
      expect(readManifest()).toMatchObject({ ...originalManifest, label })
    }
  }
})
