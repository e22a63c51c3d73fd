import type { SkillMetadata, TextRange } from '../../../shared/matching/matching.ts'
import { getAllPairs } from '../../../shared/overlaps/pair.ts'
import { extractFirstRequest } from '../../../shared/overlaps/phrases.ts'
import type { Matcher } from '../../matching/matcher.ts'

export interface OverlapHighlights {
  /** For each skill, the text ranges that overlap with any of the other skills. */
  readonly ranges: readonly (readonly TextRange[])[]
  readonly request: string
}

function mergeRanges(ranges: readonly TextRange[]): TextRange[] {
  const result: TextRange[] = []
  for (const range of ranges.toSorted((x, y) => x.from - y.from)) {
    const last = result.at(-1)
    if (last && range.from <= last.to) result.splice(-1, 1, { from: last.from, to: Math.max(last.to, range.to) })
    else result.push(range)
  }
  return result
}

export async function computeOverlapHighlights(
  matcher: Matcher,
  skills: readonly SkillMetadata[],
): Promise<OverlapHighlights> {
  const skillRanges = skills.map((skill) => ({ skill, ranges: [] as TextRange[] }))
  let request = ''
  for (const [a, b] of getAllPairs(skillRanges)) {
    const explanation = await matcher.explainOverlap(a.skill, b.skill)
    a.ranges.push(...explanation.rangesA)
    b.ranges.push(...explanation.rangesB)
    request ||= explanation.request
  }
  return { ranges: skillRanges.map(({ ranges }) => mergeRanges(ranges)), request: extractFirstRequest(request, skills) }
}
