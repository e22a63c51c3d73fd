import { createFileDiff } from '../../shared/changes/file-diff.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { DiffLayoutSwitch } from '../changes/diff-layout.tsx'
import { FileDiffs } from '../changes/file-diffs.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import type { EditorSession } from './session.ts'
import { useSessionState } from './use-session.ts'

export function TextDiff({ file, before, after }: { file: string; before?: string; after: string }) {
  const toDiffSide = (text: string) => ({ bytes: new TextEncoder().encode(text) })
  return (
    <FileDiffs
      files={[createFileDiff(file, before === undefined ? undefined : toDiffSide(before), toDiffSide(after))]}
    />
  )
}

interface ConflictProps {
  session: EditorSession
  onOverwrite(): unknown
}

function ConflictActions({ session, onOverwrite, onActionSelected }: ConflictProps & { onActionSelected?(): void }) {
  const t = useT()
  const createPressHandler = (action: () => unknown) => () => {
    onActionSelected?.()
    return action()
  }
  return (
    <>
      <Button onPress={createPressHandler(onOverwrite)}>{t('editor.conflict.keepMine')}</Button>
      <Button onPress={createPressHandler(() => session.discardEdits(createMessage('editor.conflict.usedTheirs')))}>
        {t('editor.conflict.useTheirs')}
      </Button>
    </>
  )
}

function ConflictDiffDialog({ session, onOverwrite, onClose }: ConflictProps & { onClose(): void }) {
  const t = useT()
  const openedFile = useSessionState(session, (state) => state.openedFile)
  const text = useSessionState(session, (state) => state.text)
  const footer = (
    <>
      <DiffLayoutSwitch />
      <span className="grow small muted">{t('editor.conflict.bothKept')}</span>
      <ConflictActions session={session} onOverwrite={onOverwrite} onActionSelected={onClose} />
    </>
  )
  return (
    <Dialog title={t('editor.conflict.title')} size="wide" footer={footer}>
      <p>{t('editor.conflict.sides')}</p>
      {openedFile && (
        <TextDiff
          file={openedFile.fileName}
          before={'text' in openedFile.contents ? openedFile.contents.text : undefined}
          after={text}
        />
      )}
    </Dialog>
  )
}

export function ConflictBanner({ session, onOverwrite }: ConflictProps) {
  const t = useT()
  const isDeleted = useSessionState(session, (state) => state.openedFile?.contents.kind === 'missing')
  const handleCompare = () =>
    void showDialog((close) => <ConflictDiffDialog session={session} onOverwrite={onOverwrite} onClose={close} />)
  return (
    <Banner tone="warning">
      <p>
        <strong>{t(isDeleted ? 'editor.conflict.deleted' : 'editor.conflict.changed')}</strong>{' '}
        {t('editor.conflict.bothKept')}
      </p>
      <div className="row editor-choices">
        <Button onPress={handleCompare}>{t('editor.conflict.compare')}</Button>
        <ConflictActions session={session} onOverwrite={onOverwrite} />
      </div>
    </Banner>
  )
}
