import { useState, type ReactNode } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { showStepsIfAppControlled } from '../chat-apps/actions.ts'
import { Button } from '../components/button.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import './enablement.css'

interface BulkDialogProps {
  skillIds: SkillId[]
  onPreviewReady(preview: ChangePreview): void
}

interface OptionsDialogProps extends Pick<BulkDialogProps, 'onPreviewReady'> {
  title: string
  isReady: boolean
  /** Resolves to undefined if there is no change to preview. */
  createPreview(): Promise<ChangePreview | undefined>
  children: ReactNode
}

/**
 * Collects options and requests a change preview. If the request is rejected, the dialog stays open with the options
 * and shows the error.
 */
function OptionsDialog({ title, isReady, createPreview, onPreviewReady, children }: OptionsDialogProps) {
  const t = useT()
  const [failure, setFailure] = useState<Message>()
  const handleSubmit = () =>
    createPreview().then(
      (preview) => preview && onPreviewReady(preview),
      (error: unknown) => setFailure(toErrorMessage(error)),
    )
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={!isReady} onPress={handleSubmit}>
        {t('sharing.preview')}
      </Button>
    </>
  )
  return (
    <Dialog title={title} footer={footer}>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      {children}
    </Dialog>
  )
}

function EnablementDialog({ skillIds, isEnabled, onPreviewReady }: BulkDialogProps & { isEnabled: boolean }) {
  const t = useT()
  const agents = useLibrary((view) => view.agents)
  const [agentIds, setAgentIds] = useState(agents.length === 1 ? agents.map(({ id }) => id) : [])
  const [isExclusive, setExclusive] = useState(false)
  async function createPreview() {
    if (!isExclusive && (await showStepsIfAppControlled(skillIds, isEnabled, agentIds))) return undefined
    return invokeRequest('previewEnablement', { skillIds, agentIds, on: isEnabled, only: isExclusive })
  }
  return (
    <OptionsDialog
      title={t(isEnabled ? 'grid.turnOnTitle' : 'grid.turnOffTitle', { count: skillIds.length })}
      isReady={agentIds.length > 0}
      createPreview={createPreview}
      onPreviewReady={onPreviewReady}
    >
      {agents.length === 0 && <p>{t('grid.noAgents')}</p>}
      <div role="group" aria-label={t('screen.agents')} className="enablement-choices">
        {agents.map(({ id, name }) => (
          <Checkbox
            key={id}
            isSelected={agentIds.includes(id)}
            onChange={(isSelected) =>
              setAgentIds(isSelected ? [...agentIds, id] : agentIds.filter((agentId) => agentId !== id))
            }
          >
            {name}
          </Checkbox>
        ))}
      </div>
      {isEnabled && (
        <div className="card stack tight">
          <Checkbox isSelected={isExclusive} onChange={setExclusive}>
            {t('grid.only')}
          </Checkbox>
          <p className="small muted">{t('grid.onlyHint')}</p>
        </div>
      )}
    </OptionsDialog>
  )
}

const USER_SCOPE = 'own'

function MoveDialog({ skillIds, onPreviewReady }: BulkDialogProps) {
  const t = useT()
  const projects = useLibrary((view) => view.settings.directories).filter(({ kind }) => kind === 'project')
  const areAllUserSkills = useLibrary(({ skills }) => skillIds.every((id) => skills.get(id)?.origin === 'user'))
  const [selectedTarget, setSelectedTarget] = useState<string>()
  const options = [
    ...(areAllUserSkills ? [] : [{ value: USER_SCOPE, label: t('sharing.move.own') }]),
    ...projects.map(({ id, location }) => ({ value: id, label: t('sharing.move.project', { location }) })),
  ]
  const value = selectedTarget ?? options[0]?.value
  return (
    <OptionsDialog
      title={t('sharing.move.title', { count: skillIds.length })}
      isReady={value !== undefined}
      createPreview={() =>
        invokeRequest('previewMove', { skillIds, projectId: value === USER_SCOPE ? undefined : value })
      }
      onPreviewReady={onPreviewReady}
    >
      <p className="muted">{t('sharing.move.hint')}</p>
      {value && (
        <RadioList label={t('sharing.move.where')} options={options} value={value} onChange={setSelectedTarget} />
      )}
      <div>
        <Button onPress={() => invokeRequest('addDirectory', { kind: 'project' })}>{t('folders.add.project')}</Button>
      </div>
    </OptionsDialog>
  )
}

async function promptAndReviewChange(
  skillIds: readonly SkillId[],
  renderDialog: (close: BulkDialogProps['onPreviewReady']) => ReactNode,
): Promise<void> {
  const preview = await showDialog<ChangePreview>(renderDialog)
  if (preview) await reviewChange(preview, { isBulk: skillIds.length > 1 })
}

export const showEnablementDialog = (skillIds: SkillId[], isEnabled: boolean) =>
  promptAndReviewChange(skillIds, (close) => (
    <EnablementDialog skillIds={skillIds} isEnabled={isEnabled} onPreviewReady={close} />
  ))

export const showMoveDialog = (skillIds: SkillId[]) =>
  promptAndReviewChange(skillIds, (close) => <MoveDialog skillIds={skillIds} onPreviewReady={close} />)
