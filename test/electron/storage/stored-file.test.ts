import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import * as z from 'zod'
import { StoredFile } from '../../../electron/storage/stored-file.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

function createFixture(tree) {
  const environment = createTemporaryEnvironment(tree)
  const notices = []
  const format = { version: 2, schema: z.object({ count: z.number() }), initial: { count: 0 } }
  return {
    environment,
    notices,
    file: new StoredFile(environment.path('a.json'), format, (notice) => notices.push(notice.id)),
  }
}

test('stores a value with its version', () => {
  const { environment, file } = createFixture({})
  file.update(({ count }) => ({ count: count + 1 }))
  expect(JSON.parse(environment.read('a.json'))).toEqual({ version: 2, count: 1 })
  expect(file.read()).toEqual({ count: 1 })
})

test.for(['{"version": 2, "cou', '{"version": 2, "count": "x"}', 'null', ''])(
  'quarantines a corrupt file and emits a notice: %j',
  (corruptText) => {
    const { environment, notices, file } = createFixture({ 'a.json': corruptText })
    expect(file.read()).toEqual({ count: 0 })
    expect(notices).toEqual(['store.damaged'])
    expect(fs.readdirSync(environment.home).map(environment.read)).toEqual([corruptText])
  },
)

test('never overwrites a file from a newer release', () => {
  const newerText = '{"version": 3, "total": 7}'
  const { environment, notices, file } = createFixture({ 'a.json': newerText })
  expect(file.readOrInitial()).toEqual({ count: 0 })
  expect(notices).toEqual(['store.newer'])
  expect(() => file.update(() => ({ count: 1 }))).toThrow('store.newer')
  expect(environment.read('a.json')).toBe(newerText)
})

test('reads a file with a BOM and CRLF line endings, as Notepad saves it', () => {
  expect(createFixture({ 'a.json': '\uFEFF{"version": 2,\r\n"count": 3}\r\n' }).file.read()).toEqual({ count: 3 })
})

test('reports an unreadable file, and leaves it unchanged', () => {
  const { environment, notices, file } = createFixture({ 'a.json/inside': 'kept' })
  expect(file.readOrInitial()).toEqual({ count: 0 })
  expect(notices).toEqual(['store.unreadable'])
  expect(environment.read('a.json/inside')).toBe('kept')
})

const VERSION_3_FORMAT = {
  version: 3,
  schema: z.object({ counts: z.array(z.number()) }),
  initial: { counts: [] },
  migrations: {
    1: (content) => ({ count: z.object({ total: z.number() }).parse(content).total }),
    2: (content) => ({ counts: [content.count] }),
  },
}

test.for(['{"version": 1, "total": 7}', '{"version": 2, "count": 7}', '{"version": 3, "counts": [7]}'])(
  'migrates in memory on read, and on disk on update: %s',
  (storedText) => {
    const environment = createTemporaryEnvironment({ 'a.json': storedText })
    const file = new StoredFile(environment.path('a.json'), VERSION_3_FORMAT, () => expect.unreachable())
    expect(file.read()).toEqual({ counts: [7] })
    expect(fs.readdirSync(environment.home).map(environment.read)).toEqual([storedText])
    file.update(({ counts }) => ({ counts: [...counts, 8] }))
    expect(JSON.parse(environment.read('a.json'))).toEqual({ version: 3, counts: [7, 8] })
  },
)

test('quarantines an older file that its migration rejects', () => {
  const environment = createTemporaryEnvironment({ 'a.json': '{"version": 1, "total": "x"}' })
  const notices = []
  const file = new StoredFile(environment.path('a.json'), VERSION_3_FORMAT, ({ id }) => notices.push(id))
  expect(file.read()).toEqual({ counts: [] })
  expect(notices).toEqual(['store.damaged'])
})

test('neither quarantines nor overwrites an older file that has no migration', () => {
  const olderText = '{"version": 1, "total": 7}'
  const { environment, file } = createFixture({ 'a.json': olderText })
  expect(() => file.update(() => ({ count: 1 }))).toThrow('store.unreadable')
  expect(fs.readdirSync(environment.home).map(environment.read)).toEqual([olderText])
})

test('reads while the lock is held, and acquires the stale lock of a killed process', () => {
  const { environment, file } = createFixture({ 'a.json': '{"version": 2, "count": 3}' })
  const lockPath = environment.path('a.json.lock')
  fs.mkdirSync(lockPath)
  expect(file.read()).toEqual({ count: 3 })
  expect(fs.existsSync(lockPath)).toBe(true)
  fs.utimesSync(lockPath, 0, 0)
  expect(file.update(({ count }) => ({ count: count + 1 }))).toEqual({ count: 4 })
  expect(fs.readdirSync(environment.home)).toEqual(['a.json'])
})

test('concurrent processes lose no update', { timeout: 120_000 }, async () => {
  const [processCount, updateCount] = [3, 60]
  const { environment, file } = createFixture({})
  const scriptArguments = [path.join(import.meta.dirname, 'increment-counter.ts'), file.path, String(updateCount)]
  const children = Array.from({ length: processCount }, () =>
    spawn(process.execPath, scriptArguments, { env: environment.env, stdio: ['pipe', 'pipe', 'inherit'] }),
  )
  const exitCodes = Promise.all(children.map(async (child) => (await once(child, 'exit'))[0]))
  await Promise.all(children.map((child) => once(child.stdout, 'data')))
  for (const child of children) child.stdin.end('start\n')
  expect(await exitCodes).toEqual(Array(processCount).fill(0))
  expect(file.read()).toEqual({ count: processCount * updateCount })
  expect(fs.readdirSync(environment.home)).toEqual(['a.json'])
})
