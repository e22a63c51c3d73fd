import { FileText, FlaskConical, MessagesSquare, Trash2 } from 'lucide-react'
import { useEffect, useEffectEvent, useState } from 'react'
import { EMPTY_CONTENT, isDraftEmpty, type SkillDraft } from '../../shared/authoring/skill-draft.ts'
import type { DraftSource } from '../../shared/authoring/source.ts'
import type { SourceView } from '../../shared/ipc/install.ts'
import { createMessage, toErrorMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { showToast } from '../components/toast.tsx'
import { CodeEditor } from '../editor/code-editor.tsx'
import { SourceReview } from '../install/review-source.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillDraftRequest, type SkillDraftRequest } from '../skill-draft-request.ts'
import { useT } from '../translate.ts'
import { pickConversation } from './conversation-picker.tsx'
import { showDraftTests } from './draft-tests.tsx'
import { GenerationPanel } from './generation-panel.tsx'
import { DraftQuestions } from './questions.tsx'
import { useSkillDraft } from './use-skill-draft.ts'
import '../install/install.css'
import './authoring.css'

/** Appends `source`, so that no existing text is replaced. */
const addSource = ({ title, instructions }: SkillDraft, source: DraftSource) => ({
  title: title.trim() ? title : source.title,
  instructions: instructions.trim() ? `${instructions.trimEnd()}\n\n${source.text}` : source.text,
})

function requireAnswers({ title, purpose, when, instructions }: SkillDraft): void {
  if (!title.trim()) throw new UserFacingError('authoring.needsTitle')
  if (!purpose.trim()) throw new UserFacingError('authoring.needsPurpose')
  if (!when.trim()) throw new UserFacingError('editor.new.needsDescription')
  if (!instructions.trim()) throw new UserFacingError('authoring.needsInstructions')
}

interface DraftDialogProps {
  initialDraft: SkillDraft
  initialOmissions: readonly Message[]
  onClose(): void
}

function DraftDialog({ initialDraft, initialOmissions, onClose }: DraftDialogProps) {
  const t = useT()
  const session = useSkillDraft(initialDraft)
  const { draft, updateDraft, secretCount, saveError } = session
  // Using a dialog draft also stops Escape from asking to discard the text, which is stored.
  const [omissions, setOmissions] = useDialogDraft(['skill-draft', initialDraft.id], initialOmissions)
  const [failure, setFailure] = useState<Message>()
  const [isGenerating, setGenerating] = useState(false)
  const [publication, setPublication] = useState<SourceView>()
  const error = saveError ?? failure

  async function runAction(action: () => Promise<unknown>) {
    setFailure(undefined)
    try {
      await session.flushDraft()
      await action()
    } catch (actionError) {
      setFailure(toErrorMessage(actionError))
    }
  }

  function importSource(source: DraftSource | undefined) {
    if (!source) return
    updateDraft(addSource(session.getLatestDraft(), source))
    setOmissions((previous) => [...previous, ...source.omissions])
    setPublication(undefined)
  }
  const handleRequest = useEffectEvent(({ source }: SkillDraftRequest) => runAction(async () => importSource(source)))
  useEffect(() => useSkillDraftRequest.subscribe(({ request }) => request && void handleRequest(request)), [])
  useEffect(() => () => void (publication && invokeRequest('closeSource', { sourceId: publication.id })), [publication])

  async function importConversation() {
    const conversationId = await pickConversation()
    if (conversationId) importSource(await invokeRequest('readDraftConversation', { conversationId }))
  }

  async function openPublication() {
    requireAnswers(draft)
    setPublication(await invokeRequest('openSkillDraftSource', { id: draft.id }))
  }

  async function openTests() {
    requireAnswers(draft)
    showDraftTests(draft)
  }

  async function deleteDraft() {
    await session.deleteDraft()
    onClose()
    showToast(createMessage('authoring.deleted'), {
      action: { label: createMessage('common.undo'), run: () => invokeRequest('saveSkillDraft', { draft }) },
    })
  }

  const removeSecrets = async () => updateDraft(await invokeRequest('removeSkillDraftSecrets', { id: draft.id }))

  if (publication) {
    const labels = {
      title: createMessage('authoring.publish.title', { name: publication.label }),
      confirm: createMessage('authoring.publish.confirm'),
      trust: createMessage('authoring.publish.trust'),
      success: createMessage('authoring.publish.done', { name: publication.label }),
    }
    return (
      <SourceReview source={publication} labels={labels} onBack={() => setPublication(undefined)} onClose={onClose} />
    )
  }

  const footer = (
    <>
      <Button variant="quiet" icon={Trash2} isDisabled={isDraftEmpty(draft) || isGenerating} onPress={deleteDraft}>
        {t('authoring.delete')}
      </Button>
      <span className="grow small muted install-footnote">{t('authoring.isPrivate')}</span>
      <Button slot="close">{t('authoring.later')}</Button>
      <Button icon={FlaskConical} isDisabled={isGenerating || !!saveError} onPress={() => runAction(openTests)}>
        {t('authoring.test.open')}
      </Button>
      <Button variant="primary" isDisabled={isGenerating || !!saveError} onPress={() => runAction(openPublication)}>
        {t('authoring.continue')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('editor.new')} size="wide" footer={footer}>
      <div className="skill-draft stack">
        {error && <Banner tone="error">{t(error)}</Banner>}
        {secretCount > 0 && (
          <Banner
            tone="warning"
            actions={
              <Button isDisabled={isGenerating} onPress={() => runAction(removeSecrets)}>
                {t('authoring.secrets.remove')}
              </Button>
            }
          >
            {t('authoring.secrets', { count: secretCount })}
          </Banner>
        )}
        {omissions.length > 0 && (
          <Banner tone="info">{[...new Set(omissions.map((omission) => t(omission)))].join(' ')}</Banner>
        )}
        <div className="skill-draft-columns">
          <div className="stack skill-draft-questions">
            <DraftQuestions session={session} isReadOnly={isGenerating} />
            <GenerationPanel
              session={session}
              runAction={runAction}
              isRunning={isGenerating}
              onRunningChange={setGenerating}
            />
          </div>
          <div className="stack tight">
            <div className="row">
              <span className="field-label grow" aria-hidden>
                {t('editor.body')}
              </span>
              <Button
                icon={FileText}
                isDisabled={isGenerating}
                onPress={() => runAction(async () => importSource(await invokeRequest('pickDraftSource', {})))}
              >
                {t('authoring.openFile')}
              </Button>
              <Button icon={MessagesSquare} isDisabled={isGenerating} onPress={() => runAction(importConversation)}>
                {t('authoring.conversation.open')}
              </Button>
            </div>
            <CodeEditor
              id={`skill-draft ${draft.id}`}
              label={t('editor.body')}
              placeholderText={t('authoring.instructions.example')}
              syntax="prose"
              isReadOnly={isGenerating}
              value={draft.instructions}
              onChange={session.editInstructions}
            />
          </div>
        </div>
      </div>
    </Dialog>
  )
}

export async function showDraftDialog({ draftId, source }: SkillDraftRequest): Promise<void> {
  const draft = draftId
    ? await invokeRequest('getSkillDraft', { id: draftId })
    : { ...EMPTY_CONTENT, id: crypto.randomUUID(), title: '' }
  await showDialog((close) => (
    <DraftDialog
      initialDraft={{ ...draft, ...(source && addSource(draft, source)) }}
      initialOmissions={source?.omissions ?? []}
      onClose={close}
    />
  ))
}
