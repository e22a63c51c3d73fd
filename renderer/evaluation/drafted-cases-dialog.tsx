import { useState } from 'react'
import type { CaseDefinition } from '../../shared/evaluation/case.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

interface DraftedCasesDialogProps {
  skillId: SkillId
  cases: CaseDefinition[]
  onSaved(): void
}

export function DraftedCasesDialog({ skillId, cases, onSaved }: DraftedCasesDialogProps) {
  const t = useT()
  const [selectedCases, setSelectedCases] = useState(cases)
  async function saveCases() {
    await invokeRequest('saveOutputCases', { skillId, cases: selectedCases })
    onSaved()
  }
  return (
    <Dialog
      title={t('evaluation.draft.title')}
      size="medium"
      footer={
        <>
          <Button slot="close">{t('common.cancel')}</Button>
          <Button variant="primary" isDisabled={selectedCases.length === 0} onPress={saveCases}>
            {t('evaluation.draft.add', { count: selectedCases.length })}
          </Button>
        </>
      }
    >
      <p className="muted">{t('evaluation.draft.hint')}</p>
      {cases.map((drafted) => (
        <div key={drafted.prompt} className="card stack tight">
          <Checkbox
            isSelected={selectedCases.includes(drafted)}
            onChange={(isSelected) =>
              setSelectedCases(
                cases.filter((other) => (other === drafted ? isSelected : selectedCases.includes(other))),
              )
            }
          >
            <span className="output-text">{drafted.prompt}</span>
          </Checkbox>
          <ul className="output-notes small muted">
            {drafted.checks.map((check, index) => (
              <li key={index}>{check}</li>
            ))}
          </ul>
        </div>
      ))}
    </Dialog>
  )
}
