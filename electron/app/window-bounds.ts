import path from 'node:path'
import { screen, type BrowserWindow, type Rectangle } from 'electron'
import * as z from 'zod/mini'
import { StoredFile } from '../storage/stored-file.ts'
import { showNotice } from './events.ts'
import { logMainProcessError } from './main-logger.ts'

const schema = z.object({
  bounds: z.optional(z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })),
  isMaximized: z.boolean(),
})

const DEFAULT_SIZE = { width: 1280, height: 820 }

const intersects = (a: Rectangle, b: Rectangle) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/** Opens the window with the bounds that it had when last closed, and saves them on close. */
export function openWindowWithSavedBounds(
  dataDir: string,
  createWindow: (bounds: Partial<Rectangle>) => BrowserWindow,
): BrowserWindow {
  const format = { version: 1, schema, initial: { isMaximized: false } }
  const file = new StoredFile<z.infer<typeof schema>>(path.join(dataDir, 'window.json'), format, showNotice)
  const { bounds, isMaximized } = file.readOrInitial()
  // The display that contained `bounds` may have been disconnected.
  const isOnScreen = bounds && screen.getAllDisplays().some(({ workArea }) => intersects(workArea, bounds))
  const window = createWindow(isOnScreen ? bounds : DEFAULT_SIZE)
  if (isMaximized) window.maximize()
  window.on('close', () => {
    try {
      file.update(() => ({ bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }))
    } catch (error) {
      logMainProcessError(error)
    }
  })
  return window
}
