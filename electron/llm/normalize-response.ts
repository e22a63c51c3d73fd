import * as z from 'zod'
import type { ApiProtocol } from '../../shared/trigger-tests/providers.ts'

// Gateways and small servers deviate from the API formats that they emulate. The SDK would reject such a response, or
// ignore its tool call and so count a miss. Each schema here only defaults or drops fields that do not affect the skill
// selection.

const functionCallSchema = z.object({
  name: z.string(),
  arguments: z.unknown().transform((input) => (typeof input === 'string' ? input : JSON.stringify(input ?? {}))),
})

const chatMessageSchema = z
  .looseObject({
    tool_calls: z
      .array(z.looseObject({ id: z.string().nullish().catch(null), function: functionCallSchema }))
      .nullish(),
    function_call: functionCallSchema.nullish().catch(null),
  })
  .transform(({ function_call: legacyCall, ...message }) =>
    legacyCall && !message.tool_calls?.length ? { ...message, tool_calls: [{ function: legacyCall }] } : message,
  )

const NORMAL_FINISH_REASONS = /^(eos|eos_token|end_turn|stop_sequence|stop)$/i
const finishReasonSchema = z.string().transform((reason) => (NORMAL_FINISH_REASONS.test(reason) ? 'stop' : reason))

const chatCompletionSchema = z.object({
  choices: z.array(z.object({ message: chatMessageSchema, finish_reason: finishReasonSchema.nullish() })),
  usage: z.unknown().optional(),
})

const usageSchema = z.looseObject({ input_tokens: z.number().catch(0), output_tokens: z.number().catch(0) }).prefault({
  input_tokens: 0,
  output_tokens: 0,
})

const anthropicMessageSchema = z.looseObject({ type: z.string().default('message'), usage: usageSchema })

const outputPartSchema = z.looseObject({ annotations: z.array(z.unknown()).catch([]) })
const openAiResponseSchema = z.looseObject({
  output: z.array(z.looseObject({ id: z.string().catch(''), content: z.array(outputPartSchema).nullish() })),
  usage: usageSchema,
})

const SCHEMAS: Partial<Record<ApiProtocol, z.ZodType>> = {
  compatible: chatCompletionSchema,
  anthropic: anthropicMessageSchema,
  openai: openAiResponseSchema,
}

/** A body that cannot be normalized is passed through unchanged, for the SDK to reject. */
export function createNormalizingFetch(protocol: ApiProtocol, fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (url, init) => {
    const response = await fetch(url, init)
    const body: unknown = await response.json().catch(() => null)
    return Response.json(SCHEMAS[protocol]?.safeParse(body).data ?? body)
  }
}
