import { FlaskConical, Undo2 } from 'lucide-react'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { BatchResolutionPreview, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import type { VerificationResult } from '../../../shared/ipc/overlaps.ts'
import { createMessage, toErrorMessage, type Message } from '../../../shared/messages/message.ts'
import { computeVerificationOutcome } from '../../../shared/overlaps/verification.ts'
import { addCost, ZERO_COST } from '../../../shared/skill/tokens.ts'
import { Button } from '../../components/button.tsx'
import { Dialog } from '../../components/dialog.tsx'
import { Banner } from '../../components/status.tsx'
import { showToast } from '../../components/toast.tsx'
import { invokeRequest } from '../../ipc-client.ts'
import { useSkillNameLookup } from '../../library.ts'
import { confirmModelRun } from '../../llm/confirm-model-run.tsx'
import { useT } from '../../translate.ts'
import { describeVerification, hasPastedRows } from '../resolution/applied-step.tsx'
import { ResolutionNote } from '../resolution/prediction-card.tsx'

interface BatchAppliedStepProps extends BatchResolutionPreview {
  decisions: readonly RoutingDecision[]
  initialFailure?: Message
  /** Resolves with true if the change was undone. */
  onUndo(): Promise<boolean>
  onClose(): void
}

/** Lists the applied decisions, each with its own verification status. */
export function BatchAppliedStep(props: BatchAppliedStepProps) {
  const { preview, resolutionIds, decisions, initialFailure, onUndo, onClose } = props
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const [results, setResults] = useState<Record<string, VerificationResult>>({})
  const [runningId, setRunningId] = useState<string>()
  const [failure, setFailure] = useState(initialFailure)
  const lifecycle = useRef({ isOpen: true, isUndone: false })
  const pendingIds = resolutionIds.filter(
    (id) =>
      !results[id] || computeVerificationOutcome(results[id].rows, results[id].paraphraseError) === 'not-measured',
  )

  async function estimateCost() {
    const costs = await Promise.all(
      pendingIds.map((changeId) => invokeRequest('estimateVerificationCost', { changeId })),
    )
    return costs.reduce(addCost, ZERO_COST)
  }
  async function verifyDecisions() {
    setFailure(undefined)
    try {
      if (!(await confirmModelRun(estimateCost, { canPaste: true }))) return
      for (const changeId of pendingIds) {
        if (!lifecycle.current.isOpen) break
        setRunningId(changeId)
        const result = await invokeRequest('verifyResolution', { changeId })
        const { rows, paraphraseError } = result
        const outcome = computeVerificationOutcome(rows, paraphraseError)
        setResults((previous) => ({ ...previous, [changeId]: result }))
        if (outcome !== 'not-measured') continue
        setFailure(paraphraseError ?? rows.flatMap(({ before, after }) => after?.cause ?? before?.cause ?? [])[0])
        break
      }
    } catch (error) {
      setFailure(toErrorMessage(error))
    }
    setRunningId(undefined)
  }
  async function undoBatch() {
    lifecycle.current.isUndone = await onUndo()
    if (lifecycle.current.isUndone) onClose()
  }
  const handleUnmount = useEffectEvent(() => {
    lifecycle.current.isOpen = false
    if (runningId) void invokeRequest('cancelJob', { id: 'overlap-verification' })
    if (lifecycle.current.isUndone) return
    const hasResults = pendingIds.length < resolutionIds.length
    showToast(hasResults ? createMessage('change.done', { title: preview.title }) : createMessage('settle.saved'), {
      action: { label: createMessage('common.undo'), run: onUndo },
    })
  })
  useEffect(() => () => handleUnmount(), [])

  const footer = (
    <>
      <Button icon={Undo2} onPress={undoBatch}>
        {t('common.undo')}
      </Button>
      <span className="grow" />
      {!runningId && pendingIds.length > 0 && (
        <Button icon={FlaskConical} onPress={verifyDecisions}>
          {t('settle.check')}
        </Button>
      )}
      <Button variant="primary" autoFocus onPress={onClose}>
        {t('settle.done')}
      </Button>
    </>
  )
  return (
    <Dialog size="medium" title={t(preview.title)} footer={footer}>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <ul className="rows">
        {decisions.map(({ request, winner }, i) => {
          const id = resolutionIds[i] ?? ''
          const status = id !== runningId && results[id] ? describeVerification(results[id]) : undefined
          return (
            <li key={id} className="stack tight">
              <h3>{t('batch.decision', { request, name: getSkillName(winner ?? '') })}</h3>
              <ResolutionNote tone={status?.tone ?? 'info'}>
                {t(status?.message ?? createMessage(id === runningId ? 'proof.checking' : 'settle.saved'))}
              </ResolutionNote>
            </li>
          )
        })}
      </ul>
      {(pendingIds.length > 0 || Object.values(results).some(hasPastedRows)) && (
        <p className="muted">{t('resolve.staysOnMap')}</p>
      )}
    </Dialog>
  )
}
