import * as z from 'zod'
import type { Message } from '../messages/message.ts'

export const messageSchema = z.custom<Message>((value) => typeof (value as Partial<Message> | null)?.id === 'string')

export const answerSchema = z.object({
  text: z.string(),
  files: z.array(z.object({ name: z.string(), text: z.string() })),
  usage: z.object({ calls: z.number(), inputTokens: z.number(), outputTokens: z.number(), cachedTokens: z.number() }),
  durationMs: z.number(),
  /** What the runner noticed, such as a failed script or an unopened reference. It is shown and never scored. */
  observations: z.array(messageSchema),
})
export type Answer = z.infer<typeof answerSchema>
export type AnswerContent = Pick<Answer, 'text' | 'files'>

export const gradeSchema = z.object({
  passed: z.boolean(),
  source: z.enum(['rule', 'judge', 'user']),
  /** A passage of the answer. Undefined if the grade rests on an absence or a count. */
  quote: z.string().optional(),
  reason: z.string().optional(),
})
export type Grade = z.infer<typeof gradeSchema>

export const getFullText = ({ text, files }: AnswerContent) => [text, ...files.map((file) => file.text)].join('\n')

const BINARY_PLACEHOLDER_PREFIX = '[A binary file, whose content cannot be observed.'

/** Stands for the text of an output file that has none. */
export const createBinaryPlaceholder = (size: number) => `${BINARY_PLACEHOLDER_PREFIX} It has ${size} bytes.]`

/** Returns an output, such as a PDF or a workbook, that may hold text which `files` does not include. */
export const findUnreadableDocument = ({ files }: AnswerContent) =>
  files.find(({ name, text }) => text.startsWith(BINARY_PLACEHOLDER_PREFIX) && !/\.(png|jpe?g|gif|webp)$/i.test(name))

/** Removes the leading reasoning block that some servers leave in the reply. */
export const stripReasoning = (text: string) => text.replace(/^\s*<think>.*?(?:<\/think>|$)/s, '').trim()

/** Returns the value of `text` if it is JSON, alone or as one code block. */
export function parseJsonAnswer(text: string): unknown {
  try {
    return JSON.parse(/^```(?:json)?\r?\n(.*)```$/is.exec(text.trim())?.[1] ?? text)
  } catch {
    return undefined
  }
}

const STRUCTURE_PATTERNS = [/^#{1,6} /m, /^ {0,8}(?:[-*•]|\d{1,3}[.)]) /m, /^\|? ?:?-{3,}:? ?\|/m, /^```/m]

/** Equal for answers with the same JSON fields, or the same use of headings, lists, tables, code and file types. */
export function computeAnswerShape({ text, files }: AnswerContent): string {
  const json = parseJsonAnswer(text)
  const structure =
    typeof json === 'object' && json !== null
      ? Array.isArray(json) || Object.keys(json).sort()
      : STRUCTURE_PATTERNS.map((pattern) => pattern.test(text))
  return JSON.stringify([structure, files.map(({ name }) => name.split('.').at(-1) ?? '').sort()])
}
