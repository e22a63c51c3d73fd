import { Sparkles } from 'lucide-react'
import { useEffect } from 'react'
import type { SkillDraft } from '../../shared/authoring/skill-draft.ts'
import { createMessage, toErrorMessage, UserFacingError } from '../../shared/messages/message.ts'
import { formatModelLabel } from '../../shared/trigger-tests/providers.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Details, LoadingIndicator } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { PasteDialog } from '../llm/paste-dialog.tsx'
import { useModelStatus } from '../llm/use-model.ts'
import { translateMessage, useT } from '../translate.ts'
import type { DraftSession } from './use-skill-draft.ts'

const cancelGeneration = () => invokeRequest('cancelJob', { id: 'skill-draft' })

export interface DraftActionProps {
  session: DraftSession
  /** Stores the draft, runs `action`, and displays its failure. */
  runAction(action: () => Promise<unknown>): Promise<void>
}

function showPasteDialog(id: string, prompt: { id: string; text: string }) {
  return showDialog<SkillDraft>((close) => {
    let generatedDraft: SkillDraft | undefined
    async function submitReply(_promptId: string, reply: string) {
      try {
        generatedDraft = await invokeRequest('submitSkillDraftReply', { id, reply })
        return null
      } catch (error) {
        return toErrorMessage(error)
      }
    }
    return (
      <PasteDialog
        title={translateMessage('authoring.generate.pasteTitle')}
        prompts={[prompt]}
        onSubmit={submitReply}
        onComplete={() => close(generatedDraft)}
      >
        {translateMessage('authoring.generate.pasteContents')}
      </PasteDialog>
    )
  })
}

function confirmRevert() {
  return showDialog<boolean>((close) => (
    <Dialog
      title={translateMessage('authoring.generate.revert')}
      footer={
        <>
          <Button slot="close">{translateMessage('common.cancel')}</Button>
          <Button variant="danger" onPress={() => close(true)}>
            {translateMessage('authoring.generate.revert')}
          </Button>
        </>
      }
    >
      <p>{translateMessage('authoring.generate.revertHint')}</p>
    </Dialog>
  ))
}

function GenerationSummary({ session: { draft, updateDraft } }: Pick<DraftActionProps, 'session'>) {
  const t = useT()
  if (!draft.generation) return null
  const { original, triggerCases, outputCases } = draft.generation
  const tests = [
    ...triggerCases.map(({ kind, query }) => createMessage(`authoring.generate.${kind}`, { query })),
    ...outputCases.map(({ prompt }) => createMessage('authoring.generate.output', { query: prompt.slice(0, 200) })),
  ]
  const revertDraft = async () => (await confirmRevert()) && updateDraft({ ...original, generation: undefined })
  return (
    <>
      <p className="small">
        {t('authoring.generate.done')}{' '}
        <Button variant="link" onPress={revertDraft}>
          {t('authoring.generate.revert')}
        </Button>
      </p>
      <Details label={t('authoring.generate.tests', { count: tests.length })}>
        {[...new Set(tests.map((test) => t(test)))].map((text) => (
          <p key={text} className="small">
            {text}
          </p>
        ))}
      </Details>
    </>
  )
}

export function GenerationPanel({
  session,
  runAction,
  isRunning,
  onRunningChange,
}: DraftActionProps & { isRunning: boolean; onRunningChange(isRunning: boolean): void }) {
  const t = useT()
  const model = useModelStatus()?.model
  const { draft, updateDraft } = session
  const { id } = draft
  // Closing the dialog cancels the call, so that it does not continue unobserved.
  useEffect(() => () => void cancelGeneration(), [])

  async function getPrompt() {
    if (!/\S/.test(draft.purpose + draft.instructions)) throw new UserFacingError('authoring.model.needsMaterial')
    return invokeRequest('getSkillDraftPrompt', { id })
  }

  async function generateWithModel() {
    const { cost } = await getPrompt()
    if (!(await confirmModelRun(async () => cost))) return
    onRunningChange(true)
    updateDraft(await invokeRequest('generateSkillDraft', { id }).finally(() => onRunningChange(false)))
  }

  async function generateByPaste() {
    const generatedDraft = await showPasteDialog(id, await getPrompt())
    if (generatedDraft) updateDraft(generatedDraft)
  }

  return (
    <div className="card stack tight">
      {isRunning ? (
        <div className="row">
          <LoadingIndicator label={t('authoring.generate.running')} />
          <Button onPress={cancelGeneration}>{t('review.stop')}</Button>
        </div>
      ) : draft.generation ? (
        <GenerationSummary session={session} />
      ) : (
        <>
          <p className="small muted">{t('authoring.generate.hint')}</p>
          <div className="row wrap">
            <Button icon={Sparkles} onPress={() => runAction(generateWithModel)}>
              <span className="truncate">
                {model
                  ? t('authoring.generate.byModel', { model: formatModelLabel(model) })
                  : t('authoring.generate.connect')}
              </span>
            </Button>
            <Button onPress={() => runAction(generateByPaste)}>{t('authoring.generate.byPaste')}</Button>
          </div>
        </>
      )}
    </div>
  )
}
