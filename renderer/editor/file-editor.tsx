import { CircleAlert, FileWarning } from 'lucide-react'
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react'
import { create } from 'zustand'
import { findFormFieldSpan } from '../../shared/editor/form.ts'
import { computeMinimalEdit } from '../../shared/editor/line-endings.ts'
import type { OpenedFile } from '../../shared/ipc/editor.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import type { Span } from '../../shared/skill/text-edit.ts'
import { Button } from '../components/button.tsx'
import { SegmentedControl } from '../components/fields.tsx'
import { EmptyState, LoadingIndicator } from '../components/layout.tsx'
import { createLazyComponent, preloadComponents } from '../components/lazy-component.tsx'
import { Banner } from '../components/status.tsx'
import { showToast } from '../components/toast.tsx'
import { navigateTo, useNavigation } from '../navigation.ts'
import { RestructuringMenu } from '../restructuring/actions.tsx'
import { useT } from '../translate.ts'
import { CodeEditor } from './code-editor.tsx'
import { isMarkdownFile, getFileSyntax } from './editor-extensions.ts'
import { ConflictBanner } from './conflict.tsx'
import { FindingsPanel, toEditorDiagnostics } from './findings.tsx'
import { FormView, validateChangedName, type FormCursor } from './form-view.tsx'
import { NonTextFileView } from './non-text-view.tsx'
import { hasUnsavedEdits, hasDiskConflict, type EditorSession } from './session.ts'
import { useEditorSession, useSessionState } from './use-session.ts'
import './editor.css'

type ViewMode = 'form' | 'raw' | 'preview'

const Preview = createLazyComponent(async () => (await import('./preview.tsx')).Preview)

/** The preference for the raw view persists across skills. */
const usePrefersRaw = create(() => false)

const isSvgFile = (file: string) => /\.svg$/i.test(file)

function getViewModes(file: string): [ViewMode, ...ViewMode[]] {
  if (file === SKILL_FILE_NAME) return ['form', 'raw', 'preview']
  if (isSvgFile(file)) return ['preview', 'raw']
  return isMarkdownFile(file) ? ['raw', 'preview'] : ['raw']
}

interface ViewProps {
  session: EditorSession
  openedFile: OpenedFile
}

function RawView({ session, openedFile, cursor }: ViewProps & { cursor?: Span }) {
  const t = useT()
  const text = useSessionState(session, (state) => state.text)
  const checkResult = useSessionState(session, (state) => state.checkResult)
  const diagnostics = useMemo(() => toEditorDiagnostics(session, checkResult.findings, t), [session, checkResult, t])
  return (
    <CodeEditor
      id={`${session.skill.id} file ${session.file}`}
      label={openedFile.fileName}
      syntax={getFileSyntax(session.file)}
      isReadOnly={session.skill.readOnly}
      value={text}
      onChange={(value) => session.editText(value)}
      diagnostics={diagnostics}
      cursor={cursor}
    />
  )
}

function PreviewView({ session, openedFile }: ViewProps) {
  const text = useSessionState(session, (state) => state.text)
  if (!isSvgFile(session.file)) return <Preview text={text} directoryName={openedFile.directoryName} />
  // An SVG in an `<img>` element cannot run scripts or load external resources.
  return (
    <figure className="pane editor-image">
      <img src={`data:image/svg+xml,${encodeURIComponent(text.replace(/\p{Cs}/gu, ''))}`} alt={openedFile.fileName} />
    </figure>
  )
}

function FormViewOrFallback({
  session,
  cursor,
  onShowRaw,
}: {
  session: EditorSession
  cursor?: FormCursor
  onShowRaw(): void
}) {
  const t = useT()
  const form = useSessionState(session, (state) => state.form)
  if (form) return <FormView session={session} form={form} cursor={cursor} />
  const showRawButton = <Button onPress={onShowRaw}>{t('editor.broken.showRaw')}</Button>
  return (
    <div className="editor-broken">
      <EmptyState icon={FileWarning} title={t('editor.broken.title')} actions={showRawButton}>
        {t('editor.broken.hint')}
      </EmptyState>
    </div>
  )
}

function useSaveShortcut(onSave: () => unknown): void {
  const handleKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.isComposing) return
    // On a non-Latin keyboard layout, match the physical key (`event.code`).
    if (/^[a-z]$/i.test(event.key) ? event.key.toLowerCase() !== 's' : event.code !== 'KeyS') return
    event.preventDefault()
    if (!document.querySelector('[role=dialog]')) void onSave()
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleKeyDown(event)
    window.addEventListener('keydown', listener)
    return () => window.removeEventListener('keydown', listener)
  }, [])
}

/** Maps `span` from offsets in the saved file, which findings use, to offsets in the draft. */
function mapSpanToDraft(session: EditorSession, span: Span): Span {
  const { base, text } = session.store.getState()
  const offsetDelta = span.from >= computeMinimalEdit(base, text).to ? text.length - base.length : 0
  return { from: span.from + offsetDelta, to: span.to + offsetDelta }
}

