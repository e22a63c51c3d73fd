import { syntaxTree } from '@codemirror/language'
import type { Range } from '@codemirror/state'
import { Decoration, ViewPlugin, WidgetType, type EditorView, type ViewUpdate } from '@codemirror/view'

type SyntaxNode = ReturnType<typeof syntaxTree>['topNode']

class SymbolWidget extends WidgetType {
  private readonly symbol: string

  constructor(symbol: string) {
    super()
    this.symbol = symbol
  }

  override eq(other: SymbolWidget): boolean {
    return other.symbol === this.symbol
  }

  override ignoreEvent(): boolean {
    return false
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: 'syntax-muted', textContent: this.symbol })
  }
}

const HIDDEN = Decoration.replace({})
const [BULLET, UNCHECKED, CHECKED] = ['•', '☐', '☑'].map((symbol) =>
  Decoration.replace({ widget: new SymbolWidget(symbol) }),
) as [Decoration, Decoration, Decoration]

/** Markers are displayed on the line of the cursor, so that they can be edited. */
function computeDecorations({ state, viewport, hasFocus }: EditorView) {
  const { doc } = state
  const ranges: Range<Decoration>[] = []
  const cursorLine = hasFocus && !state.readOnly ? doc.lineAt(state.selection.main.head) : undefined
  const hasCursor = ({ from, to }: SyntaxNode) => cursorLine && from <= cursorLine.to && cursorLine.from <= to
  const styleLine = (offset: number, className: string) =>
    ranges.push(Decoration.line({ class: className }).range(doc.lineAt(offset).from))
  // A view plugin may not replace a line break.
  const hideRange = (from: number, to: number) =>
    from < to && to <= doc.lineAt(from).to && ranges.push(HIDDEN.range(from, to))
  const skipSpace = (offset: number) => offset + Number(doc.sliceString(offset, offset + 1) === ' ')

  function decorateTableRow(row: SyntaxNode): void {
    styleLine(row.from, 'markdown-table-row')
    if (hasCursor(row)) return
    const delimiters = row.getChildren('TableDelimiter')
    const starts = [row.from, ...delimiters.map(({ to }) => to)]
    const cells = starts
      .map((from, index) => ({ from, to: delimiters[index]?.from ?? row.to }))
      .filter(({ from, to }) => from < to)
    const attributes = { style: `width: ${Math.floor(990 / cells.length) / 10}%` }
    for (const { from, to } of delimiters) hideRange(from, to)
    for (const { from, to } of cells)
      ranges.push(Decoration.mark({ class: 'markdown-table-cell', attributes, inclusive: true }).range(from, to))
  }

  function decorateNode(node: SyntaxNode): void {
    const { name, from, to, parent } = node
    if (name.startsWith('ATXHeading')) styleLine(from, `markdown-heading-${name.slice(-1)}`)
    else if (name === 'TableHeader' || name === 'TableRow') decorateTableRow(node)
    else if (name === 'QuoteMark') styleLine(from, 'markdown-quote')
    else if (name === 'FencedCode') {
      const end = Math.min(to, viewport.to)
      for (let offset = Math.max(from, viewport.from); offset <= end; offset = doc.lineAt(offset).to + 1)
        styleLine(offset, 'markdown-code')
    }
    if (hasCursor(node) || !parent) return
    if (name === 'QuoteMark' || (name === 'HeaderMark' && parent.name.startsWith('ATX'))) hideRange(from, skipSpace(to))
    else if (name === 'EmphasisMark' || name === 'CodeMark') hideRange(from, to)
    else if (name === 'TableDelimiter' && parent.name === 'Table') styleLine(from, 'markdown-table-rule')
    else if (name === 'TaskMarker')
      ranges.push((doc.sliceString(from, to) === '[ ]' ? UNCHECKED : CHECKED).range(from, to))
    else if (name === 'ListMark' && parent.parent?.name === 'BulletList') {
      if (parent.getChild('Task')) hideRange(from, skipSpace(to))
      else ranges.push(BULLET.range(from, to))
    } else if (name === 'Link') decorateLink(node)
  }

  /** The address becomes a tooltip. Brackets without an address, as in a placeholder, stay visible. */
  function decorateLink(link: SyntaxNode): void {
    const [opening, closing] = link.getChildren('LinkMark')
    const url = link.getChildren('URL').at(-1)
    if (!opening || !closing || !url || url.from < closing.to || opening.to === closing.from) return
    // A link's title is text that an agent reads, so it is never hidden.
    if (link.getChild('LinkTitle')) return
    hideRange(opening.from, opening.to)
    hideRange(closing.from, link.to)
    const attributes = { title: doc.sliceString(url.from, url.to) }
    ranges.push(Decoration.mark({ class: 'markdown-link', attributes }).range(opening.to, closing.from))
  }

  syntaxTree(state).iterate({ ...viewport, enter: ({ node }) => decorateNode(node) })
  return Decoration.set(ranges, true)
}

/** Displays Markdown as formatted text. It only decorates, so the document does not change. */
export const formattedMarkdown = ViewPlugin.define(
  (view) => ({
    decorations: computeDecorations(view),
    update(update: ViewUpdate) {
      // Re-rendering the line would interrupt an IME composition.
      this.decorations = update.view.composing ? this.decorations.map(update.changes) : computeDecorations(update.view)
    },
  }),
  { decorations: ({ decorations }) => decorations },
)
