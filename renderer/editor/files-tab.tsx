import {
  ArrowLeft,
  File,
  FileCode,
  FileImage,
  FilePlus,
  FileText,
  FolderOpen,
  Pencil,
  Trash2,
  Upload,
} from 'lucide-react'
import { useEffect, useState } from 'react'
import { GridList, GridListItem, ListLayout, Virtualizer } from 'react-aria-components'
import { formatSize } from '../../shared/changes/file-diff.ts'
import type { FileEntry } from '../../shared/ipc/editor.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { applyChange } from '../changes/apply-change.ts'
import { Button, IconButton } from '../components/button.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { ActionMenu, type MenuAction } from '../components/menu.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { navigateTo, useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { DraftBadge } from './draft-badges.tsx'
import { showFileNameDialog } from './file-dialog.tsx'
import { FileEditor } from './file-editor.tsx'

const ROW_HEIGHT_PX = 36

const ICONS = [
  { extensionPattern: /\.(md|markdown|txt|rst|pdf|docx?)$/i, icon: <FileText aria-hidden className="muted" /> },
  { extensionPattern: /\.(png|jpe?g|gif|webp|avif|bmp|ico|svg)$/i, icon: <FileImage aria-hidden className="muted" /> },
  {
    extensionPattern: /\.(py|[cm]?js|ts|sh|ps1|json|ya?ml|toml|html|css|xml)$/i,
    icon: <FileCode aria-hidden className="muted" />,
  },
]

function FilePath({ file }: { file: string }) {
  const basenameStart = file.lastIndexOf('/') + 1
  return (
    <span className="grow truncate" title={file}>
      <span className="muted">{file.slice(0, basenameStart)}</span>
      {file.slice(basenameStart)}
    </span>
  )
}

function FileRow({ skill, entry: { file, size, isSkillFile } }: { skill: SkillSummary; entry: FileEntry }) {
  const t = useT()
  const fileRef = { skillId: skill.id, file: isSkillFile ? SKILL_FILE_NAME : file }
  const renameFile = () =>
    showFileNameDialog({
      title: 'editor.file.renameTitle',
      confirmLabel: 'editor.rename.confirm',
      initialPath: file,
      previewChange: (to) => invokeRequest('previewFileRename', { ...fileRef, to }),
    })
  const editActions: MenuAction[] = [
    { label: t('editor.rename'), icon: Pencil, run: renameFile },
    {
      label: t('editor.file.delete'),
      icon: Trash2,
      run: async () => applyChange(await invokeRequest('previewFileDelete', fileRef)),
    },
  ]
  const actions = [
    { label: t('editor.reveal'), icon: FolderOpen, run: () => invokeRequest('revealFile', fileRef) },
    ...(skill.readOnly || isSkillFile || size === undefined ? [] : editActions),
  ]
  return (
    <>
      {ICONS.find(({ extensionPattern }) => extensionPattern.test(file))?.icon ?? (
        <File aria-hidden className="muted" />
      )}
      <FilePath file={file} />
      <DraftBadge {...fileRef} />
      <span className="small muted">{size === undefined ? t('editor.file.deleted') : formatSize(size)}</span>
      <ActionMenu label={t('editor.file.actions', { file })} actions={actions} />
    </>
  )
}

interface FileListProps {
  skill: SkillSummary
  files: readonly FileEntry[]
  isComplete: boolean
  onOpen(file: string): void
}

function FileList({ skill, files, isComplete, onOpen }: FileListProps) {
  const t = useT()
  const skillId = skill.id

  async function createFile() {
    const file = await showFileNameDialog({
      title: 'editor.file.new',
      confirmLabel: 'editor.new.confirm',
      initialPath: 'references/',
      previewChange: (file) => invokeRequest('previewNewFile', { skillId, file }),
    })
    if (file) onOpen(file)
  }

  async function importFiles() {
    const preview = await invokeRequest('previewFileImport', { skillId })
    if (preview) await applyChange(preview)
  }

  const hintId = isComplete ? files.length <= 1 && !skill.readOnly && 'editor.files.hint' : 'editor.files.incomplete'
  return (
    <>
      <div className="editor-toolbar row">
        <span className="grow muted">{t('editor.files.count', { count: files.length })}</span>
        {!skill.readOnly && (
          <>
            <Button icon={FilePlus} onPress={() => void createFile()}>
              {t('editor.file.new')}
            </Button>
            <Button icon={Upload} onPress={importFiles}>
              {t('editor.file.pick')}
            </Button>
          </>
        )}
      </div>
      {hintId && <p className="files-note muted">{t(hintId)}</p>}
      <Virtualizer layout={ListLayout} layoutOptions={{ rowSize: ROW_HEIGHT_PX, padding: 12 }}>
        <GridList
          className="file-list"
          aria-label={t('tab.files')}
          items={files}
          onAction={(key) => onOpen(String(key))}
        >
          {(entry) => (
            <GridListItem id={entry.file} textValue={entry.file} className="file-row row">
              <FileRow skill={skill} entry={entry} />
            </GridListItem>
          )}
        </GridList>
      </Virtualizer>
    </>
  )
}

export function FilesTab({ skill }: { skill: SkillSummary }) {
  const t = useT()
  const filesQuery = useIpcQuery('listFiles', { skillId: skill.id }, { refreshOn: ['libraryChanged', 'draftsChanged'] })
  const reveal = useNavigation((navigation) => navigation.reveal)
  const [selectedFile, setSelectedFile] = useState<string>()
  const skillFile = filesQuery.data?.files.find((entry) => entry.isSkillFile)?.file

  if (reveal && filesQuery.data && reveal.file !== skillFile && reveal.file !== selectedFile)
    setSelectedFile(reveal.file)
  useEffect(() => {
    if (reveal && reveal.file === skillFile) navigateTo({ tab: 'edit', reveal })
  }, [reveal, skillFile])

  function selectFile(file?: string) {
    const isSkillFile = file !== undefined && file === skillFile
    navigateTo(isSkillFile ? { tab: 'edit' } : {})
    if (!isSkillFile) setSelectedFile(file)
  }

  if (selectedFile === undefined) {
    return (
      <QueryResultView query={filesQuery}>
        {(data) => <FileList skill={skill} {...data} onOpen={selectFile} />}
      </QueryResultView>
    )
  }
  const toolbarStart = (
    <>
      <IconButton icon={ArrowLeft} label={t('editor.files.back')} onPress={() => selectFile()} />
      <FilePath file={selectedFile} />
    </>
  )
  return <FileEditor key={selectedFile} skill={skill} file={selectedFile} toolbarStart={toolbarStart} />
}
