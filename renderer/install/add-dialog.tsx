import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { SourceView } from '../../shared/ipc/install.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { showDialog } from '../components/dialog.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openSkillDraft } from '../skill-draft-request.ts'
import { SourcePicker, type SourceForm } from './choose-source.tsx'
import { useAddDialogStore, type SourceInput } from './entry.tsx'
import { SourceReview } from './review-source.tsx'
import './install.css'

function AddDialog({ onClose }: { onClose(): void }) {
  const [source, setSource] = useState<SourceView>()
  const [status, setStatus] = useState<{ isOpening?: boolean; failure?: Message }>({})
  // Lifted out of `SourcePicker`, so that navigating back preserves the entered text and the search results.
  const [form, setForm] = useState<SourceForm>({ sourceType: 'own', text: '', query: '' })
  const latestAttemptId = useRef(0)

  async function openSource(from: SourceInput) {
    const attemptId = ++latestAttemptId.current
    setSource(undefined)
    setStatus({ isOpening: true })
    try {
      const openedSource = await invokeRequest('openSource', { from })
      if (attemptId !== latestAttemptId.current) {
        if (openedSource && 'id' in openedSource) await invokeRequest('closeSource', { sourceId: openedSource.id })
        return
      }
      if (openedSource && 'draftSource' in openedSource) {
        onClose()
        return openSkillDraft({ source: openedSource.draftSource })
      }
      setSource(openedSource)
      setStatus({})
    } catch (error) {
      if (attemptId === latestAttemptId.current) setStatus({ failure: toErrorMessage(error) })
    }
  }
  function cancelOpen() {
    latestAttemptId.current++
    setStatus({})
    return invokeRequest('stopDownloads', {})
  }

  const openPendingSource = useEffectEvent(() => {
    const { pendingSource } = useAddDialogStore.getState()
    if (pendingSource) void openSource(pendingSource)
  })
  useEffect(() => {
    queueMicrotask(() => openPendingSource())
    return useAddDialogStore.subscribe(() => openPendingSource())
  }, [])
  // Closing the dialog supersedes a pending attempt, which then closes its source.
  const supersedeAttempt = useEffectEvent(() => {
    latestAttemptId.current++
  })
  useEffect(() => () => supersedeAttempt(), [])
  useEffect(() => () => void (source && invokeRequest('closeSource', { sourceId: source.id })), [source])

  if (source)
    return <SourceReview key={source.id} source={source} onBack={() => setSource(undefined)} onClose={onClose} />
  const updateForm = (patch: Partial<SourceForm>) => {
    setForm((previous) => ({ ...previous, ...patch }))
    setStatus(({ isOpening }) => ({ isOpening }))
  }
  return <SourcePicker {...status} form={form} onChange={updateForm} onOpen={openSource} onCancelOpen={cancelOpen} />
}

export async function showAddDialog(): Promise<void> {
  await showDialog((close) => <AddDialog onClose={close} />)
  await invokeRequest('stopDownloads', {})
}
