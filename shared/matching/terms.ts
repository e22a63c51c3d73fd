import { stemmer } from 'stemmer'
import type { TextRange } from './matching.ts'

export interface Term extends TextRange {
  readonly term: string
}

const ENGLISH_STOP_WORDS = new Set(
  `a about after all also always am an and any anything are as ask asked asking asks at be been before being both but by
  can could d did do does e each eg etc even for from g get give had has have help helps her here his how i if in include
  includes including into invoke invoked is it its just let like ll m may me mention mentions might more must my need
  needed needs no not of on one onto or other our out over please provide provides re request requests s said say says
  she should skill so some someone something such t than that the their them then there these they this those through to
  trigger triggered triggers up us use used user users uses using ve very via want wants was we were what when whenever
  where whether which while who why will with within would you your`.split(/\s+/),
)
const CHINESE_STOP_WORDS =
  '时(?=使用|触发|调用|[，。；])|用户|使用|要求|适用于|适用|用于|需要|想要|帮我|帮助|触发词|触发|[本此该]?技能|一下|一个|这个|可以|进行|包括|以及|或者|支持|提到|什么|怎么|如何|[今明昨]天|有点|哪里|给我|[这一][份篇张]|[的了吗呢吧啊请我你或与和及把是在当这那]'
const BRITISH_ENDING = /(?<=[a-z]{4}[iy])s(?=(?:e[sdr]?|ing|ations?)$)/
const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`
const TOKEN = new RegExp(
  String.raw`${CHINESE_STOP_WORDS}|((?:(?!${CHINESE_STOP_WORDS})[${UNSPACED_SCRIPTS}]){1,200})|((?:(?![${UNSPACED_SCRIPTS}])[\p{L}\p{N}\p{M}]){1,60})`,
  'gu',
)

/** More than the vocabulary of 10,000 skills. */
const MAX_CACHED_STEMS = 50_000
const stemCache = new Map<string, string>()

/**
 * Returns an empty string for a stop word. Cached, so each word is stemmed once and all occurrences share one string.
 */
function getStem(word: string): string {
  let stem = stemCache.get(word)
  if (stem === undefined) {
    const lower = word.normalize('NFKC').toLowerCase()
    stem = ENGLISH_STOP_WORDS.has(lower) ? '' : stemmer(lower.replace(BRITISH_ENDING, 'z'))
    if (stemCache.size === MAX_CACHED_STEMS) stemCache.clear()
    stemCache.set(word, stem)
  }
  return stem
}

/** Returns word stems, without stop words. Scripts that have no spaces produce character bigrams instead. */
export function extractTerms(text: string): Term[] {
  const terms: Term[] = []
  for (const { 1: unspaced, 2: word, index: from } of text.matchAll(TOKEN)) {
    if (word) {
      const term = getStem(word)
      if (term) terms.push({ term, from, to: from + word.length })
    } else if (unspaced) {
      for (let i = 0; i < Math.max(1, unspaced.length - 1); i++) {
        const term = unspaced.slice(i, i + 2)
        terms.push({ term, from: from + i, to: from + i + term.length })
      }
    }
  }
  return terms
}
