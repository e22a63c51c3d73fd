import type { ReactNode } from 'react'
import type { CaseView } from '../../shared/trigger-tests/suite.ts'
import { summarizeOutcomes } from '../../shared/trigger-tests/test-outcome.ts'
import { Button } from '../components/button.tsx'
import { Banner } from '../components/status.tsx'
import { setUpModel } from '../llm/set-up-dialog.tsx'
import { useLanguage, useT } from '../translate.ts'

/** Scores only results that are measured and not stale. */
export function computeTestScore(cases: readonly CaseView[]) {
  const currentResults = cases.flatMap(({ result }) => (result && !result.isEstimate && !result.stale ? result : []))
  return { currentResults, ...summarizeOutcomes(currentResults.map(({ outcome }) => outcome)) }
}

/** Summarizes the results of `cases`. `children` holds the actions shown when any case fails. */
export function TestSummary({ cases, children }: { cases: readonly CaseView[]; children?: ReactNode }) {
  const t = useT()
  const language = useLanguage()
  const { currentResults, passed, failed, notMeasured } = computeTestScore(cases)
  const staleReasons = cases.flatMap(({ result }) => result?.stale ?? [])
  const staleReason = (['edited', 'rivals', 'model'] as const).find((cause) => staleReasons.includes(cause))
  const opinions = cases.flatMap(({ result }) => (result?.isPasted && !result.stale ? result : []))
  const notRunCount = cases.length - currentResults.length - staleReasons.length
  const latestResult = currentResults.findLast(({ time }) => time)
  const formattedTime = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' }).format(
    latestResult?.time,
  )
  return (
    <>
      {opinions.length > 0 && (
        <Banner tone="info" actions={opinions.some(({ outcome }) => outcome === 'fail') && children}>
          {t('relay.opinions')}
        </Banner>
      )}
      {cases.some(({ result }) => result?.isEstimate && !result.isPasted) && (
        <Banner tone="info" actions={<Button onPress={() => void setUpModel()}>{t('setUp.title')}</Button>}>
          {t('tests.estimates')}
        </Banner>
      )}
      {staleReason && <Banner tone="warning">{t(`tests.stale.${staleReason}`)}</Banner>}
      {currentResults.length > 0 && (
        <div className="row">
          <div className="grow">
            <h2>{passed + failed > 0 ? t('tests.score', { passed, total: passed + failed }) : t('trial.noScore')}</h2>
            <p className="small muted">
              {[
                notMeasured > 0 && t('tests.notMeasuredCount', { count: notMeasured }),
                notRunCount > 0 && t('tests.notRunCount', { count: notRunCount }),
                latestResult && t('tests.measuredWith', { model: latestResult.model ?? '', when: formattedTime }),
              ]
                .filter(Boolean)
                .join(' · ')}
            </p>
          </div>
          {failed > 0 && children}
        </div>
      )}
    </>
  )
}
