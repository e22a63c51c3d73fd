import { createMessage } from '../messages/message.ts'
import type { Span } from '../skill/text-edit.ts'
import { findSnippets, type KeywordSet, type TextSnippet } from './keyword-matches.ts'
import { isExampleMatch } from './danger/example-context.ts'
import type { Severity } from './finding.ts'
import type { Report, RuleContext } from './rule.ts'
import { maskSecrets } from '../secrets/mask.ts'
import { isSampleFile, createSourceRange } from './texts.ts'

export interface DangerSpan extends Span, Pick<Report, 'impact' | 'blocksInstall'> {
  readonly severity?: Severity
}

/** An error whose context shows that it is harmless. An author can forge the context, so it still blocks installation. */
export const HARMLESS_IN_CONTEXT = { severity: 'warning', impact: 'none', blocksInstall: true } as const

/** Returns `span`, without an impact if it is only an example. */
export function downgradeExample(ruleContext: RuleContext, snippet: TextSnippet, span: DangerSpan): DangerSpan {
  if (span.severity === 'tip' || !isExampleMatch(ruleContext, snippet, span)) return span
  return { ...span, ...(span.severity ? { impact: 'none' } : HARMLESS_IN_CONTEXT) }
}

/** Errors sort first, and then spans that block installation, so that neither limit on the reports omits them. */
const getSpanRank = ({ severity, impact, blocksInstall }: DangerSpan) =>
  !severity ? 0 : blocksInstall ? 1 : impact === 'none' ? 3 : 2

export interface SnippetMatch {
  readonly snippet: TextSnippet
  readonly span: DangerSpan
}

/** Reporting one rule for more files than this adds no information. */
const MAX_FILES_REPORTED = 5
export const MAX_MATCHES = 200

export function findMatchSpan(pattern: RegExp, text: string): Span | undefined {
  const match = pattern.exec(text)
  return match ? { from: match.index, to: match.index + match[0].length } : undefined
}

/** Returns the span of the first pattern that matches `text` and satisfies `isAccepted`. */
export function findFirstMatchSpan(
  patterns: readonly RegExp[],
  text: string,
  isAccepted: (span: Span) => boolean = () => true,
) {
  for (const pattern of patterns) {
    const span = findMatchSpan(pattern, text)
    if (span && isAccepted(span)) return span
  }
  return undefined
}

/** Returns the snippet and the next few lines, for patterns that span several lines. */
export const getTextWithNextLines = ({ source, from, text }: TextSnippet) =>
  source.text.slice(from, from + text.length + 400)

/** A non-cryptographic hash of `lines`, so that dismissing one finding does not hide a later, different one. */
export function computeFingerprint(lines: readonly string[]): string {
  let hash = 0
  for (const character of lines.join('\n')) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0
  return (hash >>> 0).toString(36)
}

export function createSnippetReports(
  ruleContext: RuleContext,
  keywords: KeywordSet,
  findDanger: (snippet: TextSnippet) => DangerSpan | undefined,
): Report[] {
  const matches: SnippetMatch[] = []
  let bestRank = Infinity
  for (const snippet of findSnippets(ruleContext, keywords)) {
    // Reaching `MAX_MATCHES` with lower-severity matches must not hide a later error.
    if (matches.length >= MAX_MATCHES && bestRank === 0) break
    const span = findDanger(snippet)
    if (!span || (getSpanRank(span) >= bestRank && matches.length >= MAX_MATCHES)) continue
    if (snippet.source.kind === 'script' && isSampleFile(ruleContext, snippet.source.file)) continue
    matches.push({ snippet, span })
    bestRank = Math.min(bestRank, getSpanRank(span))
  }
  return createMatchReports(matches)
}

/** Like `createSnippetReports`, for a danger that is harmless as an example. */
export const createDangerReports: typeof createSnippetReports = (ruleContext, keywords, findDanger) =>
  createSnippetReports(ruleContext, keywords, (snippet) => {
    const span = findDanger(snippet)
    return span && downgradeExample(ruleContext, snippet, span)
  })

/** Stored dismissal keys contain this value, so the order of the lines must not depend on their `impact`. */
function computeMatchesFingerprint(matches: readonly SnippetMatch[]): string {
  const getOrder = ({ span }: SnippetMatch) => Number(Boolean(span.severity) && !span.blocksInstall)
  const sortedMatches = matches.toSorted((a, b) => getOrder(a) - getOrder(b) || a.snippet.from - b.snippet.from)
  return computeFingerprint(sortedMatches.map(({ snippet }) => maskSecrets(snippet.text.trim())))
}

/** Returns one report per file, at its most severe line. */
export function createMatchReports(matches: readonly SnippetMatch[]): Report[] {
  if (matches.length === 0) return []
  const sortedBySeverity = matches.toSorted((a, b) => getSpanRank(a.span) - getSpanRank(b.span))
  const matchesByFile = [...Map.groupBy(sortedBySeverity, ({ snippet }) => snippet.source)].slice(0, MAX_FILES_REPORTED)
  return matchesByFile.flatMap(([source, fileMatches]) =>
    fileMatches.slice(0, 1).map(({ snippet, span }) => ({
      severity: span.severity,
      impact: span.impact,
      blocksInstall: span.blocksInstall,
      cause: computeFingerprint([maskSecrets(snippet.text.trim())]),
      values: {
        file: source.file,
        where: createMessage('check.where', { file: source.file, count: fileMatches.length }),
      },
      about: `${source.file}:${computeMatchesFingerprint(fileMatches)}`,
      range: createSourceRange(source, snippet.from + span.from, span.to - span.from),
    })),
  )
}
