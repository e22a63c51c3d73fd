import type { ChangePreview } from '../../shared/changes/change.ts'
import { validateFilePath, normalizeFilePath } from '../../shared/editor/names.ts'
import type { MessageId } from '../../shared/messages/message.ts'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { showDialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'
import { ChangeForm } from '../changes/change-form.tsx'

interface FileNameDialogOptions {
  title: MessageId
  confirmLabel: MessageId
  initialPath: string
  previewChange(file: string): Promise<ChangePreview>
}

function FileNameDialog({
  title,
  confirmLabel,
  initialPath,
  previewChange,
  onClose,
}: FileNameDialogOptions & { onClose(file: string): void }) {
  const t = useT()
  const [input, setInput] = useDialogDraft([title, useNavigation.getState().skillId, initialPath], initialPath)
  const file = normalizeFilePath(input)
  const validationError = validateFilePath(file)
  const isIncomplete = /[./]$|^$/.test(file)
  return (
    <ChangeForm
      title={t(title)}
      confirmLabel={t(confirmLabel)}
      canSubmit={!validationError && file !== initialPath}
      previewChange={() => previewChange(file)}
      onApplied={() => onClose(file)}
    >
      <TextField
        label={t('editor.file.name')}
        autoFocus
        value={input}
        maxLength={1_000}
        hint={t('editor.file.nameHint')}
        error={validationError && !isIncomplete ? t(validationError) : undefined}
        onChange={setInput}
      />
    </ChangeForm>
  )
}

/** Resolves with the file's path after the change is applied. */
export const showFileNameDialog = (options: FileNameDialogOptions) =>
  showDialog<string>((close) => <FileNameDialog {...options} onClose={close} />)
