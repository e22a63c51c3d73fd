import { McpServer, type CallToolResult } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import * as z from 'zod'
import manifest from '../../package.json' with { type: 'json' }
import { toErrorMessage } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import type { RoutingService } from '../features/routing/routing-service.ts'
import type { AppServices } from '../services.ts'
import { maskSecrets } from '../../shared/secrets/mask.ts'
import { checkResultSchema, checkSkills } from './check-skills.ts'
import { diagnoseSkill, diagnosisResultSchema } from './diagnose-skill.ts'
import { readSkill } from './read-skill.ts'
import { searchResultSchema, serializeSearchResult } from './search-skill.ts'
import type { McpSkillProvider } from './skill-provider.ts'

const RESULT_LIMITS = { default: 5, max: 25 }
const MAX_PATH_CHARACTERS = 4096
const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false }

const toTextContent = (texts: readonly string[]) => texts.map((text) => ({ type: 'text' as const, text }))

const toStructuredResult = (value: Record<string, unknown>): CallToolResult => ({
  structuredContent: value,
  content: toTextContent([JSON.stringify(value)]),
})

function createServer(
  skillProvider: McpSkillProvider,
  services: AppServices,
  routing: RoutingService,
  t: Translate,
): McpServer {
  const server = new McpServer(
    { name: manifest.name, title: manifest.productName, version: manifest.version },
    { instructions: t('mcp.instructions') },
  )
  async function runToolHandler(handler: () => CallToolResult | Promise<CallToolResult>): Promise<CallToolResult> {
    try {
      return await handler()
    } catch (error) {
      return { isError: true, content: toTextContent([maskSecrets(t(toErrorMessage(error)))]) }
    }
  }

  server.registerTool(
    'search_skill',
    {
      description: t('mcp.search'),
      inputSchema: z.object({
        query: z.string().trim().min(1).describe(t('mcp.search.query')),
        limit: z.number().int().min(1).max(RESULT_LIMITS.max).default(RESULT_LIMITS.default),
      }),
      outputSchema: searchResultSchema,
      annotations,
    },
    ({ query, limit }) =>
      runToolHandler(async () => {
        const searchResults = serializeSearchResult(
          await routing.searchSkills(skillProvider.getSnapshot().served, query, limit),
        )
        return toStructuredResult(searchResults)
      }),
  )
  server.registerTool(
    'read_skill',
    {
      description: t('mcp.read'),
      inputSchema: z.object({ path: z.string().trim().min(1).max(MAX_PATH_CHARACTERS).describe(t('mcp.read.path')) }),
      annotations,
    },
    ({ path }) =>
      runToolHandler(() => {
        const { text, notes } = readSkill(skillProvider, path)
        return { content: toTextContent([...(text === undefined ? [] : [text]), ...notes.map((note) => t(note))]) }
      }),
  )
  const skillName = z.string().trim().max(MAX_PATH_CHARACTERS)
  server.registerTool(
    'check_skills',
    {
      description: t('mcp.check'),
      inputSchema: z.object({ skill: skillName.optional().describe(t('mcp.check.skill')) }),
      outputSchema: checkResultSchema,
      annotations,
    },
    ({ skill }) => runToolHandler(async () => toStructuredResult(await checkSkills(skillProvider, services, skill, t))),
  )
  server.registerTool(
    'diagnose_skill',
    {
      description: t('mcp.diagnose'),
      inputSchema: z.object({
        skill: skillName.min(1).describe(t('mcp.diagnose.skill')),
        request: z.string().trim().min(1).describe(t('mcp.diagnose.request')),
        agent: z.string().trim().max(MAX_PATH_CHARACTERS).optional().describe(t('mcp.diagnose.agent')),
      }),
      outputSchema: diagnosisResultSchema,
      annotations,
    },
    (input) => runToolHandler(async () => toStructuredResult(await diagnoseSkill(skillProvider, services, input, t))),
  )
  return server
}

/** Resolves when the client disconnects. Searches use lexical matching until the skills are indexed. */
export async function runMcpServer(
  skillProvider: McpSkillProvider,
  services: AppServices,
  t: Translate,
  logMessage: (text: string) => void,
): Promise<void> {
  const routing = await services.getRoutingService()
  // The transport pauses stdin when the client stops reading or sends an oversized message.
  const clientDisconnected = new Promise((resolve) =>
    process.stdin.once('end', resolve).once('close', resolve).once('pause', resolve),
  )
  const logError = (error: unknown) => logMessage(t(toErrorMessage(error)))
  const connection = serveStdio(() => createServer(skillProvider, services, routing, t), { onerror: logError })
  const { served } = skillProvider.getSnapshot()
  logMessage(t('mcp.serving', { count: served.length }))
  routing.indexSkills(served).catch(logError)
  await clientDisconnected
  await connection.close()
}
