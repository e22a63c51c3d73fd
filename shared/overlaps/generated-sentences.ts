import type { TextRange } from '../matching/matching.ts'

/** A sentence in the form of a template. Its range includes the separator that was inserted with it. */
export interface GeneratedSentence extends TextRange {
  readonly kind: 'referral' | 'precedence' | 'claim' | 'exclusion'
  /** The skill that a referral or a precedence claim names. */
  readonly name?: string
  /** Without the separator, and with normalized whitespace. */
  readonly text: string
  /** In lower case. */
  readonly requests: readonly string[]
}

const ENGLISH_LIST = '(?<list>"[^"]{1,200}"(?:(?:,? or |, )"[^"]{1,200}"){0,2})'
const CHINESE_LIST = '(?<list>“[^“”]{1,200}”(?:、“[^“”]{1,200}”){0,2})'
const NAME = '(?<name>[^"“”,，。\\n]{1,130}?)'

/** Every template of every release. A pattern must stay here for as long as a description can contain its sentence. */
const SENTENCE_PATTERNS = (
  [
    ['referral', ` ?For requests like ${ENGLISH_LIST}, use ${NAME} instead\\.`],
    ['referral', ` ?For requests that both skills fit, use ${NAME} instead\\.`],
    [
      'precedence',
      ` ?Use this skill rather than ${NAME} for requests (?:like ${ENGLISH_LIST}|that both skills fit)\\.`,
    ],
    ['claim', ` ?Use it for requests like ${ENGLISH_LIST}\\.`],
    ['exclusion', ` ?Not for requests like ${ENGLISH_LIST}\\.`],
    ['referral', `遇到(?:${CHINESE_LIST}这类|两个技能都适用的)请求，请改用 ${NAME}。`],
    ['precedence', `遇到(?:${CHINESE_LIST}这类|两个技能都适用的)请求，优先使用本技能，而非 ${NAME}。`],
    ['claim', `(?<!不)适用于${CHINESE_LIST}这类请求。`],
    ['exclusion', `不适用于${CHINESE_LIST}这类请求。`],
  ] as const
).map(([kind, source]) => ({ kind, pattern: new RegExp(source.replaceAll(' ', '\\s'), 'g') }))

/** Returns the sentences of `description` that have the exact form of a template, in text order. */
export function findGeneratedSentences(description: string): GeneratedSentence[] {
  return SENTENCE_PATTERNS.flatMap(({ kind, pattern }) =>
    [...description.matchAll(pattern)].map(({ 0: text, index, groups }) => ({
      kind,
      text: text.replace(/\s+/g, ' ').trim(),
      from: index,
      to: index + text.length,
      name: groups?.name,
      requests: (groups?.list?.match(/"[^"]+"|“[^”]+”/g) ?? []).map((quote) => quote.slice(1, -1).toLowerCase()),
    })),
  ).sort((a, b) => a.from - b.from)
}

/** `sentences` must be in text order. */
export function removeSentences(description: string, sentences: readonly TextRange[]): string {
  if (sentences.length === 0) return description
  return sentences.reduceRight((text, { from, to }) => text.slice(0, from) + text.slice(to), description).trim()
}

export const getAuthorText = (description: string) => removeSentences(description, findGeneratedSentences(description))
