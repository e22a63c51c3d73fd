import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { SkillDraft } from '../../shared/authoring/skill-draft.ts'
import { MAX_SOURCE_CHARACTERS } from '../../shared/authoring/source.ts'
import { createMessage, toErrorMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import { invokeRequest } from '../ipc-client.ts'

const SAVE_DELAY_MS = 300

/** Holds the draft that a dialog edits, and stores it shortly after each change and when the dialog closes. */
export function useSkillDraft(initialDraft: SkillDraft) {
  const [draft, setDraft] = useState(initialDraft)
  const [status, setStatus] = useState<{ secretCount: number; saveError?: Message }>({ secretCount: 0 })
  const pending = useRef<{ draft: SkillDraft; isDirty: boolean }>({ draft: initialDraft, isDirty: true })

  /** Rejects if the draft cannot be stored. */
  async function flushDraft(): Promise<void> {
    const { current } = pending
    if (!current.isDirty) return
    current.isDirty = false
    try {
      setStatus(await invokeRequest('saveSkillDraft', { draft: current.draft }))
    } catch (error) {
      current.isDirty = true
      setStatus((previous) => ({ ...previous, saveError: toErrorMessage(error) }))
      throw error
    }
  }

  function updateDraft(patch: Partial<SkillDraft>): void {
    if ((patch.instructions?.length ?? 0) > MAX_SOURCE_CHARACTERS)
      throw new UserFacingError('authoring.textTooLong', { limit: MAX_SOURCE_CHARACTERS })
    pending.current = { draft: { ...pending.current.draft, ...patch }, isDirty: true }
    setDraft(pending.current.draft)
    setStatus((previous) => ({ ...previous, saveError: undefined }))
  }

  /** The editor already displays `instructions`, so text over the limit is reported instead of thrown. */
  function editInstructions(instructions: string): void {
    if (instructions.length <= MAX_SOURCE_CHARACTERS) return updateDraft({ instructions })
    setDraft({ ...pending.current.draft, instructions })
    const saveError = createMessage('authoring.textTooLong', { limit: MAX_SOURCE_CHARACTERS })
    setStatus((previous) => ({ ...previous, saveError }))
  }

  // `saveError` reports a failure.
  const flushInBackground = useEffectEvent(() => void flushDraft().catch(() => {}))
  useEffect(() => {
    const timeout = setTimeout(() => flushInBackground(), SAVE_DELAY_MS)
    return () => clearTimeout(timeout)
  }, [draft])
  useEffect(() => {
    const handleUnload = () => flushInBackground()
    window.addEventListener('beforeunload', handleUnload)
    return () => {
      window.removeEventListener('beforeunload', handleUnload)
      flushInBackground()
    }
  }, [])

  async function deleteDraft(): Promise<void> {
    pending.current.isDirty = false
    await invokeRequest('deleteSkillDraft', { id: draft.id })
  }

  /** Includes the edits made while an action was awaited. */
  const getLatestDraft = () => pending.current.draft

  return { draft, ...status, getLatestDraft, updateDraft, editInstructions, flushDraft, deleteDraft }
}

export type DraftSession = ReturnType<typeof useSkillDraft>
