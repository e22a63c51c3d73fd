import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { hasUnsavedEdits, hasDiskConflict, EditorSession } from '../../../renderer/editor/session.ts'

const ORIGINAL_TEXT = '---\nname: notes\ndescription: Takes notes.\n---\nSteps\n'
const EDITED_TEXT = `${ORIGINAL_TEXT}More`
const EXTERNAL_TEXT = `${ORIGINAL_TEXT}External`

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const flushTimers = () => vi.runAllTimersAsync()

/**
 * Opens a session on an in-memory backend. `delayResponse(name)` delays that request's next response until the returned
 * function is called.
 */
async function openSession({ draft } = {}) {
  const backend = { diskText: ORIGINAL_TEXT, draft, history: [], findings: [], isConfirmed: true, failingRequest: '' }
  const listeners = {}
  const delays = new Map()
  const handlers = {
    openFile: () => ({
      key: 'key',
      directoryName: 'notes',
      fileName: 'SKILL.md',
      contents: backend.diskText === undefined ? { kind: 'missing' } : { kind: 'text', text: backend.diskText },
      draft: backend.draft,
    }),
    checkDraft: ({ text }) => backend.findings.map((createFinding) => createFinding(text)),
    saveDraft: ({ base, text }) => void (backend.draft = base === text ? undefined : { base, text }),
    previewSave: (input) => input,
    async archiveDraft({ text }) {
      backend.history.push(text)
      await delays.get('archiveDraft')
      backend.draft = undefined
    },
  }
  function writeFile({ text }) {
    backend.diskText = text
    if (backend.draft?.text === text) backend.draft = undefined
    return { kind: 'applied' }
  }
  const showToast = vi.fn()
  const session = new EditorSession({ id: 'notes', name: 'notes' }, 'SKILL.md', {
    async invokeRequest(name, input) {
      if (name === backend.failingRequest) throw new Error(`${name} failed`)
      const response = handlers[name](input)
      const delay = delays.get(name)
      delays.delete(name)
      await delay
      return response
    },
    reviewChange: async (preview) => backend.isConfirmed && Boolean(writeFile(preview)),
    applyChange: async (preview) => writeFile(preview),
    showToast,
    subscribeToRestart: (listener) => ((listeners.restartWorker = listener), () => delete listeners.restartWorker),
    subscribeToUnload: (listener) => ((listeners.unload = listener), () => delete listeners.unload),
  })
  function delayResponse(name) {
    const { promise, resolve } = Promise.withResolvers()
    delays.set(name, promise)
    return resolve
  }
  const closeSession = session.attachListeners()
  await session.loadFile()
  return { session, backend, listeners, showToast, closeSession, delayResponse, getState: session.store.getState }
}

test('continuous typing is stored as a draft without waiting for a pause, and the file is unchanged', async () => {
  const { session, backend } = await openSession()
  for (const suffix of 'abcde') {
    session.editText(ORIGINAL_TEXT + suffix)
    await vi.advanceTimersByTimeAsync(100)
  }
  expect(backend).toMatchObject({ diskText: ORIGINAL_TEXT, draft: { base: ORIGINAL_TEXT, text: `${ORIGINAL_TEXT}d` } })
})

test.each(['close', 'unload', 'restartWorker'])('%s stores the latest text immediately', async (event) => {
  const { session, backend, listeners, closeSession } = await openSession()
  session.editText(EDITED_TEXT)
  ;({ ...listeners, close: closeSession })[event]()
  expect(backend.draft.text).toBe(EDITED_TEXT)
})

test.each([EDITED_TEXT, ''])('the stored draft %j opens with its form', async (text) => {
  const { getState } = await openSession({ draft: { base: ORIGINAL_TEXT, text } })
  expect(getState()).toMatchObject({ base: ORIGINAL_TEXT, text, form: expect.any(Object) })
})

test('an external change replaces unedited text', async () => {
  const { session, backend, getState } = await openSession()
  backend.diskText = EXTERNAL_TEXT
  await session.loadFile()
  expect(getState()).toMatchObject({ base: EXTERNAL_TEXT, text: EXTERNAL_TEXT })
})

