import fs from 'node:fs'
import path from 'node:path'
import { createIpcRouter } from '../../electron/ipc/router.ts'
import { createServices } from '../../electron/services.ts'

/**
 * Creates the backend in a test environment, with a client for its requests and a temporary directory as the trash. A
 * failed request throws an error that starts with its message id.
 */
export function createTestBackend(environment, mainProcess = {}, build?) {
  const trashedPaths = []
  const events = []
  const moveToTrash = async (location) => {
    trashedPaths.push(path.join(fs.mkdtempSync(path.join(environment.base, 'trash-')), path.basename(location)))
    fs.renameSync(location, trashedPaths.at(-1))
  }
  const system = { moveToTrash, ...mainProcess } as any
  const services = createServices({ host: environment.host, systemLocale: 'en', system, build })
  const { handleRequest } = createIpcRouter(services, system, (name, payload) => void events.push({ name, payload }))
  const close = () => services[Symbol.asyncDispose]()

  async function invokeRequest(name, input = {}): Promise<any> {
    const response: any = await handleRequest(name, input)
    if (!response.ok) throw new Error(`${response.reason.id} ${JSON.stringify(response.reason.values ?? '')}`)
    return response.value
  }

  /** Applies the pending change that request `name` returns, and returns a function that undoes it. */
  async function applyRequest(name, input) {
    const { id: changeId } = await invokeRequest(name, input)
    const result = await invokeRequest('applyChange', { changeId })
    if (result.kind !== 'applied') throw new Error(result.message.id)
    return () => invokeRequest('undoChange', { changeId })
  }

  const getSkillId = (directoryName) =>
    services.getLibrary().state.skills.find((skill) => skill.directoryName === directoryName)?.id
  return { services, invokeRequest, applyRequest, getSkillId, trashedPaths, events, close }
}
