import { isolateHistory } from '@codemirror/commands'
import { keymap, type EditorView } from '@codemirror/view'
import { Bold, Code, Heading, Italic, List, ListChecks, ListOrdered } from 'lucide-react'
import { Toolbar } from 'react-aria-components'
import { toggleFormat, type TextFormat } from '../../shared/editor/formatting.ts'
import { IconButton } from '../components/button.tsx'
import { useT } from '../translate.ts'

const FORMAT_ICONS = [
  ['heading', Heading],
  ['bold', Bold],
  ['italic', Italic],
  ['bullets', List],
  ['numbers', ListOrdered],
  ['checklist', ListChecks],
  ['code', Code],
] as const

function applyFormat(view: EditorView, format: TextFormat): boolean {
  const { state } = view
  if (state.readOnly) return false
  const { from, to, empty: isCursor } = state.selection.main
  const edits = toggleFormat(state.doc.toString(), { from, to }, format)
  const changes = state.changes(edits)
  // A cursor lands after a line's marker, and between a pair of markers.
  const closingLength = isCursor ? (edits[1]?.insert.length ?? 0) : 0
  const anchor = changes.mapPos(from, 1) - closingLength
  const selection = { anchor, head: isCursor ? anchor : changes.mapPos(to, -1) }
  view.dispatch({ changes, selection, userEvent: 'input.format', annotations: isolateHistory.of('full') })
  view.focus()
  return true
}

export const formatKeymap = keymap.of([
  { key: 'Mod-b', run: (view) => applyFormat(view, 'bold') },
  { key: 'Mod-i', run: (view) => applyFormat(view, 'italic') },
])

export function FormatToolbar({ getView }: { getView(): EditorView | undefined }) {
  const t = useT()
  function handlePress(format: TextFormat) {
    const view = getView()
    if (view) applyFormat(view, format)
  }
  return (
    <Toolbar className="format-toolbar" aria-label={t('editor.format')}>
      {FORMAT_ICONS.map(([format, icon]) => (
        <IconButton key={format} icon={icon} label={t(`editor.format.${format}`)} onPress={() => handlePress(format)} />
      ))}
    </Toolbar>
  )
}
