import { useState } from 'react'
import { createCheckMessage } from '../../shared/evaluation/check.ts'
import { SIDES, type CaseResult, type Side } from '../../shared/evaluation/report.ts'
import type { OutputResultView } from '../../shared/ipc/evaluation.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Dialog } from '../components/dialog.tsx'
import { SegmentedControl } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { AnswerCard } from './answer-card.tsx'
import { GradeCell } from './grade-cell.tsx'

interface AnswersProps {
  skillId: SkillId
  caseId: string
  result: OutputResultView
}

export function AnswersDialog(props: AnswersProps) {
  const t = useT()
  const { skillId, caseId, result } = props
  const query = useIpcQuery(
    'getOutputCaseResult',
    { skillId, caseId, time: result.time },
    { refreshOn: ['outputTestsChanged'] },
  )
  return (
    <Dialog title={t('evaluation.answers')} size="wide">
      <QueryResultView query={query}>
        {(caseResult) =>
          caseResult ? <AnswerComparison {...props} caseResult={caseResult} /> : <p>{t('evaluation.cause.notRun')}</p>
        }
      </QueryResultView>
    </Dialog>
  )
}

function AnswerComparison({ skillId, caseId, result, caseResult }: AnswersProps & { caseResult: CaseResult }) {
  const t = useT()
  const [runIndex, setRunIndex] = useState(0)
  const { testCase, checks, uninformativeChecks, hasVaryingShape } = caseResult
  const { time, price, baselineVersionId: id } = result
  const sideLabels: Record<Side, string> = {
    candidate: t(id ? 'evaluation.side.tested' : 'evaluation.side.skill'),
    baseline: id ? t('history.version', { id }) : t('evaluation.side.none'),
  }
  const setReference = (reference?: string) =>
    invokeRequest('saveOutputCases', { skillId, cases: [{ ...testCase, reference }], replacedCaseId: caseId })
  async function saveReference(reference: string) {
    await setReference(reference)
    const action = { label: createMessage('common.undo'), run: () => setReference(testCase.reference) }
    showToast(createMessage('evaluation.referenceSaved'), { action })
  }
  return (
    <>
      <p className="output-text output-request">{testCase.prompt}</p>
      <div className="row">
        <SegmentedControl
          label={t('evaluation.runs')}
          options={caseResult.candidate.map((_, index) => ({
            value: String(index),
            label: t('evaluation.runNumber', { index: index + 1 }),
          }))}
          value={String(runIndex)}
          onChange={(value) => setRunIndex(Number(value))}
        />
      </div>
      {hasVaryingShape && <Banner tone="tip">{t('evaluation.shapeVaries')}</Banner>}
      <div className="answer-columns">
        {SIDES.map((side) => (
          <AnswerCard
            key={side}
            title={sideLabels[side]}
            run={caseResult[side][runIndex]}
            price={price}
            onSaveReference={saveReference}
          />
        ))}
      </div>
      <table className="grade-table">
        <thead>
          <tr>
            <th>{t('evaluation.checklist')}</th>
            {SIDES.map((side) => (
              <th key={side}>{sideLabels[side]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {checks.map((check, checkIndex) => (
            <tr key={check}>
              <th scope="row">
                {t(createCheckMessage(check))}
                {uninformativeChecks.includes(check) && <p className="small muted">{t('evaluation.passesOnBoth')}</p>}
              </th>
              {SIDES.map((side) => (
                <GradeCell
                  key={side}
                  run={caseResult[side][runIndex]}
                  checkIndex={checkIndex}
                  onOverride={(passed) =>
                    invokeRequest('overrideOutputGrade', { skillId, caseId, time, side, runIndex, check, passed })
                  }
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  )
}
