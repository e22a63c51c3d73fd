import { CircleDashed, CircleHelp, History, TrendingDown, TrendingUp } from 'lucide-react'
import { countRuns } from '../../shared/trigger-tests/matrix.ts'
import type { CaseResult } from '../../shared/trigger-tests/suite.ts'
import type { SelectionCount } from '../../shared/trigger-tests/test-outcome.ts'
import { Badge, Status } from '../components/status.tsx'
import { useT } from '../translate.ts'

/** An estimated or stale result never uses the pass or fail color of a measured one. */
export function OutcomeStatus({ result }: { result?: CaseResult }) {
  const t = useT()
  if (!result) return <span className="small muted">{t('tests.notRun')}</span>
  const { outcome, isEstimate, isPasted, stale } = result
  if (outcome === 'not-measured') {
    return (
      <Status tone="warning" icon={CircleHelp}>
        {t('trial.outcome.not-measured')}
      </Status>
    )
  }
  if (isEstimate || stale) {
    return (
      <Status tone="info" icon={stale ? History : CircleDashed}>
        {stale ? t('tests.outOfDate') : t(isPasted ? `relay.opinion.${outcome}` : `tests.estimate.${outcome}`)}
      </Status>
    )
  }
  return <Status tone={outcome === 'pass' ? 'success' : 'error'}>{t(`trial.outcome.${outcome}`)}</Status>
}

export function OutcomeChangeBadge({ result: { outcome, before = outcome, stale } }: { result: CaseResult }) {
  const t = useT()
  if (before === outcome || stale) return null
  const isFixed = outcome === 'pass'
  return <Badge icon={isFixed ? TrendingUp : TrendingDown}>{t(isFixed ? 'tests.better' : 'tests.broke')}</Badge>
}

/** Lists which skills were selected, and in how many runs. */
export function SelectionCounts({ counts, isEstimate }: { counts: readonly SelectionCount[]; isEstimate?: boolean }) {
  const t = useT()
  const getSkillLabel = ({ name }: SelectionCount) => name ?? t('trial.noSkill')
  const runs = countRuns(counts)
  const labels = counts.map((entry) =>
    isEstimate ? getSkillLabel(entry) : t('trial.won', { name: getSkillLabel(entry), times: entry.count, runs }),
  )
  return <>{t(isEstimate ? 'tests.guessed' : 'tests.picked', { winners: labels.join(' · ') })}</>
}
