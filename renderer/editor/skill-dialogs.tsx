import { useState } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import type { SkillDestination, DraftSummary } from '../../shared/ipc/editor.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { MessageId } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { showDialog } from '../components/dialog.tsx'
import { Select, TextField } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { ChangeForm } from '../changes/change-form.tsx'

interface TitleFieldProps {
  label: string
  value: string
  onChange(title: string): void
  skillId?: SkillId
}

/** Accepts a title in any language and displays the skill name derived from it. */
function TitleField({ skillId, ...fieldProps }: TitleFieldProps) {
  const t = useT()
  const { data: name } = useIpcQuery('suggestName', { title: fieldProps.value, skillId }, { keepsPreviousData: true })
  const hint = name && fieldProps.value.trim() ? t('editor.name.willBe', { name }) : t('editor.name.anyLanguage')
  return <TextField {...fieldProps} autoFocus maxLength={200} hint={hint} onFocus={(event) => event.target.select()} />
}

interface DestinationFieldProps {
  destinations: readonly SkillDestination[]
  value: string
  onChange(id: string): void
}

function DestinationField({ destinations, value, onChange }: DestinationFieldProps) {
  const t = useT()
  const installedAgents = useLibrary((view) => view.agents)
  const { location = '', agents: agentIds = [] } = destinations.find(({ id }) => id === value) ?? {}
  const agents = installedAgents.filter(({ id }) => agentIds.includes(id)).map(({ name }) => name)
  const options = destinations.map(({ id, label }) => ({ value: id, label: t(label) }))
  return (
    <div className="field">
      <Select label={t('editor.where')} options={options} value={value} onChange={onChange} />
      <p className="small muted">
        {t(agents.length > 0 ? 'editor.where.seenBy' : 'editor.where.seenByNone', { agents, location })}
      </p>
    </div>
  )
}

/**
 * Options for the dialog that prompts for the name of existing content and, if `destinations` is set, for its
 * directory.
 */
interface SkillNameDialogOptions {
  heading: MessageId
  confirmLabel: MessageId
  note?: MessageId
  initialName: string
  /** The skill being renamed. Its current name is excluded from the name conflict check. */
  skillId?: SkillId
  destinations?: readonly SkillDestination[]
  previewChange(name: string, destinationId: string): Promise<ChangePreview>
}

function SkillNameDialog({
  heading,
  confirmLabel,
  note,
  initialName,
  skillId,
  destinations,
  previewChange,
  onClose,
}: SkillNameDialogOptions & { onClose(): void }) {
  const t = useT()
  const [title, setTitle] = useDialogDraft([heading, skillId, initialName], initialName)
  const [destinationId, setDestinationId] = useState(destinations?.[0]?.id ?? '')
  return (
    <ChangeForm
      title={t(heading)}
      confirmLabel={t(confirmLabel)}
      canSubmit={title.trim() !== ''}
      previewChange={async () => previewChange(await invokeRequest('suggestName', { title, skillId }), destinationId)}
      onApplied={onClose}
    >
      {note && <p className="muted">{t(note)}</p>}
      <TitleField label={t('editor.name')} value={title} onChange={setTitle} skillId={skillId} />
      {destinations && (
        <DestinationField destinations={destinations} value={destinationId} onChange={setDestinationId} />
      )}
    </ChangeForm>
  )
}

const showSkillNameDialog = (options: SkillNameDialogOptions) =>
  showDialog((close) => <SkillNameDialog {...options} onClose={close} />)

export const showRenameSkillDialog = ({ id: skillId, name: initialName }: SkillSummary) =>
  showSkillNameDialog({
    heading: 'editor.rename.title',
    confirmLabel: 'editor.rename.confirm',
    note: 'editor.rename.note',
    initialName,
    skillId,
    previewChange: (name) => invokeRequest('previewSkillRename', { skillId, name }),
  })

export const showCopySkillDialog = async ({ id: skillId, name, readOnly }: SkillSummary) =>
  showSkillNameDialog({
    heading: readOnly ? 'editor.ownCopy' : 'editor.duplicate.title',
    confirmLabel: 'editor.duplicate.confirm',
    note: 'editor.duplicate.note',
    initialName: await invokeRequest('suggestName', { title: readOnly ? `my-${name}` : `${name}-copy` }),
    destinations: await invokeRequest('listDestinations', { near: skillId }),
    previewChange: (name, destinationId) => invokeRequest('previewSkillCopy', { skillId, name, destinationId }),
  })

export const showSkillFromDraftDialog = async ({ key, skillName }: DraftSummary) =>
  showSkillNameDialog({
    heading: 'editor.draft.saveAsNew',
    confirmLabel: 'editor.new.confirm',
    initialName: skillName,
    destinations: await invokeRequest('listDestinations', {}),
    previewChange: (name, destinationId) => invokeRequest('previewSkillFromDraft', { key, name, destinationId }),
  })
