import path from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

export const CLI_PATH = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')

export const createNodeServerConfig = (...directories) => ({
  command: process.execPath,
  args: [CLI_PATH, 'mcp', ...directories],
  env: {},
})

/**
 * Connects the SDK's client to a server spawned from a configuration entry (`command`, `args`, `env`), with `DISPLAY`
 * unset.
 */
export async function connectMcpClient(environment, { command, args, env } = createNodeServerConfig()) {
  const client = new Client({ name: 'test', version: '1' })
  const errors = []
  client.onerror = (error) => errors.push(error)
  const { DISPLAY: _display, ...headlessEnv } = environment.env
  await client.connect(
    new StdioClientTransport({
      command,
      args,
      env: { ...headlessEnv, ...env },
      cwd: environment.base,
      stderr: 'ignore',
    }),
  )
  const callTool = (name, input): Promise<any> => client.callTool({ name, arguments: input })
  return {
    client,
    /** Client errors, such as server output that could not be parsed. */
    errors,
    callTool,
    search: async (query) => (await callTool('search_skill', { query })).structuredContent,
    async read(location) {
      const { isError = false, content } = await callTool('read_skill', { path: location })
      return { isError, text: content.map(({ text }) => text).join('\n') }
    },
  }
}
