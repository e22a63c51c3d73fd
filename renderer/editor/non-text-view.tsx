import { FileQuestion, FolderOpen } from 'lucide-react'
import { formatSize } from '../../shared/changes/file-diff.ts'
import type { OpenedFile } from '../../shared/ipc/editor.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { navigateTo } from '../navigation.ts'
import { useT } from '../translate.ts'
import { CodeEditor } from './code-editor.tsx'
import type { EditorSession } from './session.ts'

/** The view for a file that cannot be edited as text: a read-only preview if possible, otherwise the file name. */
export function NonTextFileView({
  session,
  openedFile: { contents, fileName },
}: {
  session: EditorSession
  openedFile: OpenedFile
}) {
  const t = useT()
  const { skill, file } = session
  const actionButton =
    file === SKILL_FILE_NAME && !skill.readOnly ? (
      <Button onPress={() => navigateTo({ tab: 'overview' })}>{t('editor.fixInOverview')}</Button>
    ) : (
      <Button icon={FolderOpen} onPress={() => invokeRequest('revealFile', { skillId: skill.id, file })}>
        {t('editor.reveal')}
      </Button>
    )

  if (contents.kind === 'text') return null
  if (contents.kind === 'image') {
    return (
      <figure className="pane editor-image">
        <img src={contents.url} alt={fileName} />
        <figcaption className="small muted">{formatSize(contents.size)}</figcaption>
      </figure>
    )
  }
  if (contents.kind === 'other-encoding') {
    return (
      <>
        <div className="editor-banners">
          <Banner tone="warning" actions={actionButton}>
            {t('editor.contents.other-encoding')}
          </Banner>
        </div>
        <CodeEditor id={`${skill.id} shown ${file}`} label={fileName} syntax="plain" isReadOnly value={contents.text} />
      </>
    )
  }
  const size = 'size' in contents ? formatSize(contents.size) : ''
  const target = 'target' in contents ? contents.target : ''
  return (
    <EmptyState icon={FileQuestion} title={fileName} actions={actionButton}>
      {t(`editor.contents.${contents.kind}`, { size, target })}
    </EmptyState>
  )
}
