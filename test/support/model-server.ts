import http from 'node:http'
import { detectProtocol } from './model-protocols.ts'
import { addReasoning, findRejection, getOutputLimit } from './model-requirements.ts'

/**
 * Starts a mock model server on loopback. The request path selects the protocol: OpenAI's two, Anthropic's, Gemini's or
 * Ollama's. `script(call)` may be async, and receives `{ protocol, request, system, skills: [{ name, description }], tools,
 * body, headers, index }`. It returns one of: a skill name or an array of names, to activate them; `null`, to respond
 * with no skill; `{ text, calls: [{ tool, input }], finish: 'length' | 'refusal', promptTokens }` for any other reply;
 * `{ status, body, headers }` for a raw HTTP response, such as an error; `{ drop: true }` to destroy the connection.
 * The connection check is handled automatically unless `scriptCheck` is set. `maxOutputTokens` rejects a higher limit.
 * `reasoning: { tokens, field }` spends `tokens` of the limit before each reply, and requires its state in later turns.
 */
export async function startModelServer(script: any = () => null, options: any = {}) {
  const { models = ['test-model'], key, scriptCheck = false, routes = {}, reasoning } = options
  const calls: any[] = []
  const receivedRequests: any[] = []

  async function handleRequest(request, rawBody) {
    const { pathname, searchParams } = new URL(request.url, 'http://loopback')
    const { headers } = request
    const body = rawBody ? JSON.parse(rawBody) : undefined
    receivedRequests.push({ method: request.method, url: request.url, headers, body })
    if (routes[pathname]) return routes[pathname]({ body, headers, url: request.url })
    const protocol = detectProtocol(pathname, headers)
    if (!protocol) return { status: 404, body: { error: { message: 'Not found' } } }
    if (key && protocol.getApiKey(headers) !== key) return protocol.invalidKeyResponse
    if (!protocol.isChatPath(pathname)) return { body: protocol.listModels(pathname, models, searchParams) }

    const rejection = findRejection(protocol.name, body, options)
    if (rejection) return rejection
    const parsedRequest = protocol.read(body)
    const skills = parseListedSkills(parsedRequest.system)
    const call = {
      protocol: protocol.name,
      ...parsedRequest,
      skills,
      body,
      headers,
      bytes: Buffer.byteLength(rawBody),
      index: calls.length,
    }
    const isConnectionCheck = !scriptCheck && skills.some(({ name }) => name === CONNECTION_CHECK_SKILL)
    if (!isConnectionCheck) calls.push(call)
    const reply = normalizeReply(isConnectionCheck ? CONNECTION_CHECK_SKILL : await server.script(call), call)
    if (reply.status || reply.drop) return reply
    const isCutOff = getOutputLimit(body) <= reasoning?.tokens
    const response = protocol.write(
      { calls: [], promptTokens: Math.ceil(call.bytes / 4), ...(isCutOff ? { finish: 'length' } : reply) },
      body,
    )
    return reasoning ? addReasoning(protocol.name, response, reasoning) : response
  }

  const httpServer = http.createServer(async (request, response) => {
    const chunks: Buffer[] = []
    for await (const chunk of request) chunks.push(chunk)
    const { status = 200, body, headers, drop } = await handleRequest(request, Buffer.concat(chunks).toString())
    if (drop) return void request.socket.destroy()
    response.writeHead(status, { 'content-type': 'application/json', ...headers })
    response.end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  await new Promise<void>((resolve) => httpServer.listen(0, '127.0.0.1', resolve))
  const origin = `http://127.0.0.1:${(httpServer.address() as any).port}`
  const server = {
    origin,
    /** The base URL for an OpenAI-compatible client. */
    url: `${origin}/v1`,
    script,
    /** The calls passed to `script`, in order. */
    calls,
    /** Every HTTP request. */
    received: receivedRequests,
    close() {
      httpServer.closeAllConnections()
      return new Promise<void>((resolve) => httpServer.close(() => resolve()))
    },
  }
  return server
}

/**
 * A script that selects the skill whose description shares the most words with `request`, so that editing a description
 * changes the result.
 */
export function selectSkillByWordOverlap({ request, skills }) {
  const extractWords = (text) => new Set(text.toLowerCase().match(/[a-z]{4,}|\p{Script=Han}/gu))
  const requestWords = [...extractWords(request)]
  const scoredSkills = skills.map(({ name, description }) => {
    const descriptionWords = extractWords(description)
    return { name, score: requestWords.filter((word) => descriptionWords.has(word)).length }
  })
  return scoredSkills.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.name ?? null
}

const CONNECTION_CHECK_SKILL = 'lighthouse-log'
const XML_ENTITIES = { lt: '<', gt: '>', amp: '&' }
const unescapeXml = (text) => text.replace(/&(lt|gt|amp);/g, (_, name) => XML_ENTITIES[name])

export function parseListedSkills(systemPrompt) {
  const xmlMatches = [...systemPrompt.matchAll(/<name>(.*?)<\/name>\s*(?:<description>(.*?)<\/description>)?/gs)]
  const listItemMatches = [...systemPrompt.matchAll(/^- (\S+?)(?::(?: (.*?))?)?(?: \(file: (.*)\))?$/gm)]
  return (xmlMatches.length > 0 ? xmlMatches : listItemMatches).map(([, name, description = '', file]) => ({
    name: unescapeXml(name),
    description: unescapeXml(description),
    file,
  }))
}

function normalizeReply(reply, { tools, skills }) {
  if (reply === null || reply === undefined) return { text: 'I can answer that myself.' }
  if (typeof reply !== 'string' && !Array.isArray(reply)) return reply
  const tool = tools.find(({ name }) => /skill/i.test(name)) ?? tools[0]
  const [parameterName] = Object.keys(tool.schema.properties)
  const getToolArgument = (name) => {
    const file = skills.find((skill) => skill.name === name)?.file ?? `/skills/${name}/SKILL.md`
    return /skill/i.test(tool.name) ? name : /cmd|command/.test(parameterName) ? `cat ${file}` : file
  }
  return {
    calls: [reply].flat().map((name) => ({ tool: tool.name, input: { [parameterName]: getToolArgument(name) } })),
  }
}
