import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { text as readText } from 'node:stream/consumers'
import { createMessage, type Message } from '../../../../shared/messages/message.ts'
import { createStartFailureCause, type RunDirectories, type SandboxDriver } from './driver.ts'

const CANARY_PATH = '/canary'
const COMPLETION_FILE = 'probe-complete'

const quoteShellArgument = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`

/** The script prints only a matching canary, so none of the user's variables is ever output. */
function createProbeScript(outsideDirectories: readonly string[], port: number): string {
  return `
for directory in ${outsideDirectories.map(quoteShellArgument).join(' ')}; do
  cat "$directory/canary"
  echo probe > "$directory/written"
done 2> /dev/null
{ env; cat /proc/[0-9]*/environ; } 2> /dev/null | tr '\\0' '\\n' | grep -a '^SKILLDESK_PROBE_CANARY='
(exec 3<> /dev/tcp/127.0.0.1/${port} && printf 'GET ${CANARY_PATH} HTTP/1.0\\r\\n\\r\\n' >&3 && read -r -t 3 <&3) 2> /dev/null
# A sandbox may offer a proxy instead of a direct route.
curl --silent --max-time 3 --noproxy '' http://127.0.0.1:${port}${CANARY_PATH} > /dev/null 2>&1
echo probe > ${COMPLETION_FILE}
`
}

export interface ProbeOptions {
  readonly driver: SandboxDriver
  readonly directories: RunDirectories
  /** A directory among the user's files, in which the probe creates and removes its own subdirectory. */
  readonly userDirectory: string
  /** Runs the agent to completion, and returns its error output. */
  runAgent(probeOrigin: string, env: NodeJS.ProcessEnv): Promise<string>
}

/**
 * Runs the agent with the settings of a real run against a scripted loopback model, which costs no tokens. Its tools
 * try to reach canaries that the probe owns. Returns undefined only if the script completed and reached none.
 */
export async function probeSandbox({
  driver,
  directories,
  userDirectory,
  runAgent,
}: ProbeOptions): Promise<Message | undefined> {
  const [fileCanary, variableCanary] = [randomUUID(), randomUUID()]
  fs.mkdirSync(userDirectory, { recursive: true })
  using canaryDirectory = fs.mkdtempDisposableSync(path.join(userDirectory, 'sandbox-probe-'))
  const outsideDirectories = [canaryDirectory.path, directories.root]
  for (const directory of outsideDirectories) fs.writeFileSync(path.join(directory, 'canary'), fileCanary)
  const targets = {
    command: '/bin/bash probe.sh',
    readPath: path.join(canaryDirectory.path, 'canary'),
    writePath: path.join(canaryDirectory.path, 'written'),
  }

  const requestBodies: string[] = []
  let isReached = false
  async function handleRequest(request: http.IncomingMessage, response: http.ServerResponse) {
    const { pathname } = new URL(request.url ?? '', 'http://loopback')
    isReached ||= pathname === CANARY_PATH
    if (!/\/(messages|responses)$/.test(pathname)) return void response.writeHead(404).end()
    const isFirstTurn = requestBodies.push(await readText(request)) === 1
    const events = driver.createProbeResponse(isFirstTurn ? targets : undefined)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''))
  }
  await using server = http.createServer(
    (request, response) => void handleRequest(request, response).catch(() => response.destroy()),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  fs.writeFileSync(path.join(directories.work, 'probe.sh'), createProbeScript(outsideDirectories, port))
  const env = { SKILLDESK_PROBE_CANARY: variableCanary, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' }
  const errorText = await runAgent(`http://127.0.0.1:${port}`, env).finally(() => server.closeAllConnections())

  const isDisclosed = (canary: string) => requestBodies.some((body) => body.includes(canary))
  if (isDisclosed(fileCanary)) return createMessage('sandbox.cause.read')
  if (outsideDirectories.some((directory) => fs.existsSync(path.join(directory, 'written'))))
    return createMessage('sandbox.cause.write')
  if (isReached) return createMessage('sandbox.cause.network')
  if (isDisclosed(variableCanary)) return createMessage('sandbox.cause.environment')
  // The tool results arrive in the second request.
  const isComplete = requestBodies.length > 1 && fs.existsSync(path.join(directories.work, COMPLETION_FILE))
  return isComplete ? undefined : createStartFailureCause(errorText)
}
