import * as z from 'zod'
import type { TranscriptFormat } from './transcript-format.ts'

const contentBlockSchema = z.object({ type: z.string(), text: z.string().optional(), content: z.unknown().optional() })

const userLineSchema = z.object({
  type: z.literal('user'),
  timestamp: z.string(),
  isMeta: z.boolean().optional(),
  /** Present only on a prompt that was sent to the model verbatim. */
  promptSource: z.unknown().optional(),
  isCompactSummary: z.boolean().optional(),
  message: z.object({
    content: z.union([z.string().transform((text) => [{ type: 'text', text }]), z.array(contentBlockSchema)]),
  }),
  toolUseResult: z.object({ success: z.boolean(), commandName: z.string() }).optional().catch(undefined),
})

const SLASH_COMMAND_TAG =
  /^(?:<command-message>[^<]{0,300}<\/command-message>\s{0,40})?<command-name>\/?([^<\n]{1,200})<\//
/** A skill that runs in a forked context leaves only the raw slash command in the transcript. */
const BARE_SLASH_COMMAND = /^\/([\p{L}\p{N}_:-]{1,200})(?:\s|$)/u
const LAUNCH_RESULT = /^Launching skill: ([^\n]{1,200})$/

const extractSkillNames = (pattern: RegExp, text: unknown) =>
  (typeof text === 'string' && pattern.exec(text)?.slice(1)) || []

/** Uses the tool result rather than the model's tool call, which may name no skill or be rejected. */
export const claudeCodeFormat: TranscriptFormat = {
  directories: ['$CLAUDE_CONFIG_DIR/projects'],
  movesFiles: false,
  lineMarkers: [
    '"role":"user","content":"',
    '"role":"user","content":[{"type":"text"',
    '"role":"user","content":[{"type":"image"',
    '"content":"Launching skill: ',
    '"commandName":"',
  ],
  isEstimate: false,
  nameSource: 'listing',
  parseEvent(line) {
    const { data } = userLineSchema.safeParse(line)
    if (!data || data.isCompactSummary) return undefined
    const { timestamp, isMeta, promptSource, toolUseResult } = data
    const blocks: z.infer<typeof contentBlockSchema>[] = data.message.content
    const toolResults = blocks.filter(({ type }) => type === 'tool_result')
    const names = toolUseResult?.success
      ? [toolUseResult.commandName]
      : [
          ...toolResults.flatMap(({ content }) => extractSkillNames(LAUNCH_RESULT, content)),
          ...blocks.flatMap(({ text }) => extractSkillNames(SLASH_COMMAND_TAG, text)),
          ...(isMeta || promptSource ? [] : extractSkillNames(BARE_SLASH_COMMAND, blocks[0]?.text)),
        ]
    return { timeMs: Date.parse(timestamp), startsTurn: !isMeta && toolResults.length === 0, names }
  },
}
