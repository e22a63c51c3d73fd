import { ClipboardPaste } from 'lucide-react'
import { useState } from 'react'
import type { DiagnosisQuery } from '../../shared/ipc/diagnosis.ts'
import { Button } from '../components/button.tsx'
import { AppliedStep } from '../overlaps/resolution/applied-step.tsx'
import type { AppliedResolution } from '../overlaps/resolution/steps.ts'
import { useT } from '../translate.ts'
import { runPastedCheck, type CheckStatus } from './pasted-check.tsx'
import '../overlaps/resolution/resolution.css'

interface RewordedStepProps extends AppliedResolution {
  query: DiagnosisQuery
  /** Whether the user saved with the button that also starts a verification. */
  shouldVerify: boolean
  onClose(): void
}

/** A rewording is checked by the configured model, or by copy and paste. */
export function RewordedStep({ query, shouldVerify, onClose, ...resolution }: RewordedStepProps) {
  const t = useT()
  const [status, setStatus] = useState<CheckStatus>()
  const checkByPasting = async () => setStatus((await runPastedCheck(query)) ?? status)
  return (
    <AppliedStep
      {...resolution}
      shouldVerifyOnMount={shouldVerify}
      isCostShown
      externalStatus={status}
      extraAction={
        <Button icon={ClipboardPaste} onPress={checkByPasting}>
          {t('diagnosis.check.paste')}
        </Button>
      }
      onAnswer={onClose}
      onClose={onClose}
    />
  )
}
