import * as z from 'zod'
import { UserFacingError } from '../messages/message.ts'
import { decodeBytes, stripBom } from '../skill/decode.ts'
import { MAX_CASES, type CaseDefinition } from './case.ts'
import { formatCheck, type RuleKind } from './check.ts'

export const EVALS_FILE = 'evals/evals.json'
export const MAX_EVALS_FILE_BYTES = 5_000_000

/** These describe another tool's harness. "The skill was activated" would also fail every baseline. */
const HARNESS_CHECK_PATTERN = /^(exit_status|activation_evidence_contains):/

const RULE_KIND_BY_TYPE = new Map<string, RuleKind>([
  ['contains', 'contains'],
  ['not_contains', 'not-contains'],
  ['matches', 'matches'],
  ['regex', 'matches'],
  ['max_words', 'max-words'],
  ['min_words', 'min-words'],
  ['max_length', 'max-characters'],
  ['min_length', 'min-characters'],
  ['valid_json', 'valid-json'],
  ['is_json', 'valid-json'],
  ['file_exists', 'file-exists'],
])

const optionalText = z.string().optional()
const objectCheckSchema = z
  .object({
    type: optionalText,
    value: z.union([z.string(), z.number()]).optional(),
    pattern: optionalText,
    path: optionalText,
    text: optionalText,
    description: optionalText,
  })
  .transform(({ type = '', value, pattern, path, text, description }) => {
    const kind = RULE_KIND_BY_TYPE.get(type.replaceAll('-', '_'))
    const operand = value ?? pattern ?? path
    if (kind && (operand !== undefined || kind === 'valid-json')) return formatCheck({ kind, value: String(operand) })
    return text ?? description
  })
  .pipe(z.string())
const checksSchema = z.array(z.union([z.string(), objectCheckSchema])).nullish()

const entrySchema = z.object({
  prompt: z.string(),
  expected_output: z.string().nullish(),
  files: z.array(z.string()).nullish(),
  expectations: checksSchema,
  assertions: checksSchema,
})

function parseJson(bytes: Uint8Array): unknown {
  const { text, encoding } = decodeBytes(bytes)
  if (encoding === 'unknown' || encoding === 'binary') throw new UserFacingError('evaluation.file.encoding')
  try {
    return JSON.parse(stripBom(text))
  } catch (error) {
    throw new UserFacingError('evaluation.file.notJson', { detail: (error as Error).message })
  }
}

/** Parses skill-creator's dialect (`expectations`) and that of agentskills.io (`assertions`). */
export function parseEvalsFile(bytes: Uint8Array): CaseDefinition[] {
  const json = parseJson(bytes)
  const entries = Array.isArray(json) ? json : (json as { evals?: unknown } | null)?.evals
  if (!Array.isArray(entries)) throw new UserFacingError('evaluation.file.noList')
  if (entries.length > MAX_CASES) throw new UserFacingError('evaluation.tooManyCases', { limit: MAX_CASES })
  return entries.map((entry, index) => {
    const { data, error } = entrySchema.safeParse(entry)
    if (!data) {
      const field = String(error.issues[0]?.path[0] ?? 'prompt')
      throw new UserFacingError('evaluation.file.badCase', { index: index + 1, field })
    }
    return {
      prompt: data.prompt,
      files: (data.files ?? []).map((name) => ({ name: name.replaceAll('\\', '/').replace(/^\.\//, '') })),
      checks: [...(data.expectations ?? []), ...(data.assertions ?? [])]
        .map((check) => check.trim())
        .filter((check) => check && !HARNESS_CHECK_PATTERN.test(check)),
      reference: data.expected_output?.trim() || undefined,
    }
  })
}
