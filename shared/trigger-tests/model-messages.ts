import type { TokenUsage } from '../skill/tokens.ts'

/** A tool with one string argument. It is never executed. */
export interface ToolDefinition {
  readonly name: string
  readonly description: string
  readonly field: string
  readonly choices?: readonly string[]
}

export interface ToolCall {
  readonly id: string
  readonly tool: string
  /** The JSON that the model produced, which may be malformed. */
  readonly input: string
}

/** A tool that the caller executes. Every parameter is a required string. */
export interface FunctionTool {
  readonly name: string
  readonly description: string
  readonly parameters: readonly string[]
}

/** An earlier reply of the model, with the result of each of its calls. */
export interface ToolTurn extends Pick<ModelResponse, 'text' | 'replayState'> {
  readonly calls: readonly (ToolCall & { readonly result: string })[]
}

export interface ModelPrompt {
  /** Identical for every request of a test, so that providers can cache it. */
  readonly system: string
  readonly tool?: ToolDefinition
  readonly request: string
  /** Overrides the default limit on the length of the reply. `Model` adds an allowance for reasoning. */
  readonly maxReplyTokens?: number
  readonly functions?: readonly FunctionTool[]
  readonly toolTurns?: readonly ToolTurn[]
  /** For the copy-and-paste route: the prompt needs a chat of its own, and the reply is free text. */
  readonly isStandalone?: boolean
  /** Set if the reply never replaces the user's text, so that it may repeat a masked secret. */
  readonly allowsMasksInReply?: boolean
  /** The skills listed in `system`, for a real agent, which generates its own listing. */
  readonly skills?: readonly { readonly name: string; readonly description: string }[]
}

export interface ModelResponse {
  readonly text: string
  readonly calls: readonly ToolCall[]
  readonly finishReason: 'done' | 'cut-off' | 'refused' | 'broken'
  readonly usage: TokenUsage
  /** The reasoning and signatures that the provider requires in the next turn. Only its sender interprets it. */
  readonly replayState?: unknown
}

export const UNKNOWN_TOOL_RESULT = 'That tool is not available. Carry on without it.'

function createToolSchema({ field, choices }: ToolDefinition) {
  const property = { type: 'string' as const, ...(choices?.length ? { enum: [...choices] } : {}) }
  return { type: 'object' as const, properties: { [field]: property }, required: [field] }
}

/** Returns every tool of `prompt`, with its JSON Schema. */
export function listToolDeclarations({ tool, functions = [] }: ModelPrompt) {
  const declarations = [
    ...(tool ? [{ name: tool.name, description: tool.description, schema: createToolSchema(tool) }] : []),
    ...functions.map(({ name, description, parameters }) => {
      const properties = Object.fromEntries(parameters.map((parameter) => [parameter, { type: 'string' as const }]))
      return { name, description, schema: { type: 'object' as const, properties, required: [...parameters] } }
    }),
  ]
  return declarations.length > 0 ? declarations : undefined
}

export function createToolTurn(
  { text, calls, replayState }: ModelResponse,
  executeCall: (call: ToolCall) => string,
): ToolTurn {
  return { text, replayState, calls: calls.map((call) => ({ ...call, result: executeCall(call) })) }
}

/** Returns all input text of the prompt, for estimating tokens. */
export function getPromptText({ system, tool, request, functions = [], toolTurns = [] }: ModelPrompt): string {
  return [
    system,
    tool?.description,
    tool?.choices?.join(', '),
    request,
    ...functions.map(({ description }) => description),
    ...toolTurns.flatMap(({ text, calls }) => [text, ...calls.flatMap(({ input, result }) => [input, result])]),
  ].join('\n')
}

export function parseToolInput({ input }: Pick<ToolCall, 'input'>): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(input)
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined
  } catch {
    return undefined
  }
}
