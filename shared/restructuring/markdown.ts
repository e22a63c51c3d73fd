import { fromMarkdown } from 'mdast-util-from-markdown'
import type { Span } from '../skill/text-edit.ts'

type MarkdownNode = ReturnType<typeof fromMarkdown>['children'][number]

export interface Heading extends Span {
  readonly depth: number
  readonly title: string
  /** The fragment that links to the heading, as GitHub derives it. */
  readonly slug: string
}

/** The part of a link, image or definition that holds the address, as the source spells it. */
export interface Destination extends Span {
  readonly url: string
}

/** A definition such as `[1]: https://…`, or a link that uses one. `labelSpan` is empty for a shortcut such as `[1]`. */
export interface LabeledNode extends Span {
  readonly identifier: string
  readonly labelSpan: Span
}

export interface Section extends Span {
  /** Undefined for the text before the first section, which is always at index 0. */
  readonly heading?: Heading
  /** True for a section one level below the main sections. */
  readonly isNested: boolean
}

const DESTINATION_PATTERN = /\][(:]\s*(?:<([^>\n]*)>|(\S+))/dy

const getNodeText = (node: MarkdownNode): string =>
  'children' in node ? node.children.map(getNodeText).join('') : 'value' in node ? node.value : ''

const getNodeSpan = ({ position }: MarkdownNode): Span => ({
  from: position?.start.offset ?? 0,
  to: position?.end.offset ?? 0,
})

/** A lone heading above all others is the title, and belongs to the text before the first section. */
function divideIntoSections(headings: readonly Heading[], length: number): Section[] {
  const hasTitle = headings.slice(1).every(({ depth }) => depth > (headings[0]?.depth ?? 0))
  const candidates = headings.slice(hasTitle ? 1 : 0)
  const mainDepth = candidates.reduce((minimum, { depth }) => Math.min(minimum, depth), Infinity)
  const starts = candidates.filter(({ depth }) => depth <= mainDepth + 1)
  const firstMainIndex = starts.findIndex(({ depth }) => depth === mainDepth)
  return [undefined, ...starts].map((heading, index) => ({
    heading,
    from: heading?.from ?? 0,
    to: starts[index]?.from ?? length,
    isNested: index > firstMainIndex + 1 && heading?.depth !== mainDepth,
  }))
}

/** Headings and links inside code are ignored. The sections cover `text` without gaps. */
export function parseMarkdown(text: string) {
  const headings: Heading[] = []
  const destinations: Destination[] = []
  const definitions: LabeledNode[] = []
  const references: LabeledNode[] = []

  function addDestination(labelEnd: number, limit: number) {
    DESTINATION_PATTERN.lastIndex = labelEnd
    const indices = DESTINATION_PATTERN.exec(text.slice(0, limit))?.indices
    const [from, to] = indices?.[1] ?? indices?.[2] ?? []
    if (from !== undefined && to !== undefined) destinations.push({ from, to, url: text.slice(from, to) })
  }

  function visitNode(node: MarkdownNode) {
    const { from, to } = getNodeSpan(node)
    if ((node.type === 'link' && text[from] === '[') || node.type === 'image')
      addDestination(text.lastIndexOf('](', to - 2), to - 1)
    // CommonMark reads a footnote of one word as a definition.
    if (node.type === 'definition' && !node.identifier.startsWith('^')) {
      const labelEnd = text.indexOf(']:', from)
      addDestination(labelEnd, to)
      definitions.push({ from, to, identifier: node.identifier, labelSpan: { from, to: labelEnd + 1 } })
    }
    if (node.type === 'linkReference' || node.type === 'imageReference') {
      const labelFrom = node.referenceType === 'shortcut' ? to : text.lastIndexOf('[', to - 1)
      references.push({ from, to, identifier: node.identifier, labelSpan: { from: labelFrom, to } })
    }
    if ('children' in node) node.children.forEach(visitNode)
  }

  const slugCounts = new Map<string, number>()
  for (const node of fromMarkdown(text).children) {
    visitNode(node)
    if (node.type !== 'heading') continue
    const title = getNodeText(node)
    const baseSlug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-')
    const count = slugCounts.get(baseSlug) ?? 0
    slugCounts.set(baseSlug, count + 1)
    const { from, to } = getNodeSpan(node)
    const lineStart = text.lastIndexOf('\n', from) + 1
    headings.push({ from: lineStart, to, depth: node.depth, title, slug: count ? `${baseSlug}-${count}` : baseSlug })
  }
  return { headings, destinations, definitions, references, sections: divideIntoSections(headings, text.length) }
}

export const containsOffset = ({ from, to }: Span, offset: number) => from <= offset && offset < to

/** Returns `text` followed by a blank line, so that the next block does not continue its last one. */
export function terminateBlock(text: string, lineEnding: string): string {
  if (text === '' || /\n\r?\n$/.test(text.slice(-3))) return text
  return text + lineEnding.repeat(text.endsWith('\n') ? 1 : 2)
}
