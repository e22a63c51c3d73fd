import { FlaskConical, Undo2 } from 'lucide-react'
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { Measurement, VerificationResult, VerificationRow } from '../../../shared/ipc/overlaps.ts'
import { createMessage, toErrorMessage, type Message } from '../../../shared/messages/message.ts'
import {
  countOwnerSelections,
  computeVerificationOutcome,
  toResolutionStatus,
  type VerificationOutcome,
} from '../../../shared/overlaps/verification.ts'
import { undoChange } from '../../changes/try-apply-change.ts'
import { PendingUploads } from '../../chat-apps/upload-status.tsx'
import { Button } from '../../components/button.tsx'
import { Dialog } from '../../components/dialog.tsx'
import { Banner, Status, type Tone } from '../../components/status.tsx'
import { showToast } from '../../components/toast.tsx'
import { invokeRequest, subscribeToEvent } from '../../ipc-client.ts'
import { confirmModelRun } from '../../llm/confirm-model-run.tsx'
import { useT } from '../../translate.ts'
import { useSkillNameLookup } from '../../library.ts'
import { ResolutionNote } from './prediction-card.tsx'
import type { AppliedResolution, StepProps } from './steps.ts'

const OUTCOME_TONES: Record<VerificationOutcome, Tone> = {
  fixed: 'success',
  'already-right': 'success',
  partly: 'warning',
  'no-better': 'warning',
  broke: 'error',
  'not-measured': 'warning',
}

export const hasPastedRows = ({ rows }: Pick<VerificationResult, 'rows'>) => rows.some(({ after }) => after?.isPasted)

/** A pasted result is worded as an opinion, and never has the tone of a success. */
export function describeVerification(result: VerificationResult): { tone: Tone; message: Message } {
  const outcome = computeVerificationOutcome(result.rows, result.paraphraseError)
  return hasPastedRows(result) && outcome !== 'not-measured'
    ? {
        tone: OUTCOME_TONES[outcome] === 'success' ? 'info' : 'warning',
        message: createMessage(`relay.proof.${outcome}`),
      }
    : { tone: OUTCOME_TONES[outcome], message: createMessage(`proof.verdict.${outcome}`) }
}

function MeasurementCell({
  measurement,
  expectedSkillId,
}: {
  measurement?: Measurement
  expectedSkillId: VerificationRow['expectedSkillId']
}) {
  const t = useT()
  if (!measurement) return <span className="muted">…</span>
  const { outcome, counts } = measurement
  if (outcome === 'not-measured') return <Status tone="info">{t('trial.outcome.not-measured')}</Status>
  const competitor = counts.find(({ skillId }) => skillId !== expectedSkillId)
  return (
    <>
      <Status tone={outcome === 'pass' ? 'success' : 'error'}>
        {t('proof.tally', countOwnerSelections(measurement, expectedSkillId))}
      </Status>
      {outcome === 'fail' && competitor && (
        <p className="small muted">{t('proof.wentTo', { name: competitor.name ?? t('trial.noSkill') })}</p>
      )}
    </>
  )
}

