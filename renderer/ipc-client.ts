import type { PreloadBridge, LastView } from '../shared/ipc/bridge.ts'
import type { IpcEvents, RequestInput, RequestOutput, RequestName } from '../shared/ipc/contract.ts'
import { UserFacingError } from '../shared/messages/message.ts'

const bridge = (window as unknown as { skillDesk: PreloadBridge }).skillDesk
const eventTarget = new EventTarget()
bridge.addListener((name, detail) => eventTarget.dispatchEvent(new CustomEvent(name, { detail })))

export async function loadLastView(): Promise<LastView | undefined> {
  const json = await bridge.getLastView()
  return json ? (JSON.parse(json) as LastView) : undefined
}

/** Sends an IPC request. Rejects with a `UserFacingError`; an unhandled rejection is shown as a toast. */
export async function invokeRequest<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name>,
): Promise<RequestOutput<Name>> {
  const response = await bridge.invokeRequest(name, input)
  if (!response.ok) throw new UserFacingError(response.reason.id, response.reason.values)
  return response.value as RequestOutput<Name>
}

export const subscribeToAllEvents = (listener: (name: string) => void) => bridge.addListener(listener)

/** Returns the function that unsubscribes `listener`. */
export function subscribeToEvent<Name extends keyof IpcEvents>(
  name: Name,
  listener: (payload: IpcEvents[Name]) => void,
): () => void {
  const handleEvent = (event: Event) => listener((event as CustomEvent<IpcEvents[Name]>).detail)
  eventTarget.addEventListener(name, handleEvent)
  return () => eventTarget.removeEventListener(name, handleEvent)
}
