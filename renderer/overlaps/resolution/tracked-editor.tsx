import { history, historyKeymap, standardKeymap } from '@codemirror/commands'
import { Decoration, EditorView, keymap, WidgetType } from '@codemirror/view'
import { useEffect, useEffectEvent, useRef } from 'react'
import { computeTrackedChanges } from '../../../shared/overlaps/tracked-changes.ts'

class DeletedTextWidget extends WidgetType {
  readonly text: string

  constructor(text: string) {
    super()
    this.text = text
  }

  override eq(other: DeletedTextWidget): boolean {
    return other.text === this.text
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('del'), { textContent: this.text })
  }
}

const insertionMark = Decoration.mark({ tagName: 'ins' })

const createTrackChangesExtension = (before: string) =>
  EditorView.decorations.compute(['doc'], ({ doc }) =>
    Decoration.set(
      computeTrackedChanges(before.replace(/\r\n?/g, '\n'), doc.toString()).flatMap(({ from, to, removed }) => [
        ...(removed ? [Decoration.widget({ widget: new DeletedTextWidget(removed), side: -1 }).range(from)] : []),
        ...(from < to ? [insertionMark.range(from, to)] : []),
      ]),
      true,
    ),
  )

interface TrackedEditorProps {
  label: string
  before: string
  value: string
  onChange(value: string): void
}

/** A text editor that marks deletions from `before` and insertions while the user types. */
export function TrackedEditor({ label, before, value, onChange }: TrackedEditorProps) {
  const containerRef = useRef<HTMLDivElement>(null)
  const editorViewRef = useRef<EditorView>(undefined)
  const emitChange = useEffectEvent(onChange)
  const getCurrentValue = useEffectEvent(() => value)

  useEffect(() => {
    const view = new EditorView({
      parent: containerRef.current as HTMLElement,
      doc: getCurrentValue(),
      extensions: [
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        createTrackChangesExtension(before),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && emitChange(state.doc.toString())),
      ],
    })
    editorViewRef.current = view
    return () => view.destroy()
  }, [before, label])

  useEffect(() => {
    const view = editorViewRef.current
    if (view && !view.state.toText(value).eq(view.state.doc)) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value } })
    }
  }, [value])

  return <div className="tracked-editor" ref={containerRef} />
}