function VerificationTable({
  verification: { rows, agent, usage, paraphraseError },
}: {
  verification: VerificationResult
}) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const cause = rows.flatMap(({ before, after }) => after?.cause ?? before?.cause ?? [])[0]
  return (
    <>
      <table className="verification-table">
        <thead className="small muted">
          <tr>
            {(['request', 'before', 'after'] as const).map((column) => (
              <th key={column}>{t(`proof.${column}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ kind, request, expectedSkillId, before, after }, i) => (
            <tr key={i}>
              <td>
                <p>{request}</p>
                <p className="small muted">
                  {t(`proof.row.${kind}`, {
                    name: expectedSkillId ? getSkillName(expectedSkillId) : t('trial.noSkill'),
                  })}
                </p>
              </td>
              {[before, after].map((measurement, columnIndex) => (
                <td key={columnIndex}>
                  <MeasurementCell measurement={measurement} expectedSkillId={expectedSkillId} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {cause && <ResolutionNote tone="warning">{t(cause)}</ResolutionNote>}
      {!cause && paraphraseError && (
        <ResolutionNote tone="warning">{t('proof.noWordings', { cause: paraphraseError })}</ResolutionNote>
      )}
      <p className="small muted">
        {agent && t('proof.asAgent', { agent: getAgentName(agent) })}{' '}
        {usage && !hasPastedRows({ rows }) && t('trial.used', { ...usage, count: usage.calls })}
      </p>
    </>
  )
}

interface AppliedStepProps extends AppliedResolution, Pick<StepProps, 'onAnswer' | 'onClose'> {
  shouldVerifyOnMount: boolean
  /** Whether the previous step showed the cost of the verification that starts on mount. */
  isCostShown?: boolean
  /** The result of another kind of check, shown until a model has measured the change. */
  externalStatus?: { readonly tone: Tone; readonly message: Message }
  extraAction?: ReactNode
}

/**
 * Shown once the change is applied. If a model is configured the change is verified, and verification continues after
 * the dialog closes.
 */
export function AppliedStep(props: AppliedStepProps) {
  const { decision, preview, shouldVerifyOnMount, externalStatus, extraAction, onAnswer, onClose } = props
  const t = useT()
  // A progress event can arrive after the response, so `progress` is separate state and never overwrites `result`.
  const [progress, setProgress] = useState<VerificationResult>()
  const [result, setResult] = useState<VerificationResult>()
  const [isVerifying, setVerifying] = useState(false)
  const [failure, setFailure] = useState<Message>()
  const lifecycle = useRef({ isOpen: true, isUndone: false, outcome: createMessage('settle.saved') })
  const verification = isVerifying ? progress : result
  const verificationOutcome = !isVerifying && result && computeVerificationOutcome(result.rows, result.paraphraseError)

  async function undoResolution() {
    lifecycle.current.isUndone = true
    lifecycle.current.isUndone = await undoChange(preview)
    if (lifecycle.current.isUndone) onClose()
  }
  function showOutcomeToast() {
    const { isOpen, isUndone, outcome } = lifecycle.current
    if (!isOpen && !isUndone)
      showToast(outcome, { action: { label: createMessage('common.undo'), run: undoResolution } })
  }
  async function runVerification(isCostShown = false) {
    setFailure(undefined)
    try {
      if (
        !(await confirmModelRun(() => invokeRequest('estimateVerificationCost', { changeId: preview.id }), {
          isCostShown,
          canPaste: true,
        }))
      )
        return
      lifecycle.current.outcome = createMessage('proof.checking')
      setProgress(result)
      setVerifying(true)
      const finalResult = await invokeRequest('verifyResolution', { changeId: preview.id })
      lifecycle.current.outcome = describeVerification(finalResult).message
      setResult(finalResult)
    } catch (error) {
      lifecycle.current.outcome = createMessage('settle.saved')
      setFailure(toErrorMessage(error))
    }
    setVerifying(false)
    showOutcomeToast()
  }

  const handleMount = useEffectEvent(() => {
    const unsubscribe = subscribeToEvent(
      'verificationUpdated',
      (update) => update.changeId === preview.id && setProgress(update),
    )
    if (shouldVerifyOnMount) queueMicrotask(() => void runVerification(props.isCostShown))
    return () => {
      unsubscribe()
      lifecycle.current.isOpen = false
      showOutcomeToast()
    }
  })
  useEffect(() => handleMount(), [])
  useEffect(() => {
    if (externalStatus) lifecycle.current.outcome = externalStatus.message
  }, [externalStatus])

  const isUnmeasured = !isVerifying && (!verificationOutcome || verificationOutcome === 'not-measured')
  const modelStatus =
    result && !isVerifying
      ? describeVerification(result)
      : { tone: 'info' as const, message: createMessage(isVerifying ? 'proof.checking' : 'settle.saved') }
  const status = (isUnmeasured && externalStatus) || modelStatus

  const footer = (
    <>
      <Button icon={Undo2} onPress={undoResolution}>
        {t('common.undo')}
      </Button>
      <span className="grow" />
      {isUnmeasured && extraAction}
      {isUnmeasured && (
        <Button icon={FlaskConical} onPress={() => runVerification()}>
          {t(verificationOutcome ? 'tests.resume' : 'settle.check')}
        </Button>
      )}
      <Button variant="primary" autoFocus onPress={onAnswer}>
        {t('settle.done')}
      </Button>
    </>
  )
  return (
    <Dialog size="medium" title={t(preview.title)} footer={footer}>
      <Banner tone={status.tone}>
        <strong>{t(status.message)}</strong>
      </Banner>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <PendingUploads skillIds={[decision.winner ?? [], decision.losers].flat()} />
      {verification && <VerificationTable verification={verification} />}
      {decision.winner &&
        decision.losers.length > 0 &&
        (toResolutionStatus(verificationOutcome || undefined) !== 'verified' || (result && hasPastedRows(result))) && (
          <ResolutionNote tone="info">{t('resolve.staysOnMap')}</ResolutionNote>
        )}
      <ResolutionNote tone="info">{t('settle.keptAsTest', { request: decision.request })}</ResolutionNote>
    </Dialog>
  )
}
