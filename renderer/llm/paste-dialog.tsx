import { Check, Copy } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { MAX_REPLY_CHARACTERS } from '../../shared/ipc/review.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { Details } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import './paste-dialog.css'

interface PasteDialogProps {
  title: string
  /** Says what the prompts contain. */
  children: ReactNode
  prompts: readonly { readonly id: string; readonly text: string }[]
  /** Resolves to the reason that `reply` was rejected, or to null. */
  onSubmit(promptId: string, reply: string): Promise<Message | null>
  onComplete(): void
}

/** Steps through `prompts`: the user copies each into a chat app and pastes its reply. */
export function PasteDialog({ title, children, prompts, onSubmit, onComplete }: PasteDialogProps) {
  const t = useT()
  const [index, setIndex] = useState(0)
  const [copiedIndex, setCopiedIndex] = useState<number>()
  const [reply, setReply] = useState('')
  const [error, setError] = useState<Message | null>(null)
  const { id = '', text = '' } = prompts[index] ?? {}
  const isCopied = copiedIndex === index

  async function copyPrompt() {
    await invokeRequest('copyText', { text })
    setCopiedIndex(index)
  }

  async function submitReply() {
    const rejection = reply.length > MAX_REPLY_CHARACTERS ? createMessage('paste.tooLong') : await onSubmit(id, reply)
    setError(rejection)
    if (rejection) return
    setReply('')
    if (index + 1 < prompts.length) setIndex(index + 1)
    else onComplete()
  }

  function handleReplyChange(value: string) {
    setReply(value)
    setError(null)
  }

  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={!reply.trim()} onPress={submitReply}>
        {t('paste.submit')}
      </Button>
    </>
  )
  return (
    <Dialog title={title} size="medium" footer={footer}>
      <div className="stack paste-steps">
        <p className="muted">{children}</p>
        {prompts.length > 1 && (
          <h3 aria-live="polite">{t('paste.step', { index: index + 1, total: prompts.length })}</h3>
        )}
        <div className="row">
          <p className="grow field-label">{t('paste.copyHint')}</p>
          <Button icon={isCopied ? Check : Copy} onPress={copyPrompt}>
            {t(isCopied ? 'paste.copied' : 'paste.copy')}
          </Button>
        </div>
        <Details label={t('paste.show')}>
          <TextField label={t('paste.show')} hideLabel isReadOnly rows={6} value={text} />
        </Details>
        <TextField
          label={t('paste.reply')}
          rows={6}
          value={reply}
          onChange={handleReplyChange}
          error={error ? t(error) : undefined}
        />
      </div>
    </Dialog>
  )
}
