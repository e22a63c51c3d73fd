import type { SkillDocument } from '../skill/document.ts'
import type { Span } from '../skill/text-edit.ts'
import type { RuleContext } from './rule.ts'
import { memoizeByRuleContext } from './rule-context.ts'
import { getSkillTexts, type SkillText } from './texts.ts'
import { searchKeywords, getKeywordSetCount, type KeywordSet, type KeywordMatches } from './word-search.ts'

export { registerKeywords, type KeywordSet } from './word-search.ts'

/**
 * A line that contains a keyword or, for a very long line, the part around the keyword. Rule patterns run only on these
 * bounded snippets, which keeps checking fast and linear in the input size.
 */
export interface TextSnippet {
  readonly source: SkillText
  readonly from: number
  readonly text: string
}

const CONTEXT_LENGTH = 400

const searchCache = new WeakMap<SkillDocument, { keywordSetCount: number; keywordMatches: KeywordMatches }>()

/** Cached per document, because library rules run again after any skill changes. */
function getKeywordMatches(doc: SkillDocument): KeywordMatches {
  const cacheEntry = searchCache.get(doc)
  if (cacheEntry?.keywordSetCount === getKeywordSetCount()) return cacheEntry.keywordMatches
  const keywordMatches = searchKeywords(doc.text, doc.utf8Bytes)
  searchCache.set(doc, { keywordSetCount: getKeywordSetCount(), keywordMatches })
  return keywordMatches
}

/**
 * Like `doc.body.matchAll`, for a sticky `pattern` that can only start at one of `keywords`. Offsets index `doc.text`.
 */
export function findBodyMatches(doc: SkillDocument, keywords: KeywordSet, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  let consumedOffset = doc.text.length - doc.body.length
  for (const { from } of getKeywordMatches(doc).get(keywords) ?? []) {
    pattern.lastIndex = from
    const match = from >= consumedOffset && pattern.exec(doc.text)
    if (!match) continue
    matches.push(match)
    consumedOffset = pattern.lastIndex
  }
  return matches
}

const getMatchesByKeywordSet = memoizeByRuleContext((ruleContext: RuleContext) => {
  const matchesByKeywordSet = new Map<KeywordSet, { source: SkillText; spans: readonly Span[] }[]>()
  for (const source of getSkillTexts(ruleContext)) {
    const keywordMatches =
      source.kind === 'instructions' ? getKeywordMatches(ruleContext.doc) : searchKeywords(source.text)
    keywordMatches.forEach((spans, keywords) => {
      const entries = matchesByKeywordSet.get(keywords)
      if (entries) entries.push({ source, spans })
      else matchesByKeywordSet.set(keywords, [{ source, spans }])
    })
  }
  return matchesByKeywordSet
})

export const hasKeyword = (ruleContext: RuleContext, text: SkillText, keywords: KeywordSet) =>
  getMatchesByKeywordSet(ruleContext)
    .get(keywords)
    ?.some(({ source }) => source === text) ?? false

/** Returns the line at `offset`, including shell continuation lines that follow a trailing backslash. */
export function extractSnippet(source: SkillText, offset: number): TextSnippet {
  const start = Math.max(0, offset - CONTEXT_LENGTH)
  const context = source.text.slice(start, offset + 2 * CONTEXT_LENGTH)
  const from = context.lastIndexOf('\n', offset - start) + 1
  let to = context.indexOf('\n', offset - start)
  while (to > 0 && context[context[to - 1] === '\r' ? to - 2 : to - 1] === '\\') to = context.indexOf('\n', to + 1)
  return { source, from: start + from, text: context.slice(from, to < 0 ? undefined : to) }
}

export function findSnippets(ruleContext: RuleContext, keywords: KeywordSet): TextSnippet[] {
  const snippets: TextSnippet[] = []
  for (const { source, spans } of getMatchesByKeywordSet(ruleContext).get(keywords) ?? []) {
    let coveredOffset = 0
    // A keyword may start with the preceding line break, so its last character determines its line.
    for (const { to } of spans) {
      if (to <= coveredOffset) continue
      const snippet = extractSnippet(source, to - 1)
      snippets.push(snippet)
      coveredOffset = snippet.from + Math.min(snippet.text.length, 2 * CONTEXT_LENGTH)
    }
  }
  return snippets
}
