import { ClipboardPaste, Undo2 } from 'lucide-react'
import { useState } from 'react'
import { getAgentName } from '../../shared/agents/catalog.ts'
import { isChatApp } from '../../shared/agents/chat-apps.ts'
import { judgeCure, type CureOutcome } from '../../shared/diagnosis/cure-outcome.ts'
import type { DiagnosisView } from '../../shared/ipc/diagnosis.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { LoadingIndicator } from '../components/layout.tsx'
import { Banner, Status, type Tone } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillNameLookup } from '../library.ts'
import { MatcherNotice } from '../overlaps/matcher-notice.tsx'
import { useT } from '../translate.ts'
import { CauseCard } from './cause-card.tsx'
import { CurePreview } from './cure-preview.tsx'
import { runPastedCheck, type CheckStatus } from './pasted-check.tsx'
import { RewordedStep } from './reworded-step.tsx'
import { RewordingStep } from './rewording-step.tsx'
import { BackButton, RequestQuote, toDiagnosisQuery, type ChosenRequest } from './steps.tsx'
import { useCure } from './use-cure.ts'

const OUTCOME_TONES: Record<CureOutcome, Tone> = {
  checked: 'success',
  untested: 'info',
  nextCause: 'info',
  notCured: 'warning',
}

interface CauseStepProps {
  request: ChosenRequest
  skillId: SkillId
  onBack(): void
  onClose(): void
}

/** Shows one cause with the button that cures it, and then the result. */
export function CauseStep({ request, skillId, onBack, onClose }: CauseStepProps) {
  const t = useT()
  const query = toDiagnosisQuery(request, skillId)
  const { diagnosis, failure, appliedCure, isProvisional, intent, setIntent, applyCure, undoCure } = useCure(
    query,
    onClose,
  )
  const [shouldVerify, setShouldVerify] = useState(false)
  const [previewIndex, setPreviewIndex] = useState(0)
  const [shouldKeepTest, setShouldKeepTest] = useState(true)
  const [isTestKept, setTestKept] = useState(false)
  const [showsNextCause, setShowsNextCause] = useState(false)
  const [checkStatus, setCheckStatus] = useState<CheckStatus>()
  const values = { agent: getAgentName(query.agentId), name: useSkillNameLookup()(diagnosis?.skillId ?? skillId) }
  const { before, preview: appliedPreview } = appliedCure ?? {}

  if (!diagnosis) {
    return (
      <Dialog size="medium" title={t('diagnosis.entrance')} footer={failure && <BackButton onPress={onBack} />}>
        <RequestQuote request={request} />
        {failure ? <Banner tone="error">{t(failure)}</Banner> : <LoadingIndicator />}
      </Dialog>
    )
  }
  // A longer description can exceed the agent's budget, which is then shown as the next cause.
  if (before?.rewording && appliedPreview && diagnosis.evidence !== 'files') {
    const { decision } = before.rewording
    return (
      <RewordedStep
        query={query}
        decision={decision}
        preview={appliedPreview}
        shouldVerify={shouldVerify}
        onClose={onClose}
      />
    )
  }

  const { cause, cure, evidence, rewording } = diagnosis
  const preview = diagnosis.previews[previewIndex] ?? diagnosis.previews[0]
  const derivedOutcome = before && judgeCure(before, diagnosis)
  // The files on this computer do not prove what a chat app shows its model.
  const outcome = derivedOutcome === 'checked' && isChatApp(query.agentId) ? 'untested' : derivedOutcome
  const isFinished = outcome !== undefined && evidence !== 'files' && !showsNextCause
  const offersTestOption = !isFinished && !isTestKept && !rewording && (preview !== undefined || cure === 'fit')

  async function keepTest({ skillId: testedSkillId }: DiagnosisView) {
    await invokeRequest('keepRequestAsTest', {
      skillId: testedSkillId,
      text: request.text,
      isPrivate: Boolean(request.id),
    })
    setTestKept(true)
  }
  async function handleCure(current: DiagnosisView) {
    if (!(await applyCure(current, preview))) return
    setShowsNextCause(false)
    if (offersTestOption && shouldKeepTest) await keepTest(current)
  }

  const secondaryActions = (
    <>
      {!appliedCure && <BackButton onPress={onBack} />}
      {appliedPreview && (
        <Button variant="quiet" icon={Undo2} onPress={() => undoCure(appliedPreview)}>
          {t('common.undo')}
        </Button>
      )}
      <span className="grow" />
      {!isFinished && evidence === 'estimate' && (
        <Button
          icon={ClipboardPaste}
          onPress={async () => setCheckStatus((await runPastedCheck(query)) ?? checkStatus)}
        >
          {t('diagnosis.check.paste')}
        </Button>
      )}
    </>
  )
  const summary = (
    <>
      {' '}
      <RequestQuote request={request} />
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      {outcome && (
        <Banner tone={OUTCOME_TONES[outcome]}>
          <strong>{t(`diagnosis.outcome.${outcome}`, values)}</strong>
          {outcome === 'checked' && <p>{t('diagnosis.checkedHint')}</p>}
        </Banner>
      )}
      {checkStatus && <Banner tone={checkStatus.tone}>{t(checkStatus.message)}</Banner>}
      {!isFinished && evidence === 'estimate' && <MatcherNotice />}
      {!isFinished && <CauseCard diagnosis={diagnosis} />}
    </>
  )
  if (rewording && !isFinished) {
    return (
      <RewordingStep
        diagnosis={diagnosis}
        rewording={rewording}
        intent={intent}
        isProvisional={isProvisional}
        secondaryActions={secondaryActions}
        onIntentChange={setIntent}
        onSave={(startsVerification) => {
          setShouldVerify(startsVerification)
          return handleCure(diagnosis)
        }}
        onClose={onClose}
      >
        {summary}
      </RewordingStep>
    )
  }
  const footer = (
    <>
      {secondaryActions}
      {isFinished ? (
        <Button key="done" variant="primary" autoFocus onPress={onClose}>
          {t('settle.done')}
        </Button>
      ) : (
        <Button key={cure} variant="primary" isDisabled={isProvisional} onPress={() => handleCure(diagnosis)}>
          {t(`diagnosis.cure.${cure}`, values)}
        </Button>
      )}
    </>
  )
  return (
    <Dialog size="medium" title={t('diagnosis.entrance')} footer={footer}>
      {summary}
      {!isFinished && preview && <CurePreview diagnosis={diagnosis} preview={preview} onSelect={setPreviewIndex} />}
      {isFinished && cause !== 'none' && !isProvisional && (
        <p className="muted">
          {t('diagnosis.mayRemain', { cause: diagnosis.title })}{' '}
          <Button variant="link" onPress={() => setShowsNextCause(true)}>
            {t('diagnosis.showNext')}
          </Button>
        </p>
      )}
      {offersTestOption && (
        <Checkbox isSelected={shouldKeepTest} onChange={setShouldKeepTest}>
          {t('diagnosis.keepOption')}
        </Checkbox>
      )}
      {isTestKept && <Status tone="success">{t('diagnosis.kept', values)}</Status>}
      {!isTestKept && !offersTestOption && !rewording && (
        <p>
          <Button variant="link" onPress={() => keepTest(diagnosis)}>
            {t('diagnosis.keepOption')}
          </Button>
        </p>
      )}
    </Dialog>
  )
}
