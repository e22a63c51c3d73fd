import { useState } from 'react'
import {
  MAX_LABEL_CHARACTERS,
  MAX_SETS_PER_REQUEST,
  splitSetNames,
  normalizeLabelName,
} from '../../shared/enablement/labels.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { showDialog } from '../components/dialog.tsx'
import { Checkbox, TextField } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { ChangeForm } from '../changes/change-form.tsx'
import { useT } from '../translate.ts'
import { useLabels } from '../labels.ts'
import './enablement.css'

interface LabelDialogProps {
  skillIds: SkillId[]
  onClose(): void
}

/** A set that contains only some of the skills stays unchanged unless its checkbox is toggled. */
function SetsDialog({ skillIds, onClose }: LabelDialogProps) {
  const t = useT()
  const { sets } = useLabels()
  const [input, setInput] = useDialogDraft(['sets', skillIds], '')
  const [checkedByName, setCheckedByName] = useState<ReadonlyMap<string, boolean>>(new Map())
  const getNamesByState = (expectedState: boolean) =>
    [...checkedByName].flatMap(([name, isChecked]) => (isChecked === expectedState ? name : []))
  const [namesToAdd, namesToRemove] = [[...getNamesByState(true), ...splitSetNames(input)], getNamesByState(false)]
  const exceedsLimits =
    namesToAdd.length + namesToRemove.length > MAX_SETS_PER_REQUEST ||
    namesToAdd.some((name) => name.length > MAX_LABEL_CHARACTERS)
  return (
    <ChangeForm
      title={t('sharing.view.sets')}
      confirmLabel={t('sharing.save')}
      canSubmit={namesToAdd.length + namesToRemove.length > 0 && !exceedsLimits}
      previewChange={() => invokeRequest('previewSetMembership', { skillIds, add: namesToAdd, remove: namesToRemove })}
      onApplied={onClose}
    >
      <TextField
        autoFocus
        label={t('sets.new')}
        hint={t('sets.newHint')}
        error={
          exceedsLimits ? t('sets.tooMany', { sets: MAX_SETS_PER_REQUEST, limit: MAX_LABEL_CHARACTERS }) : undefined
        }
        value={input}
        onChange={setInput}
      />
      <div className="enablement-choices">
        {sets.map(({ name, skillIds: memberIds }) => {
          const memberCount = new Set(memberIds).intersection(new Set(skillIds)).size
          const isMixed = memberCount > 0 && memberCount < skillIds.length && !checkedByName.has(name)
          return (
            <Checkbox
              key={name}
              isSelected={checkedByName.get(name) ?? memberCount === skillIds.length}
              onChange={(isChecked) => setCheckedByName(new Map(checkedByName).set(name, isChecked))}
            >
              {isMixed ? t('sets.some', { name, some: memberCount, all: skillIds.length }) : name}
            </Checkbox>
          )
        })}
      </div>
    </ChangeForm>
  )
}

function SetNameField({ value, onChange }: { value: string; onChange(name: string): void }) {
  const t = useT()
  const fieldProps = { label: t('sets.name'), placeholder: t('sets.example'), maxLength: MAX_LABEL_CHARACTERS }
  return <TextField autoFocus {...fieldProps} value={value} onChange={onChange} />
}

function RenameSetDialog({ name, onClose }: { name: string; onClose(): void }) {
  const t = useT()
  const [newName, setNewName] = useDialogDraft(['rename-set', name], name)
  return (
    <ChangeForm
      title={t('sets.renameTitle')}
      confirmLabel={t('sharing.save')}
      canSubmit={normalizeLabelName(newName) !== '' && newName !== name}
      previewChange={() => invokeRequest('previewSetEdit', { name, edit: { kind: 'rename', to: newName } })}
      onApplied={onClose}
    >
      <SetNameField value={newName} onChange={setNewName} />
    </ChangeForm>
  )
}

export const showSetsDialog = (skillIds: SkillId[]) =>
  showDialog((close) => <SetsDialog skillIds={skillIds} onClose={close} />)
export const showRenameSetDialog = (name: string) =>
  showDialog((close) => <RenameSetDialog name={name} onClose={close} />)
