// What each provider documents as a reason to reject a request, for model-server.ts.

const createRejection = (message) => ({ status: 400, body: { error: { type: 'invalid_request_error', message } } })
const OPAQUE_STATE = 'b3BhcXVl'
const THOUGHT = 'Let me think.'

const hasFields = (value, fields) =>
  Object.entries(fields).every(([name, field]) => JSON.stringify(value?.[name]) === JSON.stringify(field))
const listAssistantMessages = ({ messages }) => messages.filter(({ role }) => role === 'assistant')

/** Chat Completions servers name the field differently, and a strict one rejects the others. */
const CHAT_REASONING_FIELDS = {
  reasoning_content: { reasoning_content: THOUGHT },
  reasoning: { reasoning: THOUGHT },
  reasoning_details: { reasoning_details: [{ type: 'reasoning.encrypted', data: OPAQUE_STATE, index: 0 }] },
}
const THINKING_BLOCK = { type: 'thinking', thinking: '', signature: OPAQUE_STATE }
const REASONING_ITEM = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: OPAQUE_STATE }

/** `add` puts a reasoning model's state in a response. `isReplayed` checks each earlier turn of a request for it. */
const REASONING_BY_PROTOCOL = {
  chat: {
    add: (body, field) => Object.assign(body.choices[0].message, CHAT_REASONING_FIELDS[field]),
    isReplayed: (body, field) =>
      listAssistantMessages(body).every(
        (message) =>
          hasFields(message, CHAT_REASONING_FIELDS[field]) &&
          Object.keys(CHAT_REASONING_FIELDS).every((name) => name === field || !(name in message)),
      ),
  },
  responses: {
    add: (body) => body.output.unshift(REASONING_ITEM),
    isReplayed: ({ input }) =>
      input.every(({ type }, index) => type !== 'function_call' || hasFields(input[index - 1], REASONING_ITEM)),
  },
  anthropic: {
    add: (body) => body.content.unshift(THINKING_BLOCK),
    isReplayed: (body) => listAssistantMessages(body).every(({ content }) => hasFields(content[0], THINKING_BLOCK)),
  },
  gemini: {
    add: (body) => Object.assign(body.candidates[0].content.parts.at(-1) ?? {}, { thoughtSignature: OPAQUE_STATE }),
    isReplayed: ({ contents }) =>
      contents.every(({ role, parts }) => role !== 'model' || parts.at(-1).thoughtSignature === OPAQUE_STATE),
  },
  ollama: {
    add: (body) => Object.assign(body.message, { thinking: THOUGHT }),
    isReplayed: (body) => listAssistantMessages(body).every(({ thinking }) => thinking === THOUGHT),
  },
}

export const getOutputLimit = (body) =>
  body.max_tokens ??
  body.max_completion_tokens ??
  body.max_output_tokens ??
  body.generationConfig?.maxOutputTokens ??
  body.options?.num_predict

export function findRejection(protocol, body, { reasoning, maxOutputTokens = Infinity }) {
  if (getOutputLimit(body) > maxOutputTokens)
    return createRejection(`Range of max_tokens should be [1, ${maxOutputTokens}]`)
  if (reasoning && !REASONING_BY_PROTOCOL[protocol].isReplayed(body, reasoning.field))
    return createRejection('The reasoning of a turn with tool calls must be passed back unchanged.')
  if (protocol === 'anthropic' && JSON.stringify(body).split('"cache_control":').length - 1 > 4)
    return createRejection('A maximum of 4 blocks with cache_control may be provided.')
  return undefined
}

export function addReasoning(protocol, response, { field }) {
  REASONING_BY_PROTOCOL[protocol].add(response.body, field)
  return response
}
