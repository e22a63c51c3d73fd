import * as z from 'zod'
import { createMessage } from '../../../../shared/messages/message.ts'
import { usageSchema } from '../claude-code.ts'
import { summarizeOutput, type AgentActivity, type AgentOutcome } from './driver.ts'

const blockSchema = z.object({
  id: z.string().default(''),
  name: z.string().optional(),
  input: z.object({ command: z.string().optional(), file_path: z.string().optional() }).optional().catch(undefined),
  tool_use_id: z.string().default(''),
  content: z.string().catch(''),
  is_error: z.boolean().default(false),
})
const messageSchema = z.object({ content: z.array(blockSchema) })

const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('system'),
    subtype: z.literal('init'),
    sandbox_enabled: z.boolean().optional(),
    mcp_servers: z.array(z.unknown()).default([]),
  }),
  z.object({ type: z.literal('assistant'), message: messageSchema }),
  z.object({
    type: z.literal('user'),
    message: messageSchema,
    tool_use_result: z.object({ persistedOutputSize: z.number().optional() }).catch({}),
  }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().default(''),
    errors: z.array(z.string()).catch([]),
    stop_reason: z.string().nullish(),
    num_turns: z.number().default(1),
    usage: usageSchema,
  }),
])

function recordToolResult({ commands }: AgentActivity, block: z.infer<typeof blockSchema>, fullLength = 0): void {
  const record = commands.get(block.tool_use_id)
  if (!record) return
  const [header = '', exitCode = '0'] = (block.is_error && /^Exit code (\d+)\n?/.exec(block.content)) || []
  // An error without an exit code is a rejected call, which ran nothing.
  if (block.is_error && !header) return void commands.delete(block.tool_use_id)
  const output = block.content.slice(header.length)
  const isTimedOut = block.is_error && /^Command timed out after/m.test(output)
  Object.assign(record, summarizeOutput(output), {
    exitCode: isTimedOut ? undefined : Number(exitCode),
    outputLength: Math.max(fullLength, output.length),
  })
}

export function parseClaudeCodeEvent(activity: AgentActivity, event: unknown): AgentOutcome | undefined {
  const { data } = eventSchema.safeParse(event)
  if (data?.type === 'system' && (data.sandbox_enabled === false || data.mcp_servers.length > 0))
    return { refusalCause: createMessage('sandbox.cause.disabled') }
  if (data?.type === 'assistant') {
    for (const { id, name, input } of data.message.content) {
      if (name === 'Bash' && input?.command)
        activity.commands.set(id, { command: input.command, ...summarizeOutput('') })
      if (name === 'Read' && input?.file_path) activity.readPaths.push(input.file_path)
    }
  }
  if (data?.type === 'user')
    for (const block of data.message.content)
      recordToolResult(activity, block, data.tool_use_result.persistedOutputSize)
  if (data?.type !== 'result') return undefined
  const { subtype, result: text, stop_reason: reason } = data
  if (subtype === 'error_max_turns') return 'too-many-turns'
  if (data.is_error || subtype !== 'success') return { error: text || data.errors.join(' ') || subtype }
  const finishReason = reason === 'max_tokens' ? 'cut-off' : reason === 'refusal' ? 'refused' : 'done'
  return { text, finishReason, usage: { ...data.usage, calls: data.num_turns } }
}
