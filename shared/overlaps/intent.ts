import { QUOTED_TEXT } from '../matching/claims.ts'
import { MAX_MATCHED_CHARACTERS } from '../matching/profile.ts'
import { maskSecrets } from '../secrets/mask.ts'
import { CONNECTIVES, DETERMINERS, GRAMMAR_WORDS, PARTICLES, TASK_WORDS } from './intent-vocabulary.ts'
import { hasChinese } from './phrases.ts'

/** One word, such as “post”, would also redirect the loser's own requests. */
const MIN_CONTENT_WORDS = 2
const MAX_CONTENT_WORDS = 6
/** The segmenter splits many Chinese words into single characters. */
const MAX_CHINESE_CONTENT_WORDS = 10
const MAX_REQUEST_CHARACTERS = 4_000
/** Matches a link, an email address, a path, a file name, a handle or a figure. */
const IDENTIFIER = /[!-~]{0,200}(?:[@#$\\/\d]|\w\.\w)(?:[!-~]{0,200}\w)?/g
/** Matches a term such as “A/B”, “P&L”, “follow-up” or “B2B”, which would be split or taken for an identifier. */
const COMPOUND_TERM = /\b[a-z]{1,20}(?:(?:[/&-][a-z]{1,20}){1,2}|\d[a-z\d]{0,3})\b/gi
const OBJECT_PRONOUN = /^(?:me|us|them|it)$/
const QUESTION_START = /^(?:why|is|are|was|were|does|did)$/i
const CLAUSE_END = /[.,;:!?\n。，；：！？()（）—]/
const NON_ASCII_LETTER = /(?![a-zA-Z])\p{L}/u
/** Starts a clause that gives the situation, before the one that asks for something. */
const STATEMENT_START = /^(?:I've|I'm|I have|I am|我有)/i
const CONJUNCTION = /^(?:and|or)$/
const PLACEHOLDER = ' _x_ '

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
const segmentWords = (text: string) => [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike)

/** Segments `clause` into words, and returns each of the lower-case `terms` as one. */
function segmentClause(clause: string, terms: ReadonlySet<string>): Intl.SegmentData[] {
  const matches = [...clause.matchAll(COMPOUND_TERM)].filter(([term]) => terms.has(term.toLowerCase()))
  return segmentWords(clause).flatMap((segment) => {
    const match = matches.find(({ 0: term, index }) => index <= segment.index && segment.index < index + term.length)
    return !match ? segment : match.index === segment.index ? { ...segment, segment: match[0] } : []
  })
}

const toSingular = (word: string) => word.toLowerCase().replace(/(?<=..[^s])s$/, '')
const isFunctionWord = (word: string) =>
  [DETERMINERS, CONNECTIVES, GRAMMAR_WORDS, PARTICLES].some((words) => words.has(word.toLowerCase()))
const countContentWords = (words: readonly string[]) => words.filter((word) => !isFunctionWord(word)).length

function trimDanglingWords(words: readonly string[]): string[] {
  const isAnchor = (word: string) => !isFunctionWord(word) || PARTICLES.has(word)
  return words.slice(0, words.findLastIndex(isAnchor) + 1)
}

/** Removes the phrase that the length limit has cut, unless too little would remain. */
function trimLastPhrase(words: readonly string[]): string[] {
  const leadingWords = trimDanglingWords(words.slice(0, Math.max(0, words.findLastIndex(isFunctionWord))))
  return countContentWords(leadingWords) > MIN_CONTENT_WORDS ? leadingWords : [...words]
}

const joinWords = (words: readonly string[]) => words.join(' ').replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '')

/**
 * Like `extractIntent`, for a model's `draft` that the user reviews before saving. It retains the ordinary words of
 * `request`, and removes figures, addresses and capitalized names.
 */
export function extractDraftedIntent(draft: string, descriptions: readonly string[], request: string) {
  const names = hasChinese(draft) ? [] : (request.match(/(?<=[\p{L},] )[A-Z][a-z]+/gu) ?? [])
  return extractIntent(draft, descriptions, names.join(' '))
}

/**
 * Reduces `text` to a short phrase that states what it asks for, or returns undefined if too little remains.
 *
 * A name cannot be recognized in lower case or in Chinese, so this uses an allowlist: a word of `request` is retained
 * only if it is a generic task word or occurs in `descriptions`. `text` differs from `request` if a model wrote it.
 */
export function extractIntent(text: string, descriptions: readonly string[], request = text): string | undefined {
  const publicText = descriptions.map((description) => description.slice(0, MAX_MATCHED_CHARACTERS)).join('\n')
  const publicWords = new Set(segmentWords(publicText).map(({ segment }) => segment))
  const publicStems = new Set([...publicWords].map(toSingular))
  const publicTerms = new Set(['a/b', ...(publicText.toLowerCase().match(COMPOUND_TERM) ?? [])])
  const lowerCaseRequest = request.toLowerCase()

  function isAllowed({ segment: word, index, input }: Intl.SegmentData, isFirstWord: boolean): boolean {
    if (publicTerms.has(word.toLowerCase())) return true
    if (word === PLACEHOLDER.trim() || /\p{N}/u.test(word)) return false
    if (!isFirstWord && /^\p{Lu}/u.test(word)) return publicWords.has(word) || word === 'PDF' || word === 'I'
    if (isFunctionWord(word) || TASK_WORDS.has(word) || TASK_WORDS.has(toSingular(word))) return true
    // A model's own word is allowed only in the script of `request`, since it could otherwise transliterate a name.
    const isSameScript = hasChinese(word) ? !/[a-z]/i.test(request) : !NON_ASCII_LETTER.test(request + word)
    if (isSameScript && !lowerCaseRequest.includes(word.toLowerCase())) return true
    if (!hasChinese(word)) return publicStems.has(toSingular(word))
    // The segmenter splits an unknown word such as 微信 into characters, so a character is looked up with its neighbor.
    const candidates = word.length > 1 ? [word] : [input.slice(index - 1, index + 1), input.slice(index, index + 2)]
    return candidates.some((candidate) => /^\p{sc=Han}{2,}$/u.test(candidate) && publicText.includes(candidate))
  }

  function extractClauseWords(clause: string): string[] {
    let words: string[] = []
    let followsDroppedWord = false
    const maxContentWords = hasChinese(clause) ? MAX_CHINESE_CONTENT_WORDS : MAX_CONTENT_WORDS
    for (const [i, segment] of segmentClause(clause, publicTerms).entries()) {
      const word = segment.segment
      if (countContentWords(words) >= maxContentWords)
        return isFunctionWord(word) ? trimDanglingWords(words) : trimLastPhrase(words)
      const isDropped: boolean = !isAllowed(segment, i === 0) || (followsDroppedWord && word === '的')
      // A second task is unreadable without its verb.
      if (isDropped && CONJUNCTION.test(words.at(-1) ?? '') && countContentWords(words) >= MIN_CONTENT_WORDS) break
      // The pronoun is the object of the dropped verb.
      if (followsDroppedWord && OBJECT_PRONOUN.test(word) && words.length > 0) break
      // A dropped word takes its preposition with it, but its determiner may still belong to the next noun.
      const isPhraseEnd = isDropped ? !DETERMINERS.has(words.at(-1) ?? '') : followsDroppedWord && isFunctionWord(word)
      if (isPhraseEnd) words = trimDanglingWords(words)
      if (followsDroppedWord && !isDropped && /^an?$/.test(words.at(-1) ?? ''))
        words[words.length - 1] = /^(?:[aeio]|u(?!s[ae]|ni))/i.test(word) ? 'an' : 'a'
      if (
        !isDropped &&
        (words.length > 0 || !isFunctionWord(word) || (i === 0 && GRAMMAR_WORDS.has(word.toLowerCase())))
      )
        words.push(word)
      followsDroppedWord = isDropped
    }
    // Without its predicate, a question is reduced to its subject.
    if (followsDroppedWord && QUESTION_START.test(words[0] ?? ''))
      words = words.slice(
        Math.max(
          0,
          words.findIndex((word) => !isFunctionWord(word)),
        ),
      )
    return trimDanglingWords(words)
  }

  const clauses = maskSecrets(text)
    .slice(0, MAX_REQUEST_CHARACTERS)
    .replace(/^\s*["“]([^"“”]+)["”]\s*$/, '$1')
    .replace(QUOTED_TEXT, PLACEHOLDER)
    .replace(IDENTIFIER, (identifier) => (publicTerms.has(identifier.toLowerCase()) ? identifier : PLACEHOLDER))
    .replace(/\b(?:(?:can|could|would) you|please|help me(?: with| to)?|I (?:want|need)(?: you)? to)\b|请?帮我/gi, ',')
    .split(CLAUSE_END)
    .map(extractClauseWords)
    .filter((words) => countContentWords(words) >= MIN_CONTENT_WORDS)
    .map(joinWords)
  return clauses.find((clause) => !STATEMENT_START.test(clause)) ?? clauses[0]
}
