import * as z from 'zod'
import { createMessage } from '../../../../shared/messages/message.ts'
import { createEventParser } from '../codex.ts'
import { summarizeOutput, type AgentActivity, type AgentOutcome } from './driver.ts'

const itemEventSchema = z.object({
  item: z.discriminatedUnion('type', [
    z.object({
      type: z.literal('command_execution'),
      id: z.string(),
      command: z.string(),
      aggregated_output: z.string(),
      exit_code: z.number().nullable(),
      status: z.string(),
    }),
    z.object({ type: z.literal('mcp_tool_call') }),
  ]),
})

/** Codex reports each command as the invocation of its shell. */
const stripShellWrapper = (command: string) => command.replace(/^\S*sh -l?c (['"]?)(.*)\1$/s, '$2')

export function createCodexEventParser({ commands }: AgentActivity): (event: unknown) => AgentOutcome | undefined {
  const parseTurnEvent = createEventParser(false)
  return (event) => {
    const item = itemEventSchema.safeParse(event).data?.item
    if (item?.type === 'mcp_tool_call') return { refusalCause: createMessage('sandbox.cause.disabled') }
    if (item?.status === 'declined') commands.delete(item.id)
    else if (item) {
      // A command that Codex terminates has a negative exit code.
      const exitCode = item.exit_code === null || item.exit_code < 0 ? undefined : item.exit_code
      commands.set(item.id, {
        command: stripShellWrapper(item.command),
        exitCode,
        ...summarizeOutput(item.aggregated_output),
      })
    }
    const result = parseTurnEvent(event)
    // Codex does not report its model calls. Each command takes about one.
    return result && 'usage' in result ? { ...result, usage: { ...result.usage, calls: commands.size + 1 } } : result
  }
}
