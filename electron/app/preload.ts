import { contextBridge, ipcRenderer, webUtils } from 'electron'
import {
  DROP_CHANNEL,
  EVENT_CHANNEL,
  LAST_VIEW_CHANNEL,
  REQUEST_CHANNEL,
  type PreloadBridge,
} from '../../shared/ipc/bridge.ts'

// Requested eagerly, so that it has resolved by the time the page loads.
const lastView: Promise<string | undefined> = ipcRenderer.invoke(LAST_VIEW_CHANNEL)

const bridge: PreloadBridge = {
  getLastView: () => lastView,
  invokeRequest: (name, input) => ipcRenderer.invoke(REQUEST_CHANNEL, name, input),
  // Do not forward Electron's event object: it would expose `ipcRenderer` to the page.
  addListener: (listener) =>
    void ipcRenderer.on(EVENT_CHANNEL, (_event, name: string, payload) => listener(name, payload)),
}

// Dropped paths bypass the page, which can neither read them nor forge a drop event.
function forwardDroppedFiles({ isTrusted, dataTransfer }: DragEvent): void {
  const paths = [...(dataTransfer?.files ?? [])].map((file) => webUtils.getPathForFile(file)).filter(Boolean)
  if (isTrusted && paths.length > 0) ipcRenderer.send(DROP_CHANNEL, paths)
}

window.addEventListener('drop', forwardDroppedFiles, { capture: true })
contextBridge.exposeInMainWorld('skillDesk', bridge)
