import type { EventEmitter } from 'node:events'
import type { IpcEvents } from '../../shared/ipc/contract.ts'

/** Services publish here. The IPC adapter forwards every event to the renderer, and the command line prints notices. */
export type EventBus = EventEmitter<
  { [Name in keyof IpcEvents]: [payload: IpcEvents[Name]] } & {
    /** Not forwarded: the composition root logs it and posts a notice. */
    backgroundErrorOccurred: [error: unknown]
  }
>
