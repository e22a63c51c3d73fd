import fs from 'node:fs'
import path from 'node:path'
import { EventEmitter } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'
import { PendingChangeStore } from '../../../../electron/changes/pending-changes.ts'
import { prepareRecordWrite } from '../../../../electron/storage/record-write.ts'
import { StoredFile } from '../../../../electron/storage/stored-file.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createTestChange, createTestWriter } from '../../../support/writing.ts'

const FORMAT = {
  version: 2,
  schema: z.object({ notes: z.record(z.string(), z.string()) }),
  initial: { notes: {} },
  migrations: { 1: (content) => ({ notes: content.entries }) },
}

function createFixture() {
  const environment = createTemporaryEnvironment({
    '.claude/skills/first/SKILL.md': 'old',
    '.claude/skills/second/SKILL.md': 'old',
  })
  const testWriter = createTestWriter(environment)
  const skillPaths = ['first', 'second'].map((name) => environment.path(`.claude/skills/${name}`))
  const file = new StoredFile(path.join(environment.host.dataDir, 'notes.json'), FORMAT, () => expect.unreachable())
  const change = {
    ...createTestChange(skillPaths.map((skillPath) => testWriter.write(skillPath, 'SKILL.md', 'new'))),
    records: skillPaths.map((skillPath) => ({
      skillPath,
      prepareWrite: (getKey) => prepareRecordWrite(file, ['notes', getKey(skillPath)], 'new'),
    })),
  }
  const readState = () => ({
    texts: skillPaths.map((skillPath) => fs.readFileSync(`${skillPath}/SKILL.md`, 'utf8')),
    notes: skillPaths.map((skillPath) => file.read().notes[testWriter.history.keys.getKey(skillPath)]),
  })
  return { ...testWriter, environment, skillPaths, file, change, readState }
}

/** Makes every rename fail for which `shouldFail` returns true, until the returned mock is restored. */
function injectRenameFailure(shouldFail) {
  const { renameSync } = fs
  const mock = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (shouldFail(String(to))) throw Object.assign(new Error('injected'), { code: 'ENOSPC' })
    renameSync(from, to)
  })
  onTestFinished(() => mock.mockRestore())
  return mock
}

const OLD_STATE = { texts: ['old', 'old'], notes: [undefined, undefined] }
const NEW_STATE = { texts: ['new', 'new'], notes: ['new', 'new'] }

test('applies and undoes records with the steps, and keeps entries that were added in between', async () => {
  const { writer, file, change, readState } = createFixture()
  const outcome: any = await writer.applyChange(change)
  expect(readState()).toEqual(NEW_STATE)
  file.update(({ notes }) => ({ notes: { ...notes, other: 'kept' } }))
  expect(await outcome.undo()).toEqual({ kind: 'applied' })
  expect(readState()).toEqual(OLD_STATE)
  expect(file.read()).toEqual({ notes: { other: 'kept' } })
})

test('writes the records of a change without steps, and migrates an older file first', async () => {
  const { environment, writer, file, change, readState } = createFixture()
  fs.mkdirSync(environment.host.dataDir, { recursive: true })
  fs.writeFileSync(file.path, '{"version": 1, "entries": {"other": "kept"}}')
  await writer.applyChange({ ...change, steps: [] })
  expect(readState()).toEqual({ ...OLD_STATE, notes: NEW_STATE.notes })
  expect(file.read().notes.other).toBe('kept')
})

test('rolls back the steps and earlier records if a record cannot be written', async () => {
  const { writer, file, change, readState } = createFixture()
  let writeCount = 0
  injectRenameFailure((destination) => destination === file.path && ++writeCount === 2)
  expect(await writer.applyChange(change)).toMatchObject({ kind: 'failed', message: { id: 'write.diskFull' } })
  expect(readState()).toEqual(OLD_STATE)
  expect(await writer.listInterruptedChanges()).toEqual([])
})

test.for([
  ['finish', NEW_STATE],
  ['undo', OLD_STATE],
  ['leave', { texts: ['new', 'old'], notes: ['new', undefined] }],
] as const)('recovery choice %s leaves each record consistent with its skill', async ([choice, expectedState]) => {
  const { writer, history, change, readState } = createFixture()
  let writeCount = 0
  const mock = injectRenameFailure((destination) => destination.endsWith('SKILL.md') && ++writeCount > 1)
  expect(await writer.applyChange(change)).toMatchObject({ message: { id: 'write.stuck' } })
  mock.mockRestore()
  const [{ id }] = await writer.listInterruptedChanges()
  // The failed rollback reset the position, which a crash during the second write does not.
  fs.writeFileSync(`${history.directory}/journal/${id}.position`, '1')
  expect(JSON.parse(fs.readFileSync(`${history.directory}/journal/${id}.json`, 'utf8')).version).toBe(2)
  expect(await writer.recoverChange(id, choice)).toEqual({ kind: 'applied' })
  expect(readState()).toEqual(expectedState)
})

test('a failed hook undoes the change and its records', async () => {
  const { library, writer, change, readState } = createFixture()
  const store = new PendingChangeStore(library, writer, new EventEmitter())
  const hooks = { onApplied: () => Promise.reject(Object.assign(new Error('injected'), { code: 'ENOSPC' })) }
  await expect(store.applyChangeOrThrow(change, hooks)).rejects.toThrow('write.diskFull')
  expect(readState()).toEqual(OLD_STATE)
})

test('reports that the files are still changed if the undo after a failed hook also fails', async () => {
  const { library, writer, skillPaths, change, readState } = createFixture()
  const store = new PendingChangeStore(library, writer, new EventEmitter())
  const { id } = store.previewChange(change, {
    onApplied() {
      fs.writeFileSync(`${skillPaths[0]}/SKILL.md`, 'external')
      throw new Error('injected')
    },
  })
  expect(await store.applyChange(id)).toMatchObject({
    kind: 'failed',
    message: { id: 'change.rollbackFailed', values: { undoCause: { id: 'write.changedSince' } } },
  })
  expect(readState().texts).toEqual(['external', 'new'])
})
