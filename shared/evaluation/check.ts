import { createMessage, type Message } from '../messages/message.ts'
import type { CaseDefinition } from './case.ts'

/**
 * The stored form of each check that needs no model. It is a sentence, so that skill-creator's grader understands an
 * exported check.
 */
const RULE_TEMPLATES = {
  contains: 'The answer contains "{}"',
  'not-contains': 'The answer does not contain "{}"',
  matches: 'The answer matches /{}/',
  'max-words': 'The answer has at most {} words',
  'min-words': 'The answer has at least {} words',
  'max-characters': 'The answer has at most {} characters',
  'min-characters': 'The answer has at least {} characters',
  'valid-json': 'The answer is valid JSON',
  'json-field': 'response_json_equals:{}',
  'file-exists': 'The file "{}" exists',
} as const

export type RuleKind = keyof typeof RULE_TEMPLATES
export const RULE_KINDS = Object.keys(RULE_TEMPLATES) as RuleKind[]

export interface Check {
  readonly kind: RuleKind | 'judged'
  readonly value: string
}

/** The only check of a case that has a reference and no checklist. */
export const REFERENCE_CHECK = 'The answer achieves, in substance, what the reference shows or describes'

const SUBJECT = String.raw`(?:(?:the )?(?:answer|output|response|reply) )?`
const QUOTED = String.raw`(?:"([^"]+)"|“([^”]+)”|'([^']+)')`
const createSentencePattern = (predicate: string) => new RegExp(String.raw`^${SUBJECT}${predicate}\.?$`, 'is')
const createPrefixPattern = (names: string) => new RegExp(String.raw`^(?:${names}):\s*(\S.*)$`, 'is')

/** Each pattern spans the whole sentence, so a check that says anything more goes to the judge. */
const RULE_PATTERNS: readonly (readonly [RuleKind, RegExp])[] = [
  [
    'contains',
    createSentencePattern(`(?:contains|includes) (?:the (?:exact )?(?:text|word|phrase|string) )?${QUOTED}`),
  ],
  [
    'not-contains',
    createSentencePattern(`does not (?:contain|include) (?:the (?:exact )?(?:text|word|phrase|string) )?${QUOTED}`),
  ],
  ['matches', createSentencePattern('matches /(.+)/')],
  ['max-words', createSentencePattern(String.raw`(?:has|is) at most (\d+) words`)],
  ['min-words', createSentencePattern(String.raw`(?:has|is) at least (\d+) words`)],
  ['max-characters', createSentencePattern(String.raw`(?:has|is) at most (\d+) characters`)],
  ['min-characters', createSentencePattern(String.raw`(?:has|is) at least (\d+) characters`)],
  ['valid-json', createSentencePattern('is valid JSON')],
  ['file-exists', new RegExp(String.raw`^(?:the |a )?file ${QUOTED} exists\.?$`, 'i')],
  ['contains', createPrefixPattern('response_contains')],
  ['not-contains', createPrefixPattern('response_not_contains')],
  ['json-field', /^response_json_equals:\s*([^=]+=.+)$/s],
  ['file-exists', createPrefixPattern('artifact_exists')],
]

export function parseCheck(text: string): Check {
  for (const [kind, pattern] of RULE_PATTERNS) {
    const match = pattern.exec(text.trim())
    if (match) return { kind, value: match.slice(1).find(Boolean) ?? '' }
  }
  return { kind: 'judged', value: text }
}

export function formatCheck({ kind, value }: Check): string {
  if (kind === 'judged') return value
  // A quotation mark in `value` would end the quoted form early.
  if (kind === 'contains' && value.includes('"')) return `response_contains:${value}`
  if (kind === 'not-contains' && value.includes('"')) return `response_not_contains:${value}`
  return RULE_TEMPLATES[kind].replace('{}', () => value)
}

export function createCheckMessage(text: string): Message {
  const { kind, value } = parseCheck(text)
  return createMessage(text === REFERENCE_CHECK ? 'evaluation.check.reference' : `evaluation.check.${kind}`, { value })
}

/** Returns the distinct checks that are scored, those that need no model first. */
export function listScoredChecks({ checks, reference }: CaseDefinition): string[] {
  if (checks.length === 0) return reference ? [REFERENCE_CHECK] : []
  const { rule = [], judged = [] } = Object.groupBy(new Set(checks), (text) =>
    parseCheck(text).kind === 'judged' ? 'judged' : 'rule',
  )
  return [...rule, ...judged]
}

export const compilePattern = (source: string) => new RegExp(source, 'm')