function TextEditor({ session, openedFile, toolbarStart }: ViewProps & { toolbarStart?: ReactNode }) {
  useEffect(() => preloadComponents([Preview]), [])
  const t = useT()
  const { skill, file } = session
  const hasForm = file === SKILL_FILE_NAME
  const viewModes = getViewModes(file)
  const [viewMode, setViewMode] = useState<ViewMode>(hasForm && usePrefersRaw.getState() ? 'raw' : viewModes[0])
  const [cursor, setCursor] = useState<{ raw?: Span; form?: FormCursor }>({})
  const hasEdit = useSessionState(session, hasUnsavedEdits)
  const hasConflict = useSessionState(session, hasDiskConflict)
  const draftError = useSessionState(session, (state) => state.draftError)

  function handleViewModeChange(nextMode: ViewMode) {
    if (hasForm && nextMode !== 'preview') usePrefersRaw.setState(nextMode === 'raw', true)
    setCursor({})
    setViewMode(nextMode)
  }

  function revealSpan(span: Span) {
    const { form } = session.store.getState()
    const formCursor = viewMode !== 'raw' && form ? findFormFieldSpan(form, span) : undefined
    setViewMode(formCursor ? 'form' : 'raw')
    setCursor(formCursor ? { form: formCursor } : { raw: { ...span } })
  }

  /** Calls `writeFile` unless the form contains a name that is invalid as a directory name. */
  function writeIfNameValid(writeFile: () => Promise<void>) {
    const { form } = session.store.getState()
    const nameError = viewMode !== 'raw' && form && validateChangedName(form, skill.name)
    if (!nameError) return writeFile()
    setViewMode('form')
    setCursor({ form: { field: 'name', from: 0, to: 0 } })
    return showToast(nameError, { isError: true })
  }
  const handleSave = () => writeIfNameValid(() => session.saveFile())
  const handleOverwrite = () => writeIfNameValid(() => session.overwriteFile())
  useSaveShortcut(handleSave)

  const handleRevealRequest = useEffectEvent(() => {
    const { reveal, tab } = useNavigation.getState()
    if (!reveal) return
    if (reveal.file !== openedFile.fileName) return tab === 'edit' ? navigateTo({ tab: 'files', reveal }) : undefined
    navigateTo({})
    revealSpan(mapSpanToDraft(session, reveal))
  })
  useEffect(() => {
    queueMicrotask(() => handleRevealRequest())
    return useNavigation.subscribe(() => handleRevealRequest())
  }, [])

  return (
    <>
      <div className="editor-toolbar row">
        {toolbarStart}
        {viewModes.length > 1 && (
          <SegmentedControl
            label={t('editor.view')}
            options={viewModes.map((value) => ({ value, label: t(`editor.view.${value}`) }))}
            value={viewMode}
            onChange={handleViewModeChange}
          />
        )}
        {!toolbarStart && (
          <span className="grow small muted truncate editor-state" role="status">
            {!skill.readOnly && t(hasEdit ? 'editor.unsaved' : 'editor.allSaved')}
          </span>
        )}
        {!toolbarStart && !hasEdit && !skill.readOnly && <RestructuringMenu skillId={skill.id} />}
        {hasEdit && !hasConflict && (
          <Button variant="quiet" onPress={() => session.discardEdits(createMessage('editor.discarded'))}>
            {t('editor.discard')}
          </Button>
        )}
        {!skill.readOnly && (
          <Button variant="primary" isDisabled={!hasEdit || hasConflict} onPress={handleSave}>
            {t('editor.reviewAndSave')}
          </Button>
        )}
      </div>
      <div className="editor-banners">
        {skill.readOnly && <Banner tone="info">{t(skill.isAccountCopy ? 'chat.readOnly' : 'editor.readOnly')}</Banner>}
        {draftError && <Banner tone="error">{t(draftError)}</Banner>}
        {hasConflict && <ConflictBanner session={session} onOverwrite={handleOverwrite} />}
      </div>
      {viewMode === 'form' && (
        <FormViewOrFallback session={session} cursor={cursor.form} onShowRaw={() => setViewMode('raw')} />
      )}
      {viewMode === 'raw' && <RawView session={session} openedFile={openedFile} cursor={cursor.raw} />}
      {viewMode === 'preview' && <PreviewView session={session} openedFile={openedFile} />}
      <FindingsPanel session={session} onReveal={revealSpan} />
    </>
  )
}

/**
 * The editor for any file of a skill. `toolbarStart` is the first element of the toolbar and should have the `grow`
 * class.
 */
export function FileEditor({
  skill,
  file,
  toolbarStart,
}: {
  skill: SkillSummary
  file: string
  toolbarStart?: ReactNode
}) {
  const t = useT()
  const session = useEditorSession(skill, file)
  const openedFile = useSessionState(session, (state) => state.openedFile)
  const error = useSessionState(session, (state) => state.error)
  const hasEdit = useSessionState(session, hasUnsavedEdits)
  if (openedFile && (openedFile.contents.kind === 'text' || hasEdit)) {
    return <TextEditor session={session} openedFile={openedFile} toolbarStart={toolbarStart} />
  }
  const retryButton = <Button onPress={() => session.loadFile()}>{t('common.tryAgain')}</Button>
  return (
    <>
      {toolbarStart && <div className="editor-toolbar row">{toolbarStart}</div>}
      {openedFile && <NonTextFileView session={session} openedFile={openedFile} />}
      {!openedFile && !error && <LoadingIndicator />}
      {!openedFile && error && (
        <EmptyState icon={CircleAlert} title={t('common.couldNotLoad')} actions={retryButton}>
          {t(error)}
        </EmptyState>
      )}
    </>
  )
}
