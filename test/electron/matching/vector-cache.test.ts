import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { computeVectorCacheKey, VectorCache } from '../../../electron/matching/vector-cache.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const createVector = (seed) => Int8Array.from({ length: 384 }, (_, i) => seed - i)

function openCache(directory, maxVectors?, notices = []) {
  const cache = new VectorCache(directory, (notice) => notices.push(notice), maxVectors)
  cache.load()
  return cache
}

function storeVector(cache, seed) {
  cache.set(computeVectorCacheKey(`text ${seed}`), createVector(seed))
  cache.save()
}

test('two processes that alternately write and merge lose no vectors', () => {
  const directory = createTemporaryEnvironment().path('vectors')
  const caches = [openCache(directory), openCache(directory)]
  for (let seed = 0; seed < 80; seed++) storeVector(caches[seed % 2], seed)
  const reopenedCache = openCache(directory)
  for (let seed = 0; seed < 80; seed++)
    expect(reopenedCache.get(computeVectorCacheKey(`text ${seed}`))).toEqual(createVector(seed))
  expect(fs.readdirSync(directory).length).toBeLessThan(34)
})

test('evicts the least recently used vectors when full', () => {
  const directory = createTemporaryEnvironment().path('vectors')
  const cache = openCache(directory, 10)
  for (let seed = 0; seed <= 10; seed++) {
    cache.get(computeVectorCacheKey('text 0'))
    storeVector(cache, seed)
  }
  const reopenedCache = openCache(directory)
  expect([0, 1, 10].map((seed) => reopenedCache.get(computeVectorCacheKey(`text ${seed}`)) !== undefined)).toEqual([
    true,
    false,
    true,
  ])
})

test.each([0, 100])('a file truncated to %i bytes is quarantined, with one notice', (size) => {
  const directory = createTemporaryEnvironment().path('vectors')
  storeVector(openCache(directory), 1)
  fs.truncateSync(path.join(directory, fs.readdirSync(directory)[0]), size)
  const notices = []
  expect(openCache(directory, 10, notices).get(computeVectorCacheKey('text 1'))).toBeUndefined()
  const reopenedCache = openCache(directory, 10, notices)
  for (let seed = 0; seed < 20; seed++) storeVector(reopenedCache, seed)
  expect(notices).toMatchObject([{ id: 'store.damaged' }])
  expect(fs.statSync(notices[0].values.kept).size).toBe(size)
})

test('an unwritable directory only disables persistence', () => {
  const cache = openCache(createTemporaryEnvironment({ vectors: 'a file' }).path('vectors'))
  storeVector(cache, 1)
  expect(cache.get(computeVectorCacheKey('text 1'))).toEqual(createVector(1))
})
