import { availableParallelism } from 'node:os'
import path from 'node:path'
import { app, ipcMain, Menu, type BrowserWindow, type MenuItemConstructorOptions, type WebFrameMain } from 'electron'
import { desktopName } from '../../package.json'
import { DROP_CHANNEL, LAST_VIEW_CHANNEL, REQUEST_CHANNEL } from '../../shared/ipc/bridge.ts'
import { createLastViewCache } from '../storage/last-view-cache.ts'
import { getHostEnvironment } from '../platform/host-environment.ts'
import { readMissingShellVariables } from '../platform/shell-environment.ts'
import { BackgroundThread } from './background-thread.ts'
import { mainProcess } from './main-process-api.ts'
import { emitToRenderer, showNotice, flushPendingEvents } from './events.ts'
import { subscribeToOpenedFiles } from './opened-files.ts'
import { registerPageScheme, PAGE_URL, servePages } from './page-protocol.ts'
import { computeBuildId } from './build-id.ts'
import { focusMainWindow, lockDownSession, openWindow } from './window.ts'
import { openWindowWithSavedBounds } from './window-bounds.ts'

const host = getHostEnvironment()
const { dataDir } = host

/**
 * Shown until the translated menus are built. macOS needs these roles for paste and quit; on other platforms a menu bar
 * added later would shift the layout.
 */
const PLACEHOLDER_MENUS: MenuItemConstructorOptions[] =
  process.platform === 'darwin' ? [{ role: 'appMenu' }, { role: 'editMenu' }] : [{ label: ' ', submenu: [] }]

function startApp(): void {
  let window: BrowserWindow | undefined
  const systemLocale = app.getPreferredSystemLanguages()[0] ?? 'en'
  // Spawn the login shell before Chromium's child processes start. Otherwise it can inherit one of their IPC channels
  // and hold it open, and the window stays blank until the shell exits.
  const shellVariables = readMissingShellVariables(host)
  const backgroundThread = new BackgroundThread(
    { ...mainProcess, emit: emitToRenderer, getShellVariables: () => shellVariables },
    { systemLocale },
  )
  let lastView = createLastViewCache(dataDir, computeBuildId(), showNotice).readJson()
  // With two cores or fewer, an early scan would delay a window that can already render `lastView`.
  if (!lastView || availableParallelism() > 2) backgroundThread.ensureStarted()

  const isAppFrame = (frame: WebFrameMain | null) => frame === window?.webContents.mainFrame && frame?.url === PAGE_URL

  ipcMain.on(
    DROP_CHANNEL,
    ({ senderFrame }, paths: string[]) => isAppFrame(senderFrame) && backgroundThread.receiveFiles(paths),
  )
  subscribeToOpenedFiles((paths) => backgroundThread.receiveFiles(paths))
  ipcMain.handle(LAST_VIEW_CHANNEL, ({ senderFrame }) => {
    if (!isAppFrame(senderFrame)) return undefined
    // Return `lastView` only once, so that a reload after a renderer crash does not show stale data.
    const view = lastView
    lastView = undefined
    return view
  })
  ipcMain.handle(REQUEST_CHANNEL, ({ senderFrame }, name: unknown, input: unknown) => {
    if (!isAppFrame(senderFrame)) throw new Error('Unknown sender')
    flushPendingEvents()
    return backgroundThread.handleRequest(name, input)
  })

  // Windows shows notifications only for the AppUserModelID that the installer set on the app's shortcut.
  if (process.platform === 'win32') app.setAppUserModelId(desktopName)
  registerPageScheme()
  Menu.setApplicationMenu(null)
  void app.whenReady().then(() => {
    Menu.setApplicationMenu(Menu.buildFromTemplate(PLACEHOLDER_MENUS))
    servePages()
    lockDownSession()
    window = openWindowWithSavedBounds(dataDir, openWindow)
  })
  app.on('second-instance', focusMainWindow)
  app.on('window-all-closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void backgroundThread.close().then(() => app.exit())
  })
}

app.setPath('userData', path.join(dataDir, 'window'))
if (app.requestSingleInstanceLock()) startApp()
else app.quit()
