import type { DraftSummary, DraftText } from '../../shared/ipc/editor.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { TextDiff } from './conflict.tsx'
import { showSkillFromDraftDialog } from './skill-dialogs.tsx'

type OrphanedDraft = Omit<DraftSummary, 'skillId'> & DraftText

function OrphanedDraftDialog({ draft, onClose }: { draft: OrphanedDraft; onClose(): void }) {
  const t = useT()
  const { file, base, text } = draft

  async function handleDiscard() {
    await invokeRequest('saveDraft', { ...draft, text: base })
    onClose()
    const action = { label: createMessage('common.undo'), run: () => invokeRequest('saveDraft', draft) }
    showToast(createMessage('editor.draft.discarded'), { action })
  }

  async function handleCopy() {
    await invokeRequest('copyText', { text })
    showToast(createMessage('editor.draft.copied'))
  }

  function handleSaveAsNew() {
    onClose()
    void showSkillFromDraftDialog(draft)
  }

  const footer = (
    <>
      <Button variant="quiet" onPress={handleDiscard}>
        {t('editor.discard')}
      </Button>
      <span className="grow" />
      <Button onPress={handleCopy}>{t('editor.draft.copy')}</Button>
      {file === SKILL_FILE_NAME && (
        <Button variant="primary" onPress={handleSaveAsNew}>
          {t('editor.draft.saveAsNew')}
        </Button>
      )}
    </>
  )
  return (
    <Dialog title={t('editor.draft.title', { name: draft.skillName })} size="wide" footer={footer}>
      <p>{t('editor.draft.strandedHint')}</p>
      <TextDiff file={file} before={base} after={text} />
    </Dialog>
  )
}

export async function showOrphanedDraftDialog({ key, file, skillName }: DraftSummary): Promise<void> {
  const { base, text } = await invokeRequest('readDraft', { key, file })
  void showDialog((close) => <OrphanedDraftDialog draft={{ key, file, skillName, base, text }} onClose={close} />)
}
