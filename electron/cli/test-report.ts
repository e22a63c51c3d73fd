import type { Translate } from '../../shared/messages/translator.ts'
import type { TestReport } from './serializers/test.ts'

const MAX_DISPLAYED_QUERY_CHARACTERS = 100
const OUTCOME_SYMBOLS = { pass: '✓', fail: '✗', 'not-measured': '?' }

export function formatTestReport({ results, summary, usage }: TestReport, t: Translate): string[] {
  const lines = results.flatMap(({ query, outcome, picks, expected, winners, cause }) => {
    const winnerLabels = winners.map(({ name, count }) =>
      t('trial.won', { name: name ?? t('trial.noSkill'), times: count, runs: picks.length }),
    )
    const detail =
      cause ?? [...winnerLabels, ...(outcome === 'fail' ? [t('test.expected', { expected })] : [])].join(' · ')
    const displayedQuery = query.replace(/\s+/g, ' ').slice(0, MAX_DISPLAYED_QUERY_CHARACTERS)
    return [`${OUTCOME_SYMBOLS[outcome]} ${t(`trial.outcome.${outcome}`)}: ${displayedQuery}`, `    ${detail}`]
  })
  const isScored = summary.passed + summary.failed > 0
  return [
    ...lines,
    '',
    isScored ? t('trial.summary', { ...summary }) : t('trial.noScore'),
    t('trial.used', { ...usage, count: usage.calls }),
  ]
}
