import { BrowserWindow, clipboard, nativeTheme, net, Notification, safeStorage, shell } from 'electron'
import { ARCHIVE_LIMITS } from '../../shared/install/limits.ts'
import { readLimitedBody } from '../platform/http.ts'
import type { MainProcessRpc } from './thread-contract.ts'
import { focusMainWindow } from './window.ts'
import { fileDialogs } from './file-dialogs.ts'

const fetchControllers = new Map<number, AbortController>()

async function hasKeyring(): Promise<boolean> {
  // The `basic_text` backend encrypts with a password that is compiled into Chromium and protects nothing.
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return false
  // Electron 41, the test runtime, lacks the asynchronous API, and Electron 46 lacks the synchronous one.
  return 'encryptStringAsync' in safeStorage && safeStorage.isAsyncEncryptionAvailable()
}

export const mainProcess: Omit<MainProcessRpc, 'emit' | 'getShellVariables'> = {
  async fetch(id, { url, ...request }) {
    if (!/^https?:/.test(url)) throw new Error('Only web addresses are fetched')
    const controller = new AbortController()
    fetchControllers.set(id, controller)
    try {
      const response = await net.fetch(url, {
        ...request,
        signal: controller.signal,
        credentials: 'omit',
        cache: 'no-store',
      })
      // Bounds memory use. An archive is the largest response that the app requests.
      const { buffer: body } = new Uint8Array(await readLimitedBody(response, ARCHIVE_LIMITS.archiveBytes))
      return { status: response.status, headers: [...response.headers], body }
    } finally {
      fetchControllers.delete(id)
    }
  },
  abortFetch: (id) => fetchControllers.get(id)?.abort(),
  moveToTrash: (path) => shell.trashItem(path),
  revealInFileManager: async (path) => shell.showItemInFolder(path),
  openWebLink: (url) => shell.openExternal(url),
  copyText: async (text) => clipboard.writeText(text),
  async setAppearance({ language, theme }) {
    nativeTheme.themeSource = theme
    const { installApplicationMenu } = await import('./menu.ts')
    await installApplicationMenu(language)
  },
  async showSystemNotice(notice) {
    if (BrowserWindow.getFocusedWindow() || !Notification.isSupported()) return
    new Notification(notice).on('click', focusMainWindow).show()
  },
  ...fileDialogs,
  encryptSecret: async (secret) =>
    (await hasKeyring()) ? (await safeStorage.encryptStringAsync(secret)).toString('base64') : undefined,
  decryptSecret: async (encrypted) => (await safeStorage.decryptStringAsync(Buffer.from(encrypted, 'base64'))).result,
}
