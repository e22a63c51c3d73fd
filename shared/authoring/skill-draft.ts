import * as z from 'zod'
import { MAX_SOURCE_CHARACTERS } from './source.ts'

export const MAX_ANSWER_CHARACTERS = 2_000
export const MAX_TITLE_CHARACTERS = 200

const answerSchema = z.string().max(MAX_ANSWER_CHARACTERS)
const textSchema = z.string().max(MAX_SOURCE_CHARACTERS)

const contentSchema = z.object({
  purpose: answerSchema,
  when: answerSchema,
  whenNot: answerSchema,
  instructions: textSchema,
})

/** What a model added to a draft. */
const generationSchema = z.object({
  /** The draft before the model rewrote it. Its instructions are published as `SOURCE_FILE`. */
  original: contentSchema,
  references: z.array(z.object({ file: z.string().regex(/^references\/[a-z\d-]{1,64}\.md$/), text: textSchema })),
  triggerCases: z.array(z.object({ query: z.string(), kind: z.enum(['trigger', 'avoid']) })),
  outputCases: z.array(z.object({ prompt: z.string(), checklist: z.array(z.string()) })),
})

/** A skill that is not published. It exists only in the data directory, which no agent reads. */
export const skillDraftSchema = contentSchema.extend({
  id: z.uuid(),
  title: z.string().max(MAX_TITLE_CHARACTERS),
  generation: generationSchema.optional(),
})

export type DraftContent = z.infer<typeof contentSchema>
export type SkillDraft = z.infer<typeof skillDraftSchema>

export const EMPTY_CONTENT: DraftContent = { purpose: '', when: '', whenNot: '', instructions: '' }

export const isDraftEmpty = ({ title, purpose, when, whenNot, instructions, generation }: SkillDraft) =>
  !generation && !/\S/.test(title + purpose + when + whenNot + instructions)

/** Returns the user's own content: `draft` without the changes of a model. */
export function getOriginalContent({ generation, purpose, when, whenNot, instructions }: SkillDraft): DraftContent {
  return generation?.original ?? { purpose, when, whenNot, instructions }
}
