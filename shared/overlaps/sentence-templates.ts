import { findExclusionSection } from '../editor/exclusion-section.ts'
import type { Language } from '../messages/message.ts'

/** Templates for sentences that are written into a skill, so they use the skill's language, not the UI language. */
interface SentenceTemplates {
  readonly separator: string
  readonly terminator: string
  /** Without `intent`, the sentence covers every request that both skills fit. */
  formatReferral(intent: string | undefined, name: string): string
  formatPrecedenceClaim(intent: string | undefined, name: string): string
  formatExclusion(intent: string): string
  formatClaim(intent: string): string
}

export const MAX_INTENT_CHARACTERS = 120

/** Removes the quotation marks and line breaks with which a generated sentence would no longer match its pattern. */
export const normalizeIntent = (text = '') => text.replace(/["“”]/g, '').replace(/\s+/g, ' ').trim()

/** Leaves a name such as “iOS” unchanged. */
export const capitalizeFirstLetter = (text: string) =>
  text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase())

const formatEnglishScope = (intent?: string) =>
  intent ? `requests like "${capitalizeFirstLetter(intent)}"` : 'requests that both skills fit'
const formatChineseScope = (intent?: string) => (intent ? `“${intent}”这类请求` : '两个技能都适用的请求')

/** Each template needs a pattern in `generated-sentences.ts`, so that a later decision can replace its sentence. */
const SENTENCE_TEMPLATES: Record<Language, SentenceTemplates> = {
  en: {
    separator: ' ',
    terminator: '.',
    formatReferral: (intent, name) => `For ${formatEnglishScope(intent)}, use ${name} instead.`,
    formatExclusion: (intent) => `Not for ${formatEnglishScope(intent)}.`,
    formatClaim: (intent) => `Use it for ${formatEnglishScope(intent)}.`,
    formatPrecedenceClaim: (intent, name) => `Use this skill rather than ${name} for ${formatEnglishScope(intent)}.`,
  },
  zh: {
    separator: '',
    terminator: '。',
    formatReferral: (intent, name) => `遇到${formatChineseScope(intent)}，请改用 ${name}。`,
    formatExclusion: (intent) => `不适用于${formatChineseScope(intent)}。`,
    formatClaim: (intent) => `适用于${formatChineseScope(intent)}。`,
    formatPrecedenceClaim: (intent, name) => `遇到${formatChineseScope(intent)}，优先使用本技能，而非 ${name}。`,
  },
}

/** Chinese descriptions contain many English names, and English descriptions may quote a few Chinese requests. */
export function detectTextLanguage(text: string): Language {
  const unquoted = text.replace(/"[^"]{0,90}"|“[^”]{0,90}”/g, '')
  const hanCount = unquoted.match(/\p{sc=Han}/gu)?.length ?? 0
  const wordCount = unquoted.match(/\b[a-z]{2,}\b/g)?.length ?? 0
  return hanCount > wordCount && !/\p{sc=Hiragana}/u.test(unquoted) ? 'zh' : 'en'
}

export const getSentenceTemplates = (description: string): SentenceTemplates =>
  SENTENCE_TEMPLATES[detectTextLanguage(description)]

const SENTENCE_END = /[。！？]|(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?=\s+[^\sa-z])/g

export function findSentenceEnds(description: string): number[] {
  return [...description.matchAll(SENTENCE_END)].map(({ index }) => index + 1).filter((end) => end < description.length)
}

/** The length limits of a description, in characters. */
export interface LengthLimits {
  /** Above this length, at least one agent or the open spec rejects the skill. */
  readonly limit: number
  /** Above this length, at least one agent truncates the description. */
  readonly visibleLength: number
}

/**
 * Appends `sentence`, or inserts it after the first sentence if it would end beyond `visibleLength`. Inserts before a
 * "When not to use" section, in which a claim would read as an exclusion. Removes no text, so the caller checks `limit`.
 */
export function insertSentence(
  description: string,
  sentence: string,
  { visibleLength }: Pick<LengthLimits, 'visibleLength'>,
): string {
  if (!description || description.includes(sentence)) return description || sentence
  const { separator, terminator } = getSentenceTemplates(description)
  const section = findExclusionSection(description)
  if (section) {
    const prefix = description.slice(0, section.from).trimEnd()
    return insertSentence(prefix, sentence, { visibleLength }) + separator + description.slice(section.from)
  }
  const addedLength = sentence.length + separator.length + terminator.length
  const [firstSentenceEnd = Infinity] = findSentenceEnds(description)
  if (description.length + addedLength > visibleLength && firstSentenceEnd + addedLength <= visibleLength)
    return description.slice(0, firstSentenceEnd) + separator + sentence + description.slice(firstSentenceEnd)
  return description + (/[.!?。！？]["”)）]?$/.test(description) ? '' : terminator) + separator + sentence
}
