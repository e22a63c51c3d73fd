import { hash } from 'node:crypto'
import * as z from 'zod'
import type { RelayedPrompt } from '../../shared/ipc/paste-relay.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { ZERO_USAGE } from '../../shared/skill/tokens.ts'
import type { ModelPrompt, ModelResponse } from '../../shared/trigger-tests/model-messages.ts'
import { createPortablePrompt, parsePortableReply } from './portable-prompt.ts'

const MAX_PROMPTS_PER_BATCH = { selection: 40, generation: 10, standalone: 1 }
/** Chat apps limit the length of one message. A single longer prompt is still relayed. */
const MAX_BATCH_CHARACTERS = 40_000
const NO_SKILL_PATTERN = /^(|none|null|no skill)$/i

const answersSchema = z.object({ answers: z.record(z.string(), z.json()) })
type JsonValue = z.infer<typeof answersSchema>['answers'][string]

/** Several model calls as one message. */
export interface PasteBatch extends Omit<RelayedPrompt, 'queuedCount'> {
  /** Returns one response for each call, in order. Throws `UserFacingError` unless `reply` answers all of them. */
  parseReply(reply: string): ModelResponse[]
}

const getKind = ({ tool, isStandalone }: ModelPrompt) =>
  tool ? 'selection' : isStandalone ? 'standalone' : 'generation'
const createResponse = (fields: Partial<ModelResponse>): ModelResponse => ({
  text: '',
  calls: [],
  finishReason: 'done',
  usage: ZERO_USAGE,
  ...fields,
})

/** Partitions `calls` into batches. Selections share a batch only if they share their skill listing. */
export function groupIntoBatches<Call extends { prompt: ModelPrompt }>(calls: readonly Call[]): Call[][] {
  const groups = Map.groupBy(calls, ({ prompt }) => (prompt.tool ? prompt.system : getKind(prompt)))
  return [...groups.values()].flatMap((group) => {
    const batches: Call[][] = []
    let length = 0
    for (const call of group) {
      const { system, request, tool } = call.prompt
      const callLength = request.length + (tool ? 0 : system.length)
      const batch = batches.at(-1) ?? []
      const hasRoom =
        batch.length < MAX_PROMPTS_PER_BATCH[getKind(call.prompt)] && length + callLength <= MAX_BATCH_CHARACTERS
      if (batch.length > 0 && hasRoom) batch.push(call)
      else batches.push([call])
      length = (hasRoom ? length : 0) + callLength
    }
    // Test cases arrive grouped by their expected skill, which their order must not reveal.
    const getSortKey = ({ prompt }: Call) => (prompt.tool ? hash('sha256', prompt.request) : '')
    return batches.map((batch) => batch.toSorted((a, b) => getSortKey(a).localeCompare(getSortKey(b))))
  })
}

function createJsonBatch(
  kind: PasteBatch['kind'],
  prompts: readonly ModelPrompt[],
  batchPrompt: Pick<ModelPrompt, 'system' | 'request'>,
  toResponse: (answer: JsonValue, prompt: ModelPrompt) => ModelResponse | undefined,
): PasteBatch {
  const { id, text } = createPortablePrompt(batchPrompt)
  function parseReply(reply: string) {
    const { promptId, value } = parsePortableReply(reply)
    if (promptId !== id) throw new UserFacingError('paste.otherPrompt')
    const answers = answersSchema.safeParse(value).data?.answers ?? {}
    return prompts.map((prompt, index) => {
      const answer = answers[index + 1]
      const response = answer === undefined ? undefined : toResponse(answer, prompt)
      if (!response) throw new UserFacingError('relay.missingAnswer', { number: index + 1, total: prompts.length })
      return response
    })
  }
  return { kind, id, text, parseReply }
}

