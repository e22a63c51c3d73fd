import { EXCLUSION_PREFIXES, findExclusionSection } from './exclusion-section.ts'

/** Agents select skills by the description alone, so the "When not?" text is stored as its final sentences. */
export interface DescriptionParts {
  readonly when: string
  readonly whenNot: string
  /** The text between `when` and `whenNot` in the file. */
  readonly separator?: string
  /** The prefix of `whenNot` in the file. Empty if its sentences are already phrased as exclusions. */
  readonly exclusionPrefix?: string
}

const SENTENCE_BREAK =
  /(?<=[.!?][)"'”’]?)(?<!\b(?:e\.g|i\.e|vs)\.) +(?![\sa-z])|(?<=[。！？])(?![”」）)。！？])\s*(?=\S)|\n\s*(?=\S)/g

const EXCLUSION_SENTENCE =
  /^(?:not (?:for|when|if|intended|meant|to be used)|(?:do not|don['’]t|never) (?:use|trigger|invoke|activate|load)|skip (?:for|when|if))\b|^(?:for|use) .{1,300}\binstead\b(?! of)|^(?:本技能)?(?:不适用|不适合|不用于|不要用|不要在|不要使用|不负责|请勿|不处理)|^.{0,120}[请，]改用/i

export const isChinese = (text: string) =>
  !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text) &&
  (text.match(/\p{sc=Han}/gu)?.length ?? 0) > (text.match(/[a-z]+/gi)?.length ?? 0)

/** Each sentence includes its trailing separator, so that joining them yields `text`. */
export function splitSentences(text: string): string[] {
  const starts = [0, ...[...text.matchAll(SENTENCE_BREAK)].map((match) => match.index + match[0].length)]
  return starts.map((start, index) => text.slice(start, starts[index + 1]))
}

export function splitDescription(description: string): DescriptionParts {
  const section = findExclusionSection(description)
  const sentences = section ? [] : splitSentences(description)
  const firstExclusionIndex = sentences.findLastIndex((sentence) => !EXCLUSION_SENTENCE.test(sentence)) + 1
  if (!section && firstExclusionIndex === sentences.length) return { when: description, whenNot: '' }
  const textBeforeExclusions = section
    ? description.slice(0, section.from)
    : sentences.slice(0, firstExclusionIndex).join('')
  const when = textBeforeExclusions.trimEnd()
  const contentFrom = section?.contentFrom ?? textBeforeExclusions.length
  return {
    when,
    whenNot: description.slice(contentFrom),
    separator: when ? textBeforeExclusions.slice(when.length) : undefined,
    exclusionPrefix: description.slice(textBeforeExclusions.length, contentFrom),
  }
}

export function terminateSentence(sentence: string, useChinesePunctuation: boolean): string {
  if (/[.!?][)"'”’]?$|[。！？]$/.test(sentence.slice(-2))) return sentence
  return sentence.replace(/[,;:，；：、]$/, '') + (useChinesePunctuation ? '。' : '.')
}

/** Returns the "When not?" text unchanged, after a prefix in the language of the description. */
export function formatExclusions({ when, whenNot, exclusionPrefix }: DescriptionParts): string {
  const text = whenNot.trim()
  if (!text) return ''
  if (exclusionPrefix) return exclusionPrefix + text
  const needsNoPrefix =
    findExclusionSection(text)?.from === 0 ||
    (exclusionPrefix === '' && splitSentences(text).every((sentence) => EXCLUSION_SENTENCE.test(sentence)))
  return needsNoPrefix ? text : EXCLUSION_PREFIXES[isChinese(when || text) ? 'zh' : 'en'] + text
}

/** The exact inverse of `splitDescription`. */
export function joinDescription(parts: DescriptionParts): string {
  const when = parts.when.trim()
  const exclusions = formatExclusions(parts)
  if (!when || !exclusions) return when || exclusions
  const triggerText = parts.separator?.includes('\n') ? when : terminateSentence(when, isChinese(when))
  return triggerText + (parts.separator || (/[。！？]$/.test(triggerText) ? '' : ' ')) + exclusions
}
