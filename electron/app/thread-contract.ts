import path from 'node:path'
import type { IpcEvents } from '../../shared/ipc/contract.ts'
import type { MainProcessApi } from '../platform/main-process-api.ts'
import type { IpcRouter } from '../ipc/router.ts'

export const BACKGROUND_SCRIPT = path.join(import.meta.dirname, 'background.cjs')

export interface SerializedRequest {
  readonly url: string
  readonly method: string
  readonly headers: [string, string][]
  readonly redirect: RequestRedirect
  readonly body?: ArrayBuffer
}

export interface SerializedResponse {
  readonly status: number
  readonly headers: [string, string][]
  readonly body: ArrayBuffer
}

/**
 * The main-process methods that the background thread can call. A `Response` is not structured-cloneable, so `fetch`
 * uses serialized values.
 */
export interface MainProcessRpc extends Omit<MainProcessApi, 'fetch'> {
  fetch(id: number, request: SerializedRequest): Promise<SerializedResponse>
  abortFetch(id: number): void
  emit(name: keyof IpcEvents, payload: unknown): void
  getShellVariables(): Promise<Record<string, string>>
}

export interface BackgroundRpc extends IpcRouter {
  close(): Promise<void>
  /** Files that were dropped on the window, or opened with the app. */
  receiveFiles(paths: readonly string[]): void
}

export interface BackgroundWorkerData {
  readonly systemLocale: string
}

/** Disables birpc's timeout, because a file dialog or a test run can take arbitrarily long. */
export const NO_TIMEOUT = -1
