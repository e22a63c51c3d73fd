import { useState } from 'react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { useLibrary } from '../library.ts'
import { navigateTo } from '../navigation.ts'
import { useT } from '../translate.ts'
import { CauseStep } from './cause-step.tsx'
import { RequestStep } from './request-step.tsx'
import { SkillStep } from './skill-step.tsx'
import type { ChosenRequest } from './steps.tsx'
import './diagnosis.css'

function NoAgentDialog({ onClose }: { onClose(): void }) {
  const t = useT()
  function openTests() {
    onClose()
    navigateTo({ screen: 'tests' })
  }
  const footer = (
    <Button variant="primary" autoFocus onPress={openTests}>
      {t('screen.try')}
    </Button>
  )
  return (
    <Dialog title={t('diagnosis.entrance')} footer={footer}>
      <p>{t('diagnosis.noAgent')}</p>
    </Dialog>
  )
}

function DiagnosisDialog({ startsWithPaste, onClose }: { startsWithPaste: boolean; onClose(): void }) {
  const hasAgent = useLibrary((view) => view.agents.length > 0)
  const [{ request, skillId }, setSelection] = useState<{ request?: ChosenRequest; skillId?: SkillId }>({})
  if (!hasAgent) return <NoAgentDialog onClose={onClose} />
  if (!request)
    return (
      <RequestStep
        startsWithPaste={startsWithPaste}
        onSelect={(request, skillId) => setSelection({ request, skillId })}
      />
    )
  if (!skillId) {
    return (
      <SkillStep
        request={request}
        onSelect={(skillId) => setSelection({ request, skillId })}
        onBack={() => setSelection({})}
      />
    )
  }
  return <CauseStep request={request} skillId={skillId} onBack={() => setSelection({ request })} onClose={onClose} />
}

export const showDiagnosisDialog = (startsWithPaste: boolean) =>
  showDialog((close) => <DiagnosisDialog startsWithPaste={startsWithPaste} onClose={() => close()} />)
