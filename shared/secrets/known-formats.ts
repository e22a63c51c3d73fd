import { canaryRules } from '@secretlint/core/builtin'
import type { Span } from '../skill/text-edit.ts'
import type { Secret } from './secret.ts'
import { isPlaceholder, isRandom, MAY_BE_KEY } from './values.ts'

type Pattern = NonNullable<(typeof canaryRules)[number]['patterns']>[number]

/**
 * These rules match context rather than a key format, and cannot distinguish a documentation password from a real one.
 */
const CONTEXT_RULE = /-(?:basicauth|database-connection-string|privatekey)$/

/** Formats that secretlint lacks, and prefixes whose keys it accepts at only one length. */
const ADDITIONAL_FORMAT = new RegExp(
  [
    /(?:(?<![a-z\d])(?:sk-|hf_)|sk-(?:proj|ant)-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|gsk_|whsec_|GOCSPX-|AIza|ya29\.)[\w-]{24,400}/,
    /\b(?:A[KS]IA[A-Z\d]{16}|LTAI[A-Za-z\d]{12,20}|AKID[A-Za-z\d]{32})\b/,
    /\beyJ[\w-]{10,400}\.eyJ[\w-]{10,4000}\.[\w-]{20,1400}/,
    /(?<=\/bot\/v2\/hook\/|hooks\.slack\.com\/services\/)[\w/-]{30,200}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)

const MIN_KEY_LENGTH = 16
/** Covers the host and path that precede the key in a webhook URL. */
const CONTEXT_LENGTH = 80

const KEY_CHARACTERS = new Uint8Array(128).map((_, code) => Number(/[\w+/=.~-]/.test(String.fromCharCode(code))))
const isKeyCharacter = (text: string, index: number) => KEY_CHARACTERS[text.charCodeAt(index)] === 1

/** Runs of at least `MIN_KEY_LENGTH` key characters. Testing each window backwards skips most of a prose text. */
function findLongRuns(text: string): Span[] {
  const runs: Span[] = []
  for (let from = 0; from + MIN_KEY_LENGTH <= text.length;) {
    let index = from + MIN_KEY_LENGTH - 1
    while (index >= from && isKeyCharacter(text, index)) index--
    if (index < from) {
      index = from + MIN_KEY_LENGTH
      while (index < text.length && isKeyCharacter(text, index)) index++
      runs.push({ from, to: index })
    }
    from = index + 1
  }
  return runs
}

const KEYWORD_INDEX = canaryRules
  .filter(({ meta }) => !CONTEXT_RULE.test(meta.id))
  .flatMap(({ patterns = [] }) => patterns.filter(({ when }) => !when))
  .map((pattern) => ({
    pattern,
    keywords: (pattern.keywords ?? ['']).map((entry) =>
      (typeof entry === 'string' ? entry : entry.keyword).toLowerCase(),
    ),
  }))

/** Lowercase keywords. Every known format contains at least one. */
export const FORMAT_KEYWORDS = [
  ...KEYWORD_INDEX.flatMap(({ keywords }) => keywords),
  ...'sk- xox whsec_ gocspx- aiza ya29. akia asia ltai akid .eyj /hook/'.split(' '),
]

/** `lintSource` is asynchronous and obeys `secretlint-disable` comments, so the patterns are run directly. */
function runSecretlint(content: string): Span[] {
  const spans: Span[] = []
  const context = {
    options: {},
    source: { content },
    createTranslator: () => () => undefined,
    report: ({ range: [from, to] }: { range: [number, number] }) => spans.push({ from, to }),
  } as unknown as Parameters<Pattern['report']>[1]
  const lowerCase = content.toLowerCase()
  for (const { pattern, keywords } of KEYWORD_INDEX) {
    if (!keywords.some((keyword) => lowerCase.includes(keyword))) continue
    for (const match of content.matchAll(pattern.pattern)) {
      const range = [match.index, match.index + match[0].length] as const
      pattern.report({ text: match[0], range, captures: [...match], groups: match.groups }, context)
    }
  }
  return spans
}

/** The regions of `text` around runs that may be keys. They do not overlap, so the total work is linear. */
function findCandidateRegions(text: string): Span[] {
  const regions: { from: number; to: number }[] = []
  for (const run of findLongRuns(text)) {
    if (!MAY_BE_KEY.test(text.slice(run.from, run.to))) continue
    const from = Math.max(0, run.from - CONTEXT_LENGTH)
    const to = run.to + CONTEXT_LENGTH
    const previous = regions.at(-1)
    if (previous && from <= previous.to) previous.to = to
    else regions.push({ from, to })
  }
  return regions
}

/** Finds keys by their issuer's format, with or without a label. */
export function findKnownFormats(text: string): Secret[] {
  return findCandidateRegions(text).flatMap((region) => {
    const content = text.slice(region.from, region.to)
    const additionalSpans = [...content.matchAll(ADDITIONAL_FORMAT)]
      .filter(([key]) => /^[A-Z\d]+$/.test(key) || isRandom(key))
      .map(({ index, 0: key }) => ({ from: index, to: index + key.length }))
    return [...runSecretlint(content), ...additionalSpans]
      .filter(({ from, to }) => {
        const key = content.slice(from, to)
        const isInsideBase64 = /[A-Za-z\d+/]{60}$/.test(content.slice(Math.max(0, from - 60), from))
        return !isInsideBase64 && !isPlaceholder(key) && MAY_BE_KEY.test(key)
      })
      .map(({ from, to }): Secret => ({ from: region.from + from, to: region.from + to, kind: 'known-format' }))
  })
}
