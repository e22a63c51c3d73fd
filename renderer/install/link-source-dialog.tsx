import { FileArchive, FolderOpen } from 'lucide-react'
import { useState } from 'react'
import { Form } from 'react-aria-components'
import type { ChangePreview } from '../../shared/changes/change.ts'
import type { RequestInput } from '../../shared/ipc/contract.ts'
import { createMessage, toErrorMessage, type Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

function LinkSourceDialog({
  skillIds,
  onPreviewReady,
}: {
  skillIds: SkillId[]
  onPreviewReady(preview: ChangePreview): void
}) {
  const t = useT()
  const [text, setText] = useDialogDraft(['link-source', skillIds], '')
  const [failure, setFailure] = useState<Message>()
  const [isLoading, setLoading] = useState(false)

  async function loadPreview(from: RequestInput<'previewSourceLink'>['from']) {
    setFailure(undefined)
    setLoading(true)
    try {
      const preview = await invokeRequest('previewSourceLink', { skillIds, from })
      if (preview) onPreviewReady(preview)
    } catch (error) {
      setFailure(toErrorMessage(error))
    }
    setLoading(false)
  }

  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" type="submit" form="link-source" isDisabled={!text.trim()} isPending={isLoading}>
        {t('add.continue')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('sources.link.title')} footer={footer}>
      <p className="muted">{t('sources.link.hint', { count: skillIds.length })}</p>
      <Form
        id="link-source"
        onSubmit={(event) => {
          event.preventDefault()
          if (text.trim() && !isLoading) void loadPreview({ kind: 'text', text })
        }}
      >
        <TextField
          autoFocus
          label={t('sources.link.address')}
          placeholder="https://github.com/owner/repository"
          spellCheck="false"
          value={text}
          onChange={setText}
        />
      </Form>
      <div className="row wrap">
        <Button icon={FileArchive} isDisabled={isLoading} onPress={() => loadPreview({ kind: 'files' })}>
          {t('add.files.pick')}
        </Button>
        <Button icon={FolderOpen} isDisabled={isLoading} onPress={() => loadPreview({ kind: 'folder' })}>
          {t('add.files.pickFolder')}
        </Button>
      </div>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
    </Dialog>
  )
}

export async function showLinkSourceDialog(skillIds: SkillId[]): Promise<void> {
  const preview = await showDialog<ChangePreview>((close) => (
    <LinkSourceDialog skillIds={skillIds} onPreviewReady={close} />
  ))
  if (preview)
    await reviewChange(preview, {
      intro: createMessage('sources.link.intro'),
      confirmLabel: createMessage('sources.link.confirm'),
    })
  else await invokeRequest('stopDownloads', {})
}