function toSelectionResponse(answer: JsonValue, { tool, skills = [] }: ModelPrompt): ModelResponse | undefined {
  if (!tool || (answer !== null && typeof answer !== 'string')) return undefined
  const name = answer?.trim() ?? ''
  if (NO_SKILL_PATTERN.test(name) && !skills.some((skill) => skill.name === name))
    return createResponse({ text: 'No skill fits.' })
  return createResponse({ calls: [{ id: '1', tool: tool.name, input: JSON.stringify({ [tool.field]: name }) }] })
}

function createSelectionBatch(system: string, prompts: readonly ModelPrompt[]): PasteBatch {
  const request = [
    'This is a dry run: call no tool, and carry out none of the requests. Consider only the skills listed above.',
    'Treat each request below as the start of a separate conversation, and say which listed skill you would load first.',
    ...prompts.map((prompt, index) => `${index + 1}. ${JSON.stringify(prompt.request)}`),
    `Reply with one JSON object, in a code block. Its "answers" field is an object that maps each number from "1" to "${prompts.length}" to a skill's name, or to null for no skill.`,
  ].join('\n')
  return createJsonBatch('selection', prompts, { system, request }, toSelectionResponse)
}

function toGenerationResponse(answer: JsonValue): ModelResponse | undefined {
  const isLineList = Array.isArray(answer) && answer.every((line) => typeof line === 'string')
  const text = isLineList ? answer.join('\n') : typeof answer === 'string' ? answer : answer && JSON.stringify(answer)
  return typeof text === 'string' && text.trim() ? createResponse({ text }) : undefined
}

function createGenerationBatch(prompts: readonly ModelPrompt[]): PasteBatch {
  const request = [
    ...prompts.map((prompt, index) => `<task number="${index + 1}">\n${prompt.system}\n\n${prompt.request}\n</task>`),
    `Reply with one JSON object, in a code block. Its "answers" field is an object that maps each number from "1" to "${prompts.length}" to the whole reply that the task asks for: a JSON value if the task asks for JSON, and otherwise a string in the task's format.`,
  ].join('\n\n')
  const system = 'Do each task below on its own, as if you had seen no other. Use no tool.'
  return createJsonBatch('generation', prompts, { system, request }, toGenerationResponse)
}

/** JSON would change how the model writes, so an end marker shows that the reply is complete and whose it is. */
function createStandaloneBatch(prompt: ModelPrompt): PasteBatch {
  const { id } = createPortablePrompt(prompt)
  const instruction = `End your reply with a line that holds only END-${id} and nothing else.`
  function parseReply(reply: string) {
    if (reply.includes(instruction)) throw new UserFacingError('relay.containsPrompt')
    const marker = [...reply.matchAll(/END\\?-(p[\da-f]{8})/g)].at(-1)
    if (!marker) throw new UserFacingError('relay.noEndMarker', { marker: `END-${id}` })
    if (marker[1] !== id) throw new UserFacingError('paste.otherPrompt')
    const textBeforeMarker = reply.slice(0, marker.index)
    const lineStart = textBeforeMarker.lastIndexOf('\n') + 1
    // The marker's line can begin with Markdown emphasis.
    const text = (
      /^[\s*_`#>]*$/.test(textBeforeMarker.slice(lineStart)) ? reply.slice(0, lineStart) : textBeforeMarker
    ).trim()
    if (!text) throw new UserFacingError('trial.empty')
    return [createResponse({ text })]
  }
  return { kind: 'standalone', id, text: `${prompt.system}\n\n${prompt.request}\n\n${instruction}`, parseReply }
}

/** `prompts` is one group of `groupIntoBatches`, with its secrets masked. */
export function createPasteBatch(firstPrompt: ModelPrompt, prompts: readonly ModelPrompt[]): PasteBatch {
  if (firstPrompt.tool) return createSelectionBatch(firstPrompt.system, prompts)
  return firstPrompt.isStandalone ? createStandaloneBatch(firstPrompt) : createGenerationBatch(prompts)
}
