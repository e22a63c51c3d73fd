import { FileArchive, FolderOpen } from 'lucide-react'
import type { RegistrySearchResult } from '../../shared/ipc/install.ts'
import type { Message } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { SegmentedControl, TextField } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { DirectorySearch } from './directory-search.tsx'
import type { SourceInput } from './entry.tsx'

export interface SourceForm {
  readonly sourceType: 'own' | 'directory'
  readonly text: string
  readonly query: string
  readonly hits?: readonly RegistrySearchResult[]
}

export interface SourceProps {
  form: SourceForm
  isOpening?: boolean
  onChange(patch: Partial<SourceForm>): void
  onOpen(from: SourceInput): unknown
}

function ManualSourceInput({ form: { text }, isOpening, onChange, onOpen }: SourceProps) {
  const t = useT()
  return (
    <>
      <div className="install-drop stack">
        <p>{t('add.files.hint')}</p>
        <div className="row wrap">
          <Button icon={FileArchive} isDisabled={isOpening} onPress={() => onOpen({ kind: 'files' })}>
            {t('add.files.pick')}
          </Button>
          <Button icon={FolderOpen} isDisabled={isOpening} onPress={() => onOpen({ kind: 'folder' })}>
            {t('add.files.pickFolder')}
          </Button>
        </div>
      </div>
      <div className="install-paste">
        <TextField
          label={t('add.paste.label')}
          hint={t('add.paste.hint')}
          placeholder="https://github.com/owner/repository"
          rows={3}
          autoFocus
          spellCheck="false"
          value={text}
          onChange={(value) => onChange({ text: value })}
          onKeyDown={(event) => {
            // Enter submits single-line input only. In pasted skill text it inserts a newline.
            const isSingleLine = text.trim() !== '' && !text.trim().includes('\n') && !text.startsWith('---')
            const shouldSubmit =
              event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && isSingleLine
            if (!shouldSubmit) return event.continuePropagation()
            event.preventDefault()
            onOpen({ kind: 'text', text })
          }}
        />
      </div>
    </>
  )
}

export function SourcePicker({
  failure,
  onCancelOpen,
  ...props
}: SourceProps & { failure?: Message; onCancelOpen(): unknown }) {
  const t = useT()
  const { form, isOpening, onChange } = props
  const sourceTypeOptions = (['own', 'directory'] as const).map((value) => ({ value, label: t(`add.way.${value}`) }))
  const footer = (
    <>
      <span className="grow small muted" role="status">
        {t(isOpening ? 'add.opening' : 'add.nothingYet')}
      </span>
      {isOpening ? (
        <Button onPress={onCancelOpen}>{t('add.stop')}</Button>
      ) : (
        <Button slot="close">{t('common.cancel')}</Button>
      )}
      {form.sourceType === 'own' && (
        <Button
          variant="primary"
          isDisabled={form.text.trim() === ''}
          isPending={isOpening}
          onPress={() => props.onOpen({ kind: 'text', text: form.text })}
        >
          {t('add.continue')}
        </Button>
      )}
    </>
  )
  return (
    <Dialog title={t('add.title')} size="medium" footer={footer}>
      <div className="row">
        <SegmentedControl
          label={t('add.way')}
          options={sourceTypeOptions}
          value={form.sourceType}
          onChange={(sourceType) => onChange({ sourceType })}
        />
      </div>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      {form.sourceType === 'own' ? <ManualSourceInput {...props} /> : <DirectorySearch {...props} />}
    </Dialog>
  )
}
