import { QUOTED_TEXT, parseClaims } from '../matching/claims.ts'
import type { SkillMetadata, TextRange } from '../matching/matching.ts'
import { MAX_MATCHED_CHARACTERS } from '../matching/profile.ts'

/** One kind of request that a description lists, such as “clean up old branches”. */
export interface RequestPhrase extends TextRange {
  /** Self-contained: without quotation marks, and including any verb that it shares with an earlier item. */
  readonly text: string
  /** True if it is certainly a request, unlike “grant types” in “choosing credentials, grant types or scopes”. */
  readonly isRequest: boolean
}

/** The items of an enumeration, such as “a, b or c”. */
export type PhraseList = readonly RequestPhrase[]

const MAX_PHRASE_LENGTH = 90
const BETWEEN_QUOTES = /^\s?[,，、]?\s?(?:or|and|或者?|和)?\s?$/
const ENGLISH_LIST_PREFIX =
  /\b(?:(?:asks?|asked|wants?|needs?) (?:you )?to|asks? (?:for|about)|asked (?:for|about)|mentions?|(?:when|for)(?= [a-z]{2,20}ing ))\s/i
const CHINESE_LIST_PREFIX = /用户(?:要求|想要|需要|请求|提到|询问|希望|想|说|要)|触发词[:：]\s?|适用于|当需要/
/** Matches the end of a list of requests. */
const LIST_END =
  /(?<!\bvs)[.!?;:](?:\s|$)|[。！？；（("“「\n]|\s[—–-]\s|——|时(?=[，。；]|使用|触发|调用|$)|的?场景|等(?!级)|,? (?:or |and )?(?:when|whenever|if|asks?|wants?|needs?|mentions?|is|has|even|including|such as|e\.g|especially|etc|that|which|where|with no|but)\b/
const SEPARATOR = /,\s(?:(?:or|and)\s)?|\sor\s|[、，](?:或者?|以及)?|或者?/g
const DETERMINER = /^(?:an?|the|my|their|your)\s/i
const VERB_AND_OBJECT = /^([a-z]+(?: up| out)?) (?:an?|the|my|their|your)\s/i

export const hasChinese = (text: string) => /\p{sc=Han}/u.test(text)
const isMultiWord = (text: string) => (hasChinese(text) ? text.length >= 3 : text.includes(' '))

function parseQuotedLists(description: string, claim: TextRange): RequestPhrase[][] {
  const lists: RequestPhrase[][] = []
  for (const { 0: quote, index } of description.slice(claim.from, claim.to).matchAll(QUOTED_TEXT)) {
    const from = claim.from + index
    const phrase = {
      from,
      to: from + quote.length,
      text: quote.slice(1, -1).replace(/[,.]$/, ''),
      isRequest: true,
    }
    const list = lists.at(-1)
    if (list && BETWEEN_QUOTES.test(description.slice(list.at(-1)?.to, from))) list.push(phrase)
    else lists.push([phrase])
  }
  return lists
}

/** In “fix, debug or test a feature” the verbs share one object, so a single word is joined to the next item. */
function splitItems(text: string): TextRange[] {
  const items: TextRange[] = []
  let from = 0
  const separators = [...text.matchAll(SEPARATOR)]
  for (const [i, { 0: separator, index }] of separators.entries()) {
    const rest = text.slice(index + separator.length)
    const isLast = i === separators.length - 1
    const endsList =
      isLast && (items.length > 0 || hasChinese(rest) || DETERMINER.test(rest) || VERB_AND_OBJECT.test(rest))
    const lastPart = text.slice(
      Math.max(from, (separators[i - 1]?.index ?? 0) + (separators[i - 1]?.[0].length ?? 0)),
      index,
    )
    if (!(/[,，、]/.test(separator) || endsList) || !isMultiWord(lastPart)) continue
    items.push({ from, to: index })
    from = index + separator.length
  }
  return [...items, { from, to: text.length }]
}

function parseUnquotedList(description: string, claim: TextRange): RequestPhrase[] {
  const sentence = description.slice(claim.from, claim.to)
  const prefixMatch = ENGLISH_LIST_PREFIX.exec(sentence) ?? CHINESE_LIST_PREFIX.exec(sentence)
  if (!prefixMatch) return []
  const start = prefixMatch.index + prefixMatch[0].length
  const rest = sentence.slice(start, start + 2_000)
  const endMatch = LIST_END.exec(rest)
  const listText = rest.slice(0, endMatch?.index).replace(/[\s,，、]$/, '')
  // In “a or b that is slow” the last item continues past the list, so it cannot be extracted.
  const lastItemContinues = /^ (?!or |and )[a-z]/.test(endMatch?.[0] ?? '')
  let verb = ''
  return splitItems(listText)
    .slice(0, lastItemContinues ? -1 : undefined)
    .map(({ from, to }, i) => {
      const itemText = listText.slice(from, to).trim()
      const text = verb && DETERMINER.test(itemText) ? `${verb} ${itemText}` : itemText
      verb = VERB_AND_OBJECT.exec(text)?.[1] ?? ''
      const isSelfContained = hasChinese(itemText) || VERB_AND_OBJECT.test(itemText) || /^[a-z]+ing /.test(itemText)
      const isRequest =
        (isSelfContained || text !== itemText || (i === 0 && prefixMatch[0].endsWith('to '))) && !/[,、]/.test(text)
      return { from: claim.from + start + from, to: claim.from + start + to, text, isRequest }
    })
}

/** Returns the lists of requests in the claims of a description. */
export function parsePhraseLists(skill: SkillMetadata): PhraseList[] {
  return parseClaims(skill.description.slice(0, MAX_MATCHED_CHARACTERS))
    .claims.flatMap((claim) => {
      const quotedLists = parseQuotedLists(skill.description, claim)
      return quotedLists.length > 0 ? quotedLists : [parseUnquotedList(skill.description, claim)]
    })
    .filter((list) => list.some(isQuotablePhrase))
}

/** Returns true if the phrase is meaningful when quoted in another sentence. */
export function isQuotablePhrase({ text }: Pick<RequestPhrase, 'text'>): boolean {
  return isMultiWord(text) && text.length <= MAX_PHRASE_LENGTH && !text.startsWith('/')
}

/**
 * “Clean up branches or tidy a repository” is two requests; returns the first, because the user is asked about one at a
 * time.
 */
export function extractFirstRequest(request: string, skills: readonly SkillMetadata[]): string {
  const phrases = skills.flatMap(parsePhraseLists).flat().filter(isQuotablePhrase)
  const alternative = [...request.matchAll(/ or |或/g)].find(({ index }) =>
    phrases.some(({ text }) => request.slice(0, index).toLowerCase().endsWith(text.toLowerCase())),
  )
  return request.slice(0, alternative?.index)
}
