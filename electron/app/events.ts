import { BrowserWindow } from 'electron'
import { EVENT_CHANNEL } from '../../shared/ipc/bridge.ts'
import type { IpcEvents } from '../../shared/ipc/contract.ts'
import type { Message } from '../../shared/messages/message.ts'

/** Buffers the events that are emitted before the renderer has subscribed. Undefined once flushed. */
let pendingEvents: [keyof IpcEvents, unknown][] | undefined = []

export function emitToRenderer(name: keyof IpcEvents, payload: unknown): void {
  if (pendingEvents) pendingEvents.push([name, payload])
  else BrowserWindow.getAllWindows()[0]?.webContents.send(EVENT_CHANNEL, name, payload)
}

export const showNotice = (notice: Message) => emitToRenderer('noticePosted', notice)

export function flushPendingEvents(): void {
  const bufferedEvents = pendingEvents ?? []
  pendingEvents = undefined
  for (const event of bufferedEvents) emitToRenderer(...event)
}
