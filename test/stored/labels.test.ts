import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { convertTagsToSets } from '../../electron/features/enablement/tag-migration.ts'
import { computeSkillId } from '../../electron/platform/paths.ts'
import { isSameLabel, MAX_LABEL_CHARACTERS, toLabelKey } from '../../shared/enablement/labels.ts'
import { createSkillsTree } from '../support/enablement.ts'
import { createTemporaryEnvironment, runCli } from '../support/unit.ts'
import { FIXTURE_DIRECTORY, openFixtureBackend, readJson } from './fixture.ts'

const LABELS_DIRECTORY = path.join(FIXTURE_DIRECTORY, 'labels')
const EXPECTED_SETS = { Empty: '', Work: 'bc', same: 'c', 'work (2)': 'ab', 写作: 'ab' }

async function readSets(environment) {
  const { invokeRequest, services } = openFixtureBackend(environment)
  const { sets } = await invokeRequest('listLabels')
  const getName = (id) => services.getLibrary().getSkill(id).directoryName
  return Object.fromEntries(sets.map(({ name, skillIds }) => [name, skillIds.map(getName).sort().join('')]))
}

test('released tags become sets, and `export --set` exports the same skills as before', async () => {
  const environment = createTemporaryEnvironment(
    createSkillsTree(...['a', 'b', 'c'].map((name) => `.claude/skills/${name}`)),
  )
  const storedData = readJson(LABELS_DIRECTORY, 'sharing.json')
  // The fixture tagged the skills in alphabetical order.
  const text = Object.keys(storedData.tags).reduce(
    (json, key, index) => json.replaceAll(key, computeSkillId(environment.path(`.claude/skills/${'abc'[index]}`))),
    JSON.stringify(storedData),
  )
  fs.mkdirSync(environment.host.dataDir)
  fs.writeFileSync(path.join(environment.host.dataDir, 'sharing.json'), text)
  expect(await readSets(environment)).toEqual(EXPECTED_SETS)

  const outputDirectory = environment.path('exported')
  await runCli(environment, ['export', '--set', 'Work', '--format', 'zip', '--out', outputDirectory])
  expect(fs.readdirSync(outputDirectory)).toEqual(['b.zip', 'c.zip'])
})

test('the tags in a released backup are restored as sets, and a second restore adds none', async () => {
  const environment = createTemporaryEnvironment({ '.claude': { folder: true } })
  for (let round = 0; round < 2; round++)
    await runCli(environment, ['restore-backup', path.join(LABELS_DIRECTORY, 'labels.skillbackup')])
  expect(await readSets(environment)).toEqual(EXPECTED_SETS)
})

test('the conversion retains every set and the members of every tag, under unique names', async () => {
  const name = fc.constantFrom('a', 'A', 'a (2)', 'b', 'x'.repeat(MAX_LABEL_CHARACTERS))
  const key = fc.constantFrom('k1', 'k2', 'k3')
  const setsArbitrary = fc.uniqueArray(fc.record({ name, keys: fc.uniqueArray(key) }), {
    selector: (set) => toLabelKey(set.name),
  })
  await fc.assert(
    fc.property(setsArbitrary, fc.dictionary(key, fc.array(name)), (sets, tags) => {
      const result = convertTagsToSets(sets, Object.entries(tags))
      expect(result.slice(0, sets.length)).toEqual(sets)
      expect(new Set(result.map((set) => toLabelKey(set.name))).size).toBe(result.length)
      expect(result.filter((set) => set.name.length > MAX_LABEL_CHARACTERS)).toEqual([])
      for (const tag of Object.values(tags).flat()) {
        const members = Object.keys(tags).filter((member) => tags[member].some((other) => isSameLabel(tag, other)))
        expect(result.map((set) => set.keys.toSorted())).toContainEqual(members.sort())
      }
    }),
  )
})
