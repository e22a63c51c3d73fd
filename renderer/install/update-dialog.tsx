import { useState } from 'react'
import type { UpdatePreview } from '../../shared/ipc/install.ts'
import type { Message, MessageId } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { ChangeDiff } from '../changes/change-diff.tsx'
import { DiffLayoutSwitch } from '../changes/diff-layout.tsx'
import { DiffView } from '../changes/diff-view.tsx'
import { tryApplyChange } from '../changes/try-apply-change.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Checkbox, SegmentedControl } from '../components/fields.tsx'
import { Section } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { FindingNotes, Note } from './notes.tsx'

interface UpdateDialogProps {
  confirmLabel: MessageId
  initialPreview: UpdatePreview
  requestPreview(takeTheirs: string[]): Promise<UpdatePreview>
  onUndone?(): void
  onClose(isApplied: boolean): void
}

function UpdateDialog({ confirmLabel, initialPreview, requestPreview, onUndone, onClose }: UpdateDialogProps) {
  const t = useT()
  // `preview` and `takeTheirs` share one state, so the displayed conflict choices always match the change that would be
  // applied.
  const [{ preview, takeTheirs }, setPreviewState] = useState({ preview: initialPreview, takeTheirs: [] as string[] })
  const [isTrusted, setTrusted] = useState(false)
  const [failure, setFailure] = useState<Message>()
  const { change, merged, kept, conflicts, dangers, findings } = preview
  const sideOptions = (['mine', 'theirs'] as const).map((value) => ({ value, label: t(`update.side.${value}`) }))

  async function loadPreview(files: string[]) {
    setPreviewState({
      preview: await requestPreview(files),
      takeTheirs: files,
    })
    setTrusted(false)
  }
  async function applyUpdate() {
    const result = await tryApplyChange(change, { onUndone })
    if (result.kind === 'applied') return onClose(true)
    setFailure(result.message)
    if (result.kind === 'changed-on-disk') await loadPreview(takeTheirs)
  }

  const footer = (
    <>
      <DiffLayoutSwitch />
      <div className="grow install-footnote">
        {dangers.length > 0 ? (
          <Checkbox isSelected={isTrusted} onChange={setTrusted}>
            {t('add.trust')}
          </Checkbox>
        ) : (
          <span className="small muted">{t('change.canUndo')}</span>
        )}
      </div>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button
        variant={dangers.length > 0 ? 'danger' : 'primary'}
        isDisabled={change.blockingError !== undefined || (dangers.length > 0 && !isTrusted)}
        onPress={applyUpdate}
      >
        {t(confirmLabel)}
      </Button>
    </>
  )
  return (
    <Dialog title={t(change.title)} size="wide" footer={footer}>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <FindingNotes dangers={dangers} findings={findings} />
      {merged.length > 0 && <Note tone="success">{t('update.merged', { files: merged })}</Note>}
      {kept.length > 0 && <Note tone="success">{t('update.kept', { files: kept.slice(0, 20) })}</Note>}
      {conflicts.length > 0 && (
        <Section title={t('update.conflicts')} subtitle={t('update.conflictsHint')}>
          {conflicts.map(({ file, kind, diff }) => {
            const otherFiles = takeTheirs.filter((otherFile) => otherFile !== file)
            return (
              <div key={file} className="diff-file" role="group" aria-label={t('update.sideFor', { file })}>
                <div className="row update-conflict">
                  <p className="grow">{t(`update.conflict.${kind}`, { file })}</p>
                  {kind !== 'in-the-way' && (
                    <SegmentedControl
                      label={t('update.sideFor', { file })}
                      options={sideOptions}
                      value={takeTheirs.includes(file) ? 'theirs' : 'mine'}
                      onChange={(side) => void loadPreview(side === 'theirs' ? [...otherFiles, file] : otherFiles)}
                    />
                  )}
                </div>
                <DiffView diff={diff} />
              </div>
            )
          })}
        </Section>
      )}
      <Section title={t('update.changes')}>
        <ChangeDiff preview={change} />
      </Section>
    </Dialog>
  )
}

/** Resolves to whether the merge was applied. */
async function reviewMerge(props: Omit<UpdateDialogProps, 'initialPreview' | 'onClose'>): Promise<boolean> {
  const initialPreview = await props.requestPreview([])
  return (
    (await showDialog<boolean>((close) => (
      <UpdateDialog {...props} initialPreview={initialPreview} onClose={close} />
    ))) ?? false
  )
}

export const reviewUpdate = (skillId: SkillId, onUndone: () => void) =>
  reviewMerge({
    confirmLabel: 'update.confirm',
    requestPreview: (takeTheirs) => invokeRequest('previewUpdate', { skillId, takeTheirs }),
    onUndone,
  })

export const reviewReapply = (skillId: SkillId) =>
  reviewMerge({
    confirmLabel: 'reapply.confirm',
    requestPreview: (takeTheirs) => invokeRequest('previewReapply', { skillId, takeTheirs }),
  })
