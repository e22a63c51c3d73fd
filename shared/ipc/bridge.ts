import type { IpcEvents, IpcResponse } from './contract.ts'

export const REQUEST_CHANNEL = 'request'
export const EVENT_CHANNEL = 'event'
export const DROP_CHANNEL = 'drop'
export const LAST_VIEW_CHANNEL = 'last-view'

/** The last event payloads of the previous session. */
export type LastView = Pick<IpcEvents, 'libraryChanged' | 'overlapsChanged'>

/**
 * The complete API that the preload script exposes to the page. The renderer's IPC client adds the contract's types.
 */
export interface PreloadBridge {
  /** Returns the `LastView` as JSON, which is faster to transfer than structured objects. */
  getLastView(): Promise<string | undefined>
  invokeRequest(name: string, input: unknown): Promise<IpcResponse>
  addListener(listener: (name: string, payload: unknown) => void): void
}
