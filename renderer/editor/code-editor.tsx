import { isolateHistory } from '@codemirror/commands'
import { setDiagnostics, type Diagnostic } from '@codemirror/lint'
import { Annotation, EditorState, StateEffect } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import {
  applyNormalizedEdits,
  computeMinimalEdit,
  toNormalizedOffset,
  normalizeLineEndings,
} from '../../shared/editor/line-endings.ts'
import type { Span, TextEdit } from '../../shared/skill/text-edit.ts'
import { useT } from '../translate.ts'
import { createEditorExtensions, MAX_HIGHLIGHTED_CHARACTERS, type CodeEditorOptions } from './editor-extensions.ts'
import { FormatToolbar } from './format-toolbar.tsx'
import './code-editor.css'

const MAX_CACHED_EDITOR_STATES = 24

/** An LRU cache that preserves the undo history and the cursor when the user navigates to another tab or skill. */
const editorStateCache = new Map<string, EditorState>()
const externalChangeAnnotation = Annotation.define<true>()

function cacheEditorState(id: string, state: EditorState): void {
  editorStateCache.delete(id)
  editorStateCache.set(id, state)
  for (const oldestId of editorStateCache.keys())
    if (editorStateCache.size > MAX_CACHED_EDITOR_STATES) editorStateCache.delete(oldestId)
}

/** Offsets in these props index into `value`, including its line endings and byte-order mark. */
interface CodeEditorProps extends CodeEditorOptions {
  /** Identifies the edited text, as the key of `editorStateCache`. Must not change while mounted. */
  id: string
  value: string
  onChange?(value: string): void
  /** The line ending to insert if the text does not contain one yet. */
  defaultLineEnding?: string
  diagnostics?: readonly Diagnostic[]
  /** The cursor moves to this span whenever the object's identity changes. */
  cursor?: Span
}

const getByteOrderMark = (value: string) => (value.startsWith('\uFEFF') ? '\uFEFF' : '')
const toEditorText = (value: string) => normalizeLineEndings(value.slice(getByteOrderMark(value).length))

function toEditorSpan(value: string, { from, to }: Span): Span {
  const toEditorOffset = (offset: number) =>
    Math.max(0, toNormalizedOffset(value, offset) - getByteOrderMark(value).length)
  return { from: toEditorOffset(from), to: toEditorOffset(to) }
}

/**
 * A CodeMirror wrapper that preserves the exact text: CodeMirror receives it with normalized line endings and no
 * byte-order mark, and edits are mapped back to `value`.
 */
export function CodeEditor({
  id,
  value,
  onChange,
  defaultLineEnding,
  diagnostics,
  cursor,
  ...options
}: CodeEditorProps) {
  const t = useT()
  const { label, syntax, isReadOnly, placeholderText } = options
  const isHighlighted = value.length <= MAX_HIGHLIGHTED_CHARACTERS
  const containerRef = useRef<HTMLDivElement>(null)
  const editorRef = useRef<{ view: EditorView; value: string; externalValue: string }>(undefined)

  const handleUpdate = useEffectEvent(({ docChanged, transactions, changes, state }: ViewUpdate) => {
    const { current } = editorRef
    if (!current || !docChanged || transactions.some((item) => item.annotation(externalChangeAnnotation))) return
    const edits: TextEdit[] = []
    changes.iterChanges((from, to, _from, _to, inserted) => edits.push({ from, to, insert: inserted.toString() }))
    const byteOrderMark = getByteOrderMark(current.value)
    // The undo history does not record mixed line endings, so undoing all edits restores `externalValue` directly.
    const isFullyUndone =
      transactions.some((item) => item.isUserEvent('undo')) &&
      state.doc.toString() === toEditorText(current.externalValue)
    current.value = isFullyUndone
      ? current.externalValue
      : byteOrderMark + applyNormalizedEdits(current.value.slice(byteOrderMark.length), edits, defaultLineEnding)
    onChange?.(current.value)
  })
  const getInitialState = useEffectEvent(
    () => editorStateCache.get(id) ?? EditorState.create({ doc: toEditorText(value) }),
  )

  useLayoutEffect(() => {
    const view = new EditorView({ state: getInitialState(), parent: containerRef.current ?? undefined })
    const initialText = view.state.doc.toString()
    editorRef.current = { view, value: initialText, externalValue: initialText }
    return () => {
      cacheEditorState(id, view.state)
      view.destroy()
    }
  }, [id])

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of((update) => handleUpdate(update))
    const extensions = [
      createEditorExtensions({ label, syntax, isReadOnly, placeholderText }, isHighlighted, t),
      listener,
    ]
    editorRef.current?.view.dispatch({ effects: StateEffect.reconfigure.of(extensions) })
  }, [label, syntax, isReadOnly, placeholderText, isHighlighted, t])

  useLayoutEffect(() => {
    const { current } = editorRef
    if (!current || current.value === value) return
    current.value = current.externalValue = value
    const changes = computeMinimalEdit(current.view.state.doc.toString(), toEditorText(value))
    current.view.dispatch({ changes, annotations: [externalChangeAnnotation.of(true), isolateHistory.of('full')] })
  }, [value])

  useEffect(() => {
    if (!editorRef.current || !diagnostics) return
    const { view, value } = editorRef.current
    // Re-rendering the line would interrupt an IME composition.
    if (view.composing) return
    view.dispatch(
      setDiagnostics(
        view.state,
        diagnostics.map((item) => ({ ...item, ...toEditorSpan(value, item) })),
      ),
    )
  }, [diagnostics])

  useEffect(() => {
    if (!editorRef.current || !cursor) return
    const { view, value } = editorRef.current
    const { from } = toEditorSpan(value, cursor)
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) })
    view.focus()
  }, [cursor])

  // CodeMirror appends its own element, so the toolbar's wrapper is always rendered to keep it first.
  return (
    <div ref={containerRef} className={`code-editor code-editor-${syntax}`}>
      <div>{syntax === 'prose' && !isReadOnly && <FormatToolbar getView={() => editorRef.current?.view} />}</div>
    </div>
  )
}
