import { useState } from 'react'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { showDialog } from '../components/dialog.tsx'
import { Select, TextField } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary, useSkillLabel } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { RestructuringDialog } from './restructuring-dialog.tsx'

interface MergeDialogProps {
  skillId: SkillId
  otherSkillId?: SkillId
  onApplied(): void
}

function MergeDialog({ skillId, otherSkillId, onApplied }: MergeDialogProps) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const [pair, setPair] = useState({ retainedId: skillId, absorbedId: otherSkillId ?? skillId })
  const [editedDescription, setEditedDescription] = useState<string>()
  const { retainedId, absorbedId } = pair
  const { data: mergedDescription, error } = useIpcQuery('getMergedDescription', pair)
  const description = editedDescription ?? mergedDescription ?? ''
  const [retained, absorbed] = [useSkillLabel(retainedId), useSkillLabel(absorbedId)]
  const isChosen = retainedId !== absorbedId
  const options = [...skills.values()]
    .filter(({ id, readOnly, hasFile }) => id === retainedId || id === absorbedId || (hasFile && !readOnly))
    .map((skill) => ({ value: skill.id, label: formatSkillLabel(skill) }))
    .sort((a, b) => a.label.localeCompare(b.label))

  function handleOtherChange(id: SkillId) {
    setPair({ retainedId: skillId, absorbedId: id })
    setEditedDescription(undefined)
  }

  return (
    <RestructuringDialog
      title={t('merge.title')}
      skillIds={[retainedId, absorbedId]}
      isDisabled={!isChosen || mergedDescription === undefined}
      requestSuggestion={async () => setEditedDescription(await invokeRequest('suggestMergedDescription', pair))}
      previewChange={() => invokeRequest('previewMerge', { ...pair, description })}
      onApplied={onApplied}
    >
      <Select
        label={t('merge.other', { name: useSkillLabel(skillId) })}
        options={options.map((option) => (option.value === skillId ? { ...option, label: t('merge.choose') } : option))}
        value={retainedId === skillId ? absorbedId : retainedId}
        onChange={handleOtherChange}
      />
      {error && <Banner tone="warning">{t(error)}</Banner>}
      {isChosen && (
        <>
          <Select
            label={t('merge.retained')}
            options={options.filter(({ value }) => value === retainedId || value === absorbedId)}
            value={retainedId}
            onChange={(id) => id !== retainedId && setPair({ retainedId: id, absorbedId: retainedId })}
          />
          <p className="muted">{t('merge.hint', { retained, absorbed })}</p>
          <TextField
            label={t('restructuring.description', { name: retained })}
            rows={3}
            value={description}
            onChange={setEditedDescription}
          />
        </>
      )}
    </RestructuringDialog>
  )
}

export async function showMergeDialog(skillId: SkillId, otherSkillId?: SkillId): Promise<void> {
  await showDialog((close) => <MergeDialog skillId={skillId} otherSkillId={otherSkillId} onApplied={() => close()} />)
}
