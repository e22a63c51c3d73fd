import type { ComparisonResult } from '../../../shared/ipc/composition.ts'

export function serializeClashes(results: readonly ComparisonResult[], hasErrors: boolean) {
  const findings = results.flatMap(({ kind, first, second, clashes = [], leaderId }) =>
    clashes.map(({ firstQuote, secondQuote, reason }) => ({
      kind,
      a: { skill: first.name, file: first.file, quote: firstQuote },
      b: { skill: second.name, file: second.file, quote: secondQuote },
      reason,
      leader: [first, second].find(({ skillId }) => skillId === leaderId)?.name ?? null,
    })),
  )
  const unreviewed = results.filter(({ clashes }) => !clashes).length
  return {
    clashes: [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()],
    complete: unreviewed === 0 && !hasErrors,
    reviewed: results.length - unreviewed,
    unreviewed,
  }
}
