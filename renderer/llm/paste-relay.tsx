import { useEffect } from 'react'
import type { RelayedPrompt } from '../../shared/ipc/paste-relay.ts'
import { showDialog } from '../components/dialog.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { PasteDialog } from './paste-dialog.tsx'

let isSubscribed = false

function RelayDialog({ prompt, onSettled }: { prompt: RelayedPrompt; onSettled(): void }) {
  const t = useT()
  // The prompt is withdrawn when its job is stopped.
  useEffect(() => subscribeToEvent('relayedPromptChanged', (next) => next || onSettled()), [onSettled])
  return (
    <PasteDialog
      title={t('relay.title')}
      prompts={[prompt]}
      onSubmit={(promptId, reply) => invokeRequest('submitRelayedReply', { promptId, reply })}
      onComplete={onSettled}
    >
      {t(`relay.about.${prompt.kind}`)} {prompt.queuedCount > 0 && t('relay.queued', { count: prompt.queuedCount })}
    </PasteDialog>
  )
}

async function showRelayDialog(prompt: RelayedPrompt): Promise<void> {
  const isSettled = await showDialog<boolean>((close) => <RelayDialog prompt={prompt} onSettled={() => close(true)} />)
  if (!isSettled) await invokeRequest('cancelRelayedPrompts', {})
}

/** Makes the next jobs ask the user to relay their prompts to a chat app. */
export async function enablePasteRelay(): Promise<void> {
  if (!isSubscribed) subscribeToEvent('relayedPromptChanged', (prompt) => prompt && void showRelayDialog(prompt))
  isSubscribed = true
  await invokeRequest('enablePasteRelay', {})
}
