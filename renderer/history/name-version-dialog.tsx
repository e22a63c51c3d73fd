import { useState } from 'react'
import { incrementVersionNumber } from '../../shared/changes/changelog.ts'
import type { Version } from '../../shared/changes/version.ts'
import { MAX_NAME_CHARACTERS, MAX_NOTE_CHARACTERS, type SkillHistory } from '../../shared/changes/version.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Checkbox, TextField } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import type { VersionProps } from './version-props.ts'

function NameVersionDialog({ skill, history, version, onClose }: VersionProps & { onClose(): void }) {
  const t = useT()
  const [name, setName] = useState(version.label?.name ?? '')
  const [note, setNote] = useState(version.label?.note ?? '')
  const [shouldBumpVersion, setShouldBumpVersion] = useState(false)
  const [versionNumber, setVersionNumber] = useState(incrementVersionNumber(history.versionNumber))
  const [shouldUpdateChangelog, setShouldUpdateChangelog] = useState(false)
  const canSave = name.trim() !== '' && (!shouldBumpVersion || versionNumber.trim() !== '')

  async function saveLabel(label?: Version['label']) {
    await invokeRequest('labelVersion', { key: history.key, versionId: version.id, label })
    onClose()
  }
  async function handleSave() {
    const label = { name: name.trim(), note: note.trim() }
    if (!shouldBumpVersion && !shouldUpdateChangelog) return saveLabel(label)
    const preview = await invokeRequest('previewRelease', {
      skillId: skill.id,
      label,
      number: shouldBumpVersion ? versionNumber.trim() : undefined,
      logs: shouldUpdateChangelog,
    })
    if (await reviewChange(preview)) onClose()
  }

  const footer = (
    <>
      {version.label && (
        <Button variant="quiet" onPress={() => saveLabel()}>
          {t('naming.remove')}
        </Button>
      )}
      <span className="grow" />
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={!canSave} onPress={handleSave}>
        {t(shouldBumpVersion || shouldUpdateChangelog ? 'naming.preview' : 'naming.save')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('history.name')} footer={footer}>
      <p className="muted">{t('naming.intro')}</p>
      <TextField
        label={t('naming.name')}
        placeholder={t('naming.example')}
        value={name}
        onChange={setName}
        maxLength={MAX_NAME_CHARACTERS}
        autoFocus
        onKeyDown={(event) =>
          event.key === 'Enter' && canSave && !event.nativeEvent.isComposing
            ? void handleSave()
            : event.continuePropagation()
        }
      />
      <TextField label={t('naming.note')} rows={3} value={note} onChange={setNote} maxLength={MAX_NOTE_CHARACTERS} />
      {version.id === history.currentId && skill.hasFile && (
        <>
          <Checkbox isSelected={shouldBumpVersion} onChange={setShouldBumpVersion}>
            {history.versionNumber ? t('naming.raise', { number: history.versionNumber }) : t('naming.addNumber')}
          </Checkbox>
          {shouldBumpVersion && (
            <TextField
              label={t('naming.number')}
              value={versionNumber}
              onChange={setVersionNumber}
              maxLength={MAX_NAME_CHARACTERS}
            />
          )}
          <Checkbox isSelected={shouldUpdateChangelog} onChange={setShouldUpdateChangelog}>
            {t('naming.log')}
          </Checkbox>
        </>
      )}
    </Dialog>
  )
}

export function showNameVersionDialog(skill: SkillSummary, history: SkillHistory, version: Version): Promise<void> {
  return showDialog((close) => <NameVersionDialog skill={skill} history={history} version={version} onClose={close} />)
}
