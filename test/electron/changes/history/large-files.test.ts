import { createHash } from 'node:crypto'
import fs from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitIntoChunks } from '../../../../electron/changes/history/chunking.ts'
import { computeSha256 } from '../../../../electron/changes/history/tree.ts'
import { deleteSkillHistory, computeHistorySize } from '../../../../electron/changes/history/maintenance.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createTestWriter } from '../../../support/writing.ts'

const MEGABYTE = 1_000_000
const generateBytes = (seed, outputLength) => createHash('shake128', { outputLength }).update(String(seed)).digest()

function createFixture(file) {
  const environment = createTemporaryEnvironment({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Keeps records.'),
  })
  const directory = environment.path('.claude/skills/a')
  const writerFixture = createTestWriter(environment)
  const { history } = writerFixture
  const hashes = []
  async function recordContents(bytes) {
    fs.writeFileSync(`${directory}/${file}`, bytes)
    hashes.push(computeSha256(bytes))
    await history.recordVersion({ path: directory, kind: 'folder' })
  }
  const listRetainedIndexes = () => hashes.flatMap((hash, index) => (history.objects.findObject(hash) ? index : []))
  return {
    ...writerFixture,
    directory,
    key: history.keys.getKey(directory),
    recordContents,
    listRetainedIndexes,
  }
}

test('chunks concatenate to the original bytes, and an insertion changes fewer than half of them', async () => {
  const property = fc.property(fc.nat(), fc.nat(MEGABYTE), (seed, offset) => {
    const bytes = generateBytes(seed, MEGABYTE)
    const editedBytes = Buffer.concat([bytes.subarray(0, offset), Buffer.from('new'), bytes.subarray(offset)])
    const chunks = [...splitIntoChunks(editedBytes)]
    expect(Buffer.concat(chunks).equals(editedBytes)).toBe(true)
    const originalHashes = new Set([...splitIntoChunks(bytes)].map(computeSha256))
    expect(chunks.filter((chunk) => !originalHashes.has(computeSha256(chunk))).length).toBeLessThan(chunks.length / 2)
  })
  await fc.assert(property, { numRuns: 10, seed: 7 })
})

test('twenty appends to a 5 MB log add under 3 MB, and every version is complete', async () => {
  const { history, key, recordContents, listRetainedIndexes } = createFixture('run.log')
  let text = generateBytes(0, 2.5 * MEGABYTE).toString('hex')
  for (let line = 0; line <= 20; line++) await recordContents((text += `line ${line}\n`))
  expect((await computeHistorySize(history)).bytes).toBeLessThan(8 * MEGABYTE)
  expect(listRetainedIndexes()).toHaveLength(21)
  await deleteSkillHistory(history, key)
  expect((await computeHistorySize(history)).bytes).toBe(0)
}, 60_000)

test('retains the first, named and latest copies of a rewritten database, and those that undo requires', async () => {
  const { history, directory, key, apply, recordContents, listRetainedIndexes } = createFixture('cache.db')
  for (let index = 0; index < 10; index++) {
    await recordContents(generateBytes(index, 5 * MEGABYTE))
    const label = { name: 'Good', note: '' }
    if (index === 2) history.records.writeVersion(key, { ...history.records.findLatestVersion(key), label }, false)
    if (index === 4) await apply({ kind: 'delete-file', directory, file: 'cache.db' })
  }
  expect(listRetainedIndexes()).toEqual([0, 2, 4, 7, 8, 9])
  expect((await computeHistorySize(history)).bytes).toBeLessThan(31 * MEGABYTE)
  expect(history.listVersions(key).versions.find(({ id }) => id === '2').notKept).toEqual(['cache.db'])
}, 60_000)

test('retains every version of a large document', async () => {
  const { recordContents, listRetainedIndexes } = createFixture('deck.pptx')
  for (let index = 0; index < 6; index++) await recordContents(generateBytes(index, 5 * MEGABYTE))
  expect(listRetainedIndexes()).toHaveLength(6)
}, 60_000)

test('reads a large file that 0.1.0 stored unchunked, and rewrites a corrupt chunk before a write depends on it', () => {
  const { objects } = createFixture('a').history
  const [unchunkedBytes, chunkedBytes] = [1, 2].map((seed) => generateBytes(seed, MEGABYTE))
  fs.mkdirSync(`${objects.directory}/${computeSha256(unchunkedBytes).slice(0, 2)}`, { recursive: true })
  fs.writeFileSync(objects.getObjectPath(computeSha256(unchunkedBytes)), unchunkedBytes)
  expect(unchunkedBytes.equals(objects.readObject(computeSha256(unchunkedBytes), 'a'))).toBe(true)
  objects.storeObject(computeSha256(chunkedBytes), chunkedBytes)
  fs.writeFileSync(objects.getObjectPath(objects.listChunks(computeSha256(chunkedBytes))[1].hash), 'damaged')
  expect(objects.findObject(computeSha256(chunkedBytes))).toBeUndefined()
  objects.ensureObjectIntact(computeSha256(chunkedBytes), () => chunkedBytes, true)
  expect(chunkedBytes.equals(objects.readObject(computeSha256(chunkedBytes), 'a'))).toBe(true)
})