test.each([EXTERNAL_TEXT, undefined])(
  'an edit conflicts with the disk text %j until the user keeps the local version',
  async (diskText) => {
    const { session, backend, showToast, getState } = await openSession()
    session.editText(EDITED_TEXT)
    backend.diskText = diskText
    await session.loadFile()
    expect(hasDiskConflict(getState())).toBe(true)
    await session.saveFile()
    expect(showToast.mock.lastCall[0].id).toBe('editor.conflict.chooseFirst')
    expect(backend.diskText).toBe(diskText)
    await session.overwriteFile()
    await flushTimers()
    expect(backend.diskText).toBe(EDITED_TEXT)
    expect(hasUnsavedEdits(getState())).toBe(false)
  },
)

test('a cancelled or failed save keeps the edit, and the next save writes it', async () => {
  const { session, backend } = await openSession()
  session.editText(EDITED_TEXT)
  backend.isConfirmed = false
  await session.saveFile()
  backend.failingRequest = 'previewSave'
  await expect(session.saveFile()).rejects.toThrow('previewSave failed')
  expect(backend).toMatchObject({ diskText: ORIGINAL_TEXT, draft: { text: EDITED_TEXT } })
  Object.assign(backend, { isConfirmed: true, failingRequest: '' })
  await session.saveFile()
  await flushTimers()
  expect(backend).toMatchObject({ diskText: EDITED_TEXT, draft: undefined })
})

test('discarding records the edit in history, or retains it if that fails', async () => {
  const { session, backend, getState } = await openSession()
  session.editText(EDITED_TEXT)
  backend.failingRequest = 'archiveDraft'
  await expect(session.discardEdits({ id: 'editor.discarded' })).rejects.toThrow('archiveDraft failed')
  expect(getState().text).toBe(EDITED_TEXT)
  backend.failingRequest = ''
  await session.discardEdits({ id: 'editor.discarded' })
  await flushTimers()
  expect(backend.history).toEqual([EDITED_TEXT])
  expect(getState().text).toBe(ORIGINAL_TEXT)
})

test('a fix is recomputed for text typed after the last check', async () => {
  const { session, backend, getState } = await openSession()
  backend.findings.push(({ length }) => ({
    finding: { key: 'end' },
    fixes: [{ edits: [{ from: length, to: length, insert: '.' }] }],
  }))
  await session.loadFile()
  session.editText(EDITED_TEXT)
  await session.applyFix('end', 0)
  expect(getState().text).toBe(`${EDITED_TEXT}.`)
})

test.each(['saveFile', 'overwriteFile'])(
  'text typed during %s becomes a draft based on the saved text',
  async (method) => {
    const { session, backend, closeSession, delayResponse } = await openSession()
    session.editText(EDITED_TEXT)
    const sendResponse = delayResponse('previewSave')
    const savePromise = session[method]()
    session.editText(`${EDITED_TEXT} later`)
    await flushTimers()
    sendResponse()
    await savePromise
    closeSession()
    expect(backend.draft).toEqual({ base: EDITED_TEXT, text: `${EDITED_TEXT} later` })
  },
)

test('text typed while a discard is in flight is stored again', async () => {
  const { session, backend, closeSession, delayResponse } = await openSession()
  session.editText(EDITED_TEXT)
  const sendResponse = delayResponse('archiveDraft')
  const discardPromise = session.discardEdits({ id: 'editor.discarded' })
  session.editText(`${EDITED_TEXT} later`)
  await flushTimers()
  sendResponse()
  await discardPromise
  closeSession()
  expect(backend.draft?.text).toBe(`${EDITED_TEXT} later`)
})

test('a draft that could not be stored is retried on close', async () => {
  const { session, backend, closeSession, getState } = await openSession()
  backend.failingRequest = 'saveDraft'
  session.editText(EDITED_TEXT)
  await flushTimers()
  expect(getState().draftError).toBeDefined()
  backend.failingRequest = ''
  closeSession()
  expect(backend.draft?.text).toBe(EDITED_TEXT)
})

test('a read that started before a save does not restore stale text', async () => {
  const { session, delayResponse, getState } = await openSession()
  session.editText(EDITED_TEXT)
  const sendResponse = delayResponse('openFile')
  void session.loadFile()
  await session.saveFile()
  await flushTimers()
  sendResponse()
  await flushTimers()
  expect(getState()).toMatchObject({ base: EDITED_TEXT, text: EDITED_TEXT })
})

test('reloading an unchanged file keeps a space just typed in the form', async () => {
  const { session, getState } = await openSession()
  session.editForm({ when: 'Takes notes. ' })
  await session.loadFile()
  expect(getState().form.when).toBe('Takes notes. ')
})
