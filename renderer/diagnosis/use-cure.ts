import { useEffect, useEffectEvent, useState } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import type { DiagnosisQuery, DiagnosisView } from '../../shared/ipc/diagnosis.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { undoChange } from '../changes/try-apply-change.ts'
import { invokeRequest } from '../ipc-client.ts'
import { useOverlaps } from '../overlaps/overlaps.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { runViewCure } from './view-cures.ts'

interface AppliedCure {
  readonly before: DiagnosisView
  /** Absent for a cure that has its own dialog and Undo. */
  readonly preview?: ChangePreview
}

/** Diagnoses `query`, and again after each cure, which checks that cure and finds any next cause. */
export function useCure(query: DiagnosisQuery, closeDialog: () => void) {
  const [appliedCures, setAppliedCures] = useState<readonly AppliedCure[]>([])
  /** Stays on screen while its cure runs, during which the library changes. */
  const [pendingDiagnosis, setPendingDiagnosis] = useState<DiagnosisView>()
  const [failure, setFailure] = useState<Message>()
  const [intent, setIntent] = useState<string>()
  const { data, error, isPreviousData, reload } = useIpcQuery(
    'diagnoseRequest',
    { ...query, cureCount: appliedCures.length, intent },
    { keepsPreviousData: intent !== undefined },
  )
  const diagnosis = pendingDiagnosis ?? data
  const appliedCure = appliedCures.at(-1)
  const isIndexing = useOverlaps(({ status }) => status.kind === 'indexing')
  const reloadDiagnosis = useEffectEvent(reload)
  // The clean-up runs when indexing ends, which replaces a lexical estimate.
  useEffect(() => (isIndexing ? () => reloadDiagnosis() : undefined), [isIndexing])

  /** Resolves to true if a change was applied. */
  async function applyCure(before: DiagnosisView, preview?: ChangePreview): Promise<boolean> {
    setFailure(undefined)
    setPendingDiagnosis(before)
    try {
      const result = preview && (await invokeRequest('applyChange', { changeId: preview.id }))
      if (result && result.kind !== 'applied') {
        setFailure(result.message)
        reload()
        return false
      }
      if (!preview && !(await runViewCure(before, query, closeDialog))) return false
      setIntent(undefined)
      setAppliedCures([...appliedCures, { before, preview }])
      return true
    } catch (cureError) {
      setFailure(toErrorMessage(cureError))
      return false
    } finally {
      setPendingDiagnosis(undefined)
    }
  }

  async function undoCure(preview: ChangePreview): Promise<void> {
    setPendingDiagnosis(diagnosis)
    const isUndone = await undoChange(preview).finally(() => setPendingDiagnosis(undefined))
    if (isUndone) setAppliedCures(appliedCures.slice(0, -1))
  }

  const isProvisional = Boolean(isPreviousData) || (isIndexing && diagnosis?.evidence === 'estimate')
  return { diagnosis, failure: failure ?? error, appliedCure, isProvisional, intent, setIntent, applyCure, undoCure }
}
