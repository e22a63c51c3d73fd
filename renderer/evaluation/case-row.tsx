import { Pencil, Trash2 } from 'lucide-react'
import type { OutputCase } from '../../shared/evaluation/case.ts'
import { listScoredChecks } from '../../shared/evaluation/check.ts'
import { toPercent } from '../../shared/evaluation/report.ts'
import type { OutputResultView } from '../../shared/ipc/evaluation.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { showDialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { showToast } from '../components/toast.tsx'
import { VerdictStatus } from '../components/verdict-status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { AnswersDialog } from './answers-dialog.tsx'
import { openCaseDialog } from './case-dialog.tsx'

interface CaseRowProps {
  skillId: SkillId
  testCase: OutputCase
  result?: OutputResultView
}

export function CaseRow({ skillId, testCase, result }: CaseRowProps) {
  const t = useT()
  const { id: caseId, prompt, files, origin, isDisabled } = testCase
  const caseResult = result?.cases.find(({ id }) => id === caseId)
  const cause = testCase.error ?? caseResult?.cause ?? caseResult?.scriptProblem
  const details = [
    t('evaluation.checkCount', { count: listScoredChecks(testCase).length }),
    files.length > 0 && t('evaluation.fileCount', { count: files.length }),
    origin === 'shipped' && t('evaluation.shipped'),
    caseResult &&
      caseResult.verdict !== 'not-measured' &&
      t('evaluation.rates', {
        rate: toPercent(caseResult.passRate),
        baselineRate: toPercent(caseResult.baselinePassRate),
      }),
  ]

  async function removeCase() {
    await invokeRequest('removeOutputCase', { skillId, caseId })
    const run = () => invokeRequest('saveOutputCases', { skillId, cases: [testCase], replacedCaseId: caseId })
    showToast(createMessage('evaluation.removed'), { action: { label: createMessage('common.undo'), run } })
  }

  return (
    <li className="row output-case">
      <Checkbox
        aria-label={t('evaluation.include', { prompt: prompt.slice(0, 80) })}
        isSelected={!isDisabled}
        onChange={(isSelected) =>
          void invokeRequest('setOutputCasesDisabled', { skillId, caseIds: [caseId], isDisabled: !isSelected })
        }
      />
      <div className="grow">
        <p className="output-prompt">{prompt}</p>
        <p className="small muted">{details.filter(Boolean).join(' · ')}</p>
        {cause && <p className="small tone-warning">{t(cause)}</p>}
      </div>
      {result && caseResult && (
        <>
          <VerdictStatus verdict={caseResult.verdict} />
          <Button
            onPress={() => void showDialog(() => <AnswersDialog skillId={skillId} caseId={caseId} result={result} />)}
          >
            {t('evaluation.showAnswers')}
          </Button>
        </>
      )}
      <ActionMenu
        label={t('evaluation.caseActions')}
        actions={[
          { label: t('evaluation.editCase'), icon: Pencil, run: () => openCaseDialog(skillId, testCase) },
          { label: t('evaluation.removeCase'), icon: Trash2, isDisabled: origin === 'shipped', run: removeCase },
        ]}
      />
    </li>
  )
}
