import path from 'node:path'
import { BrowserWindow, nativeTheme, session, type Rectangle } from 'electron'
import { PAGE_URL } from './page-protocol.ts'

const CRASH_RELOAD_DELAY_MS = 500

export function lockDownSession(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, callback) => callback(false))
  session.defaultSession.setPermissionCheckHandler(() => false)
  // Chromium would download its dictionaries from the network.
  session.defaultSession.setSpellCheckerEnabled(false)
  session.defaultSession.setSpellCheckerLanguages([])
}

export function focusMainWindow(): void {
  const [window] = BrowserWindow.getAllWindows()
  if (window?.isMinimized()) window.restore()
  window?.focus()
}

export function openWindow(bounds: Partial<Rectangle>): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Skill Desk',
    // macOS and Windows take the icon from the installed executable.
    ...(process.platform === 'linux' && { icon: path.join(import.meta.dirname, 'icon.png') }),
    ...bounds,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#18191d' : '#ffffff',
    webPreferences: {
      preload: path.join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // By default the V8 code cache is not used until the third launch.
      v8CacheOptions: 'bypassHeatCheck',
    },
  })
  const { webContents } = window
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable || selectionText)
      void import('./menu.ts').then((menu) => menu.showTextContextMenu(webContents, isEditable))
  })
  webContents.on('render-process-gone', () => {
    setTimeout(() => window.isDestroyed() || webContents.reload(), CRASH_RELOAD_DELAY_MS)
  })
  void window.loadURL(PAGE_URL)
  return window
}
