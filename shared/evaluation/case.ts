import * as z from 'zod'
import type { Message } from '../messages/message.ts'

export const MAX_CASES = 200
export const MAX_CHECKS = 50
export const MAX_CHECK_CHARACTERS = 2000
/** For a request, and for a reference answer. */
export const MAX_TEXT_CHARACTERS = 50_000
export const MAX_INPUT_FILES = 20
/** For all inputs of a case together, and for all output files of a run together. */
export const MAX_FILE_CHARACTERS = 200_000
export const DEFAULT_OUTPUT_RUNS = 3
export const MAX_OUTPUT_RUNS = 10

export const caseDefinitionSchema = z.object({
  prompt: z.string(),
  /** A file without `text` is a path inside the skill. */
  files: z.array(z.object({ name: z.string(), text: z.string().optional() })),
  /** Sentences. `parseCheck` recognizes those that need no model. */
  checks: z.array(z.string()),
  /** A good answer, or a description of one. Only the judge receives it. */
  reference: z.string().optional(),
})
export type CaseDefinition = z.infer<typeof caseDefinitionSchema>

export interface OutputCase extends CaseDefinition {
  /** Derived from the request and the input names, so it survives a change to the checklist. */
  readonly id: string
  readonly origin: 'shipped' | 'saved'
  readonly isDisabled: boolean
  /** The reason that the case cannot be run. */
  readonly error?: Message
}

export interface TextFile {
  readonly name: string
  readonly text: string
}

/** Whether `name` is a relative path that stays inside its directory on every platform. */
export const isPortableRelativePath = (name: string) =>
  name.length <= 200 && name.split('/').every((segment) => /^[^\0-\x1F\\:*?"<>|]*[^\0-\x20\\:*?"<>|.]$/.test(segment))
