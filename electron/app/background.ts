// Entry point of the worker thread that scans, checks, matches and writes, so that disk I/O never blocks the main
// process or the renderer.
import { setTimeout as delay } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import type { MainProcessApi } from '../platform/main-process-api.ts'
import { createIpcRouter } from '../ipc/router.ts'
import { createServices } from '../services.ts'
import { getHostEnvironment } from '../platform/host-environment.ts'
import { isMissingShellVariables } from '../platform/shell-environment.ts'
import { releaseMemoryWhenIdle } from './idle-memory.ts'
import { computeBuildId } from './build-id.ts'
import { NO_TIMEOUT, type BackgroundWorkerData, type BackgroundRpc, type MainProcessRpc } from './thread-contract.ts'

/** About the window's startup time. If the login shell takes longer, its variables are applied when they arrive. */
const SHELL_TIMEOUT_MS = 400

const mainRpc = createBirpc<MainProcessRpc, BackgroundRpc>(
  {
    handleRequest: async (name, input) => (await backendPromise).router.handleRequest(name, input),
    close: async () => (await backendPromise).services[Symbol.asyncDispose](),
    receiveFiles: async (paths) => (await (await backendPromise).services.getInstallSession()).receiveFiles(paths),
  },
  {
    post: (data) => parentPort?.postMessage(data),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['emit', 'abortFetch'],
    timeout: NO_TIMEOUT,
  },
)

let lastFetchId = 0

const fetchThroughMain: typeof fetch = async (input, init) => {
  const request = new Request(input, init)
  const { url, method, redirect, signal } = request
  const body = request.body ? await request.arrayBuffer() : undefined
  signal.throwIfAborted()
  const id = ++lastFetchId
  signal.addEventListener('abort', () => void mainRpc.abortFetch(id), { once: true })
  try {
    const reply = await mainRpc.fetch(id, { url, method, redirect, body, headers: [...request.headers] })
    return new Response(reply.body.byteLength > 0 ? reply.body : null, reply)
  } catch (error) {
    // Throw the same error types as the standard `fetch`, because callers distinguish them.
    throw request.signal.aborted ? request.signal.reason : new TypeError('fetch failed', { cause: error })
  }
}

const mainProcess: MainProcessApi = {
  fetch: fetchThroughMain,
  moveToTrash: mainRpc.moveToTrash,
  revealInFileManager: mainRpc.revealInFileManager,
  openWebLink: mainRpc.openWebLink,
  copyText: mainRpc.copyText,
  setAppearance: mainRpc.setAppearance,
  showSystemNotice: mainRpc.showSystemNotice,
  pickDirectory: mainRpc.pickDirectory,
  pickFiles: mainRpc.pickFiles,
  pickSavePath: mainRpc.pickSavePath,
  encryptSecret: mainRpc.encryptSecret,
  decryptSecret: mainRpc.decryptSecret,
}

async function startBackend() {
  const host = getHostEnvironment()
  // Skip the RPC when possible: it waits for the main process, which is busy opening the window.
  const shellRequest = isMissingShellVariables(host) ? mainRpc.getShellVariables() : Promise.resolve({})
  const environmentUpdate = shellRequest.then((variables) => Object.assign(process.env, variables))
  const isShellSlow = await Promise.race([environmentUpdate.then(() => false), delay(SHELL_TIMEOUT_MS, true)])
  const { systemLocale } = workerData as BackgroundWorkerData
  const services = createServices({ host, systemLocale, system: mainProcess, build: computeBuildId() })
  const router = createIpcRouter(services, mainProcess, (name, payload) => void mainRpc.emit(name, payload as never))
  if (isShellSlow) environmentUpdate.then(() => services.getLibrary().refresh([])).catch(services.reportError)
  releaseMemoryWhenIdle()
  return { services, router }
}

const backendPromise = startBackend()
