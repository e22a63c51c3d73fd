import { FlaskConical } from 'lucide-react'
import type { VersionOutputResult } from '../../shared/ipc/evaluation.ts'
import { Badge } from '../components/status.tsx'
import { VerdictStatus } from '../components/verdict-status.tsx'
import { useT } from '../translate.ts'

/** The output test result of one version, and whether it differs from the version tested before it. */
export function VersionResult({ result: { summary, change } }: { result: VersionOutputResult }) {
  const t = useT()
  const { passRate, comparedCaseCount: done, caseCount: total } = summary
  const values = { rate: Math.round((passRate ?? 0) * 100), done, total }
  return (
    <>
      {(change?.verdict === 'better' || change?.verdict === 'worse') && (
        <VerdictStatus verdict={change.verdict}>
          {t(`evaluation.history.${change.verdict}`, { id: change.sinceVersionId })}
        </VerdictStatus>
      )}
      <Badge icon={FlaskConical}>
        {t(done < total ? 'evaluation.history.partialRate' : 'evaluation.history.rate', values)}
        {summary.verdict === 'pasted' && ` · ${t('relay.source')}`}
      </Badge>
    </>
  )
}
