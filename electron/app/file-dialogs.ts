import path from 'node:path'
import { app, BrowserWindow, dialog, type OpenDialogOptions } from 'electron'
import type { MainProcessApi } from '../platform/main-process-api.ts'

/** From Electron 43, a dialog with no `defaultPath` opens in Downloads, and no longer where the user last was. */
const lastDirectories: { directory?: string; file?: string; save?: string } = {}

async function showOpenDialog(kind: 'directory' | 'file', dialogOptions: OpenDialogOptions): Promise<string[]> {
  const defaultPath = lastDirectories[kind] ?? app.getPath(kind === 'directory' ? 'home' : 'downloads')
  const options = { ...dialogOptions, defaultPath }
  const [window] = BrowserWindow.getAllWindows()
  const { filePaths } = await (window ? dialog.showOpenDialog(window, options) : dialog.showOpenDialog(options))
  if (filePaths[0]) lastDirectories[kind] = path.dirname(filePaths[0])
  return filePaths
}

export const fileDialogs: Pick<MainProcessApi, 'pickDirectory' | 'pickFiles' | 'pickSavePath'> = {
  pickDirectory: async () =>
    (await showOpenDialog('directory', { properties: ['openDirectory', 'showHiddenFiles'] }))[0],
  pickFiles: ({ extensions, allowMultiple }) =>
    showOpenDialog('file', {
      properties: allowMultiple ? ['openFile', 'multiSelections'] : ['openFile'],
      filters: extensions && [{ name: extensions.join(', '), extensions }],
    }),
  async pickSavePath(fileName) {
    const defaultPath = path.join(lastDirectories.save ?? app.getPath('downloads'), fileName)
    const { filePath } = await dialog.showSaveDialog({ defaultPath })
    if (filePath) lastDirectories.save = path.dirname(filePath)
    return filePath || undefined
  },
}
