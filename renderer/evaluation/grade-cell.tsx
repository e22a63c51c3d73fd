import type { RunResult } from '../../shared/evaluation/report.ts'
import { ActionMenu } from '../components/menu.tsx'
import { Status } from '../components/status.tsx'
import { VerdictStatus } from '../components/verdict-status.tsx'
import { useT } from '../translate.ts'

interface GradeCellProps {
  run?: RunResult
  checkIndex: number
  /** An undefined `passed` restores the automatic grade. */
  onOverride(passed: boolean | undefined): unknown
}

export function GradeCell({ run, checkIndex, onOverride }: GradeCellProps) {
  const t = useT()
  const grade = run?.grades[checkIndex]
  const actions = [
    { label: t('evaluation.markPassed'), isDisabled: grade?.passed === true, run: () => onOverride(true) },
    { label: t('evaluation.markFailed'), isDisabled: grade?.passed === false, run: () => onOverride(false) },
    { label: t('evaluation.resetGrade'), isDisabled: grade?.source !== 'user', run: () => onOverride(undefined) },
  ]
  return (
    <td>
      <div className="row">
        {grade ? (
          <Status tone={grade.passed ? 'success' : 'error'}>
            {t(grade.passed ? 'trial.outcome.pass' : 'trial.outcome.fail')}
          </Status>
        ) : (
          <VerdictStatus verdict="not-measured" />
        )}
        <span className="grow small muted">{grade && t(`evaluation.source.${grade.source}`)}</span>
        {run?.answer && <ActionMenu label={t('evaluation.changeGrade')} actions={actions} />}
      </div>
      {grade?.quote && <blockquote className="small">{grade.quote}</blockquote>}
      {grade?.reason && <p className="small muted">{grade.reason}</p>}
    </td>
  )
}
