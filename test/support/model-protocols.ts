// Each provider's documented request, response and error formats, for model-server.ts.

const getContentText = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n')
const getTextsByRole = (messages, ...roles) =>
  messages.filter(({ role }) => roles.includes(role)).map(({ content, parts }) => getContentText(content ?? parts))
const getBearerToken = (headers) => headers.authorization?.replace(/^Bearer /, '')
const createEventStreamResponse = (events) => ({
  headers: { 'content-type': 'text/event-stream' },
  body: events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
})
const REPLY_TOKEN_COUNT = 12
const MAX_PAGE_SIZE = 1000

const parseChatRequest = ({ messages, tools = [] }) => ({
  system: getTextsByRole(messages, 'system', 'developer').join('\n'),
  request: getTextsByRole(messages, 'user').at(-1),
  tools: tools.map((tool) => ({ name: tool.function.name, schema: tool.function.parameters })),
})

const chatProtocol = {
  name: 'chat',
  getApiKey: getBearerToken,
  invalidKeyResponse: {
    status: 401,
    body: { error: { message: 'Incorrect API key provided.', type: 'invalid_request_error', code: 'invalid_api_key' } },
  },
  isChatPath: (path) => !path.endsWith('/models'),
  listModels: (_path, models) => ({ object: 'list', data: models.map((id) => ({ id, object: 'model' })) }),
  read: parseChatRequest,
  write: ({ text, calls, finish, promptTokens }, { model }) => ({
    body: {
      id: 'chatcmpl-1',
      object: 'chat.completion',
      created: 1,
      model,
      choices: [
        {
          index: 0,
          message: {
            role: 'assistant',
            content: text ?? null,
            tool_calls: calls.length
              ? calls.map(({ tool, input }, i) => ({
                  id: `call_${i}`,
                  type: 'function',
                  function: { name: tool, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
                }))
              : undefined,
          },
          finish_reason: { length: 'length', refusal: 'content_filter' }[finish] ?? (calls[0] ? 'tool_calls' : 'stop'),
        },
      ],
      usage: {
        prompt_tokens: promptTokens,
        completion_tokens: REPLY_TOKEN_COUNT,
        total_tokens: promptTokens + REPLY_TOKEN_COUNT,
      },
    },
  }),
}

const responsesProtocol = {
  ...chatProtocol,
  name: 'responses',
  read: ({ input, instructions, tools = [] }) => ({
    system: [instructions ?? [], getTextsByRole(input, 'system', 'developer')].flat().join('\n'),
    request: getTextsByRole(input, 'user').at(-1),
    tools: tools.map(({ name, type, parameters }) => ({ name: name ?? type, schema: parameters })),
  }),
  write({ text, calls, finish, promptTokens }, { model, stream }) {
    const outputMessage = { type: 'message', id: 'msg_1', role: 'assistant', status: 'completed' }
    const output = [
      ...(text ? [{ ...outputMessage, content: [{ type: 'output_text', text, annotations: [] }] }] : []),
      ...calls.map(({ tool, input, item }, i) => ({
        id: `fc_${i}`,
        call_id: `call_${i}`,
        name: tool,
        status: 'completed',
        ...(item ?? { type: 'function_call', arguments: JSON.stringify(input) }),
      })),
    ]
    const reason = { length: 'max_output_tokens', refusal: 'content_filter' }[finish]
    const response = {
      id: 'resp_1',
      object: 'response',
      created_at: 1,
      model,
      status: reason ? 'incomplete' : 'completed',
      incomplete_details: reason ? { reason } : null,
      output,
      usage: {
        input_tokens: promptTokens,
        output_tokens: REPLY_TOKEN_COUNT,
        total_tokens: promptTokens + REPLY_TOKEN_COUNT,
      },
    }
    if (!stream) return { body: response }
    return createEventStreamResponse([
      { type: 'response.created', response: { id: response.id } },
      ...output.map((item, output_index) => ({ type: 'response.output_item.done', output_index, item })),
      { type: `response.${response.status}`, response },
    ])
  },
}

const anthropicProtocol = {
  name: 'anthropic',
  getApiKey: (headers) => headers['x-api-key'],
  invalidKeyResponse: {
    status: 401,
    body: { type: 'error', error: { type: 'authentication_error', message: 'invalid x-api-key' } },
  },
  isChatPath: (path) => path.endsWith('/messages'),
  listModels(_path, models, query) {
    const pageSize = Math.min(Number(query.get('limit') ?? 20), MAX_PAGE_SIZE)
    return { data: models.slice(0, pageSize).map((id) => ({ type: 'model', id })), has_more: models.length > pageSize }
  },
  read: ({ system, messages, tools = [] }) => ({
    system: getContentText(system),
    request: getTextsByRole(messages, 'user').at(-1),
    tools: tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
  }),
  write({ text, calls, finish, promptTokens }, { model, stream, max_tokens }) {
    if (!max_tokens) {
      const error = { type: 'invalid_request_error', message: 'max_tokens: Field required' }
      return { status: 400, body: { type: 'error', error } }
    }
    const content = [
      ...(text ? [{ type: 'text', text }] : []),
      ...calls.map(({ tool, input }, i) => ({ type: 'tool_use', id: `toolu_${Date.now()}${i}`, name: tool, input })),
    ]
    const stop_reason = { length: 'max_tokens', refusal: 'refusal' }[finish] ?? (calls[0] ? 'tool_use' : 'end_turn')
    const usage = { input_tokens: promptTokens, output_tokens: REPLY_TOKEN_COUNT }
    const message = { id: `msg_${Date.now()}`, type: 'message', role: 'assistant', model, content, stop_reason, usage }
    if (!stream) return { body: message }
    return createEventStreamResponse([
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      ...content.flatMap((block, index) => {
        const [initialFields, delta] = block.text
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
        return [
          { type: 'content_block_start', index, content_block: { ...block, ...initialFields } },
          { type: 'content_block_delta', index, delta },
          { type: 'content_block_stop', index },
        ]
      }),
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ])
  },
}

const geminiProtocol = {
  name: 'gemini',
  getApiKey: (headers) => headers['x-goog-api-key'],
  // Gemini responds to an invalid API key with status 400, not 401.
  invalidKeyResponse: {
    status: 400,
    body: {
      error: { code: 400, message: 'API key not valid. Please pass a valid API key.', status: 'INVALID_ARGUMENT' },
    },
  },
  isChatPath: (path) => path.endsWith(':generateContent'),
  listModels: (_path, models, query) => ({
    models: [
      ...models.map((id) => ({ name: `models/${id}`, supportedGenerationMethods: ['generateContent'] })),
      { name: 'models/embedding-001', supportedGenerationMethods: ['embedContent'] },
    ].slice(0, Math.min(Number(query.get('pageSize') ?? 50), MAX_PAGE_SIZE)),
  }),
  read: ({ systemInstruction, contents, tools = [] }) => ({
    system: getContentText(systemInstruction?.parts),
    request: getTextsByRole(contents, 'user').at(-1),
    tools: tools
      .flatMap((tool) => tool.functionDeclarations)
      .map(({ name, parameters, parametersJsonSchema }) => ({ name, schema: parameters ?? parametersJsonSchema })),
  }),
  write: ({ text, calls, finish, promptTokens }) => ({
    body: {
      candidates: [
        {
          content: {
            role: 'model',
            parts: [
              ...(text ? [{ text }] : []),
              ...calls.map(({ tool, input }) => ({ functionCall: { name: tool, args: input } })),
            ],
          },
          finishReason: { length: 'MAX_TOKENS', refusal: 'SAFETY' }[finish] ?? 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: promptTokens, candidatesTokenCount: REPLY_TOKEN_COUNT },
    },
  }),
}

const ollamaProtocol = {
  name: 'ollama',
  getApiKey: getBearerToken,
  invalidKeyResponse: { status: 401, body: { error: 'unauthorized' } },
  isChatPath: (path) => path === '/api/chat',
  listModels: (path, models) =>
    path === '/api/show'
      ? { capabilities: ['completion', 'tools'], model_info: { 'llama.context_length': 131072 } }
      : { models: models.map((name) => ({ name, model: name })) },
  read: parseChatRequest,
  write: ({ text = '', calls, finish, promptTokens }, { model }) => ({
    body: {
      model,
      message: {
        role: 'assistant',
        content: text,
        tool_calls: calls.length
          ? calls.map(({ tool, input }) => ({ function: { name: tool, arguments: input } }))
          : undefined,
      },
      done: true,
      done_reason: finish === 'length' ? 'length' : 'stop',
      prompt_eval_count: promptTokens,
      eval_count: REPLY_TOKEN_COUNT,
    },
  }),
}

export function detectProtocol(path, headers): any {
  if (/^\/api\/(chat|tags|show)$/.test(path)) return ollamaProtocol
  if (headers['anthropic-version'])
    return path.endsWith('/messages') || path.endsWith('/models') ? anthropicProtocol : undefined
  if (headers['x-goog-api-key'] || path.endsWith(':generateContent')) return geminiProtocol
  if (path.endsWith('/responses')) return responsesProtocol
  return /\/(chat\/completions|models)$/.test(path) ? chatProtocol : undefined
}
