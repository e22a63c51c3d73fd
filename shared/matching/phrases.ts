import { QUOTED_TEXT, parseClaims } from './claims.ts'
import type { TextRange } from './matching.ts'
import { createIndexedText, type IndexedText } from './indexed-text.ts'
import { MAX_MATCHED_CHARACTERS, type SkillProfile } from './profile.ts'

/** One capability that a description claims, such as “summarize a call”. */
export interface ClaimPhrase extends TextRange {
  readonly indexedText: IndexedText
  /** Quoted phrases are the author's examples of user requests. */
  readonly isQuoted: boolean
  readonly startsSentence: boolean
}

const MAX_PHRASES = 16
const PHRASE_SEPARATOR =
  /[,:;()，：；、（）]|\s[—–-]\s|—|[.!?。！？]$|\b(?:such as|including|e\.g\.|so that|or when|or asks? to|or wants? to)(?=\s|,)/g
const BOILERPLATE_PREFIX =
  /^(?:[\s*]|(?:and|or|also|always|this|skill|should|must|be|it|used?|triggers?|triggered|activates?|invoke|when(?:ever)?|if|on|for|about|to|the user|a user|users?(?= (?:ask|want|need|say|mention|request))|you|someone|is|asks?|asked|wants?|needs?|says?|mentions?|requests?|helps?(?: with)?|phrases|like|includes?)\b(?!-)|当|用户|需要|想要|要求|请求|提到|适用于|用于|典型触发|触发词|或者?|以及|并|想|说){1,24}/i
const BOILERPLATE_SUFFIX = /(?:\s|等?时(?:使用|触发|激活|调用)?(?:[此本该] ?(?:技能|skill))?){1,8}$/i

function* splitFragments(text: string, from: number): Generator<TextRange> {
  let start = 0
  for (const { 0: separator, index } of [...text.matchAll(PHRASE_SEPARATOR), { 0: '', index: text.length }]) {
    const fragment = text.slice(start, index)
    const trimmed = fragment.replace(BOILERPLATE_SUFFIX, '')
    yield {
      from: from + start + (BOILERPLATE_PREFIX.exec(trimmed)?.[0].length ?? 0),
      to: from + start + trimmed.length,
    }
    start = index + separator.length
  }
}

/** Returns the phrases of a skill's claims, without boilerplate prefixes such as “Use when the user asks to”. */
export function extractClaimPhrases({ skill, claim: fullClaim }: SkillProfile): ClaimPhrase[] {
  const description = skill.description.slice(0, MAX_MATCHED_CHARACTERS)
  const createPhrase = ({ from, to }: TextRange, isQuoted: boolean, startsSentence: boolean): ClaimPhrase => {
    const indexedText = createIndexedText(description.slice(from, to))
    return {
      from,
      to,
      isQuoted,
      startsSentence,
      indexedText: { ...indexedText, isEnglish: indexedText.isEnglish && fullClaim.isEnglish },
    }
  }
  return parseClaims(description, skill.name)
    .claims.flatMap(({ from, to }) => {
      const sentence = description.slice(from, to)
      const quotes = [...sentence.matchAll(QUOTED_TEXT)].map(({ 0: quote, index }) =>
        createPhrase({ from: from + index + 1, to: from + index + quote.length - 1 }, true, false),
      )
      const unquoted = sentence.replace(QUOTED_TEXT, (quote) => ','.repeat(quote.length))
      const fragments = [...splitFragments(unquoted, from)].filter((fragment) => fragment.from < fragment.to)
      return [...quotes, ...fragments.map((fragment, i) => createPhrase(fragment, false, i === 0))]
    })
    .filter(({ indexedText }) => indexedText.terms.length > 0)
    .sort((x, y) => x.from - y.from)
    .slice(0, MAX_PHRASES)
}
