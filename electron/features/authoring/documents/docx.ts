import { strToU8, zipSync } from 'fflate'
import type { Element, ElementContent, Root } from 'hast'
import mammoth from 'mammoth'
import rehypeParse from 'rehype-parse'
import rehypeRemark from 'rehype-remark'
import remarkGfm from 'remark-gfm'
import remarkStringify from 'remark-stringify'
import { unified } from 'unified'
import { ARCHIVE_LIMITS } from '../../../../shared/install/limits.ts'
import { createMessage, UserFacingError, type Message } from '../../../../shared/messages/message.ts'
import { openZip } from '../../install/zip.ts'
import type { ConvertedDocument } from './converted-document.ts'
import { insertListNumbers } from './docx-numbering.ts'

/** The markup of `MAX_SOURCE_CHARACTERS` of heavily formatted text is under half of this. */
const MAX_MARKUP_MEGABYTES = 30
const STYLE_MAP = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='Quote'] => blockquote > p:fresh",
  "p[style-name='Source Code'] => pre:separator('\\n')",
  "p[style-name='Preformatted Text'] => pre:separator('\\n')",
]
const BLOCK_TAG = /^(?:p|h\d|[ou]l|li|table|thead|tbody|tr|t[dh]|blockquote|pre|br)$/

/** Returns the XML parts by path, each verified against its declared size. */
async function readMarkup(bytes: Uint8Array, name: string): Promise<Map<string, string>> {
  const entries = await openZip(bytes, { name, limits: ARCHIVE_LIMITS }).catch((error: unknown) => {
    const isCorrupt = error instanceof UserFacingError && error.reason.id === 'zip.damaged'
    throw isCorrupt ? new UserFacingError('authoring.file.corrupt', { name }) : error
  })
  if (!entries.some(({ path }) => path.startsWith('word/')))
    throw new UserFacingError('authoring.file.format', { name })
  const parts = entries.filter(({ path }) => /\.(?:xml|rels)$/i.test(path))
  if (parts.reduce((total, { size }) => total + size, 0) > MAX_MARKUP_MEGABYTES * 1e6)
    throw new UserFacingError('zip.unpacksTooLarge', { name, megabytes: MAX_MARKUP_MEGABYTES })
  const markup = new Map<string, string>()
  for (const part of parts) markup.set(part.path, new TextDecoder().decode(await part.read()))
  return markup
}

/** Repacks only the verified parts. A simple field, such as a cross-reference, becomes a wrapper that mammoth reads. */
function packMarkup(markup: ReadonlyMap<string, string>): Buffer {
  const parts = [...markup].map(
    ([path, xml]) => [path, strToU8(xml.replace(/(?<=<\/?w:)fldSimple\b/g, 'smartTag'))] as const,
  )
  return Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }))
}

/** Word also treats a style with an outline level as a heading, whatever its name. */
function mapOutlineStyles(stylesXml = ''): string[] {
  return stylesXml.split('</w:style>').flatMap((style) => {
    const name = /<w:name w:val="([^"'\\&]+)"/.exec(style)?.[1]
    const level = /<w:outlineLvl w:val="([0-5])"/.exec(style)?.[1]
    return name && level ? `p[style-name='${name}'] => h${Number(level) + 1}:fresh` : []
  })
}

const countLetters = (markup: string) => markup.replace(/<[^<>]*>|&#?\w+;|[^\p{L}\p{N}]/gu, '').length

/** mammoth skips the elements that it does not know, so the text of the body is counted independently. */
function countSkippedLetters(documentXml = '', html: string): number {
  let [letterCount, ignoredDepth] = [0, 0]
  // `mc:Choice` repeats its `mc:Fallback`, and `w:moveFrom` its `w:moveTo`.
  const tokens = documentXml.matchAll(/<(\/?)(?:mc:Choice|w:moveFrom)(?: [^<>]*)?(?<!\/)>|<w:t(?: [^<>]*)?>([^<]*)/g)
  for (const [, slash, text] of tokens) {
    if (text === undefined) ignoredDepth += slash ? -1 : 1
    else if (ignoredDepth === 0) letterCount += countLetters(text)
  }
  return letterCount - countLetters(html)
}

function listOmissions(markup: ReadonlyMap<string, string>, html: string, pictureCount: number): Message[] {
  const hasMarkup = (pathPattern: RegExp, pattern: RegExp) =>
    [...markup].some(([path, xml]) => pathPattern.test(path) && pattern.test(xml))
  const checks = [
    ['pictures', pictureCount > 0],
    ['comments', hasMarkup(/^word\/comments\d*\.xml$/, /<w:comment\s/)],
    ['headers', hasMarkup(/^word\/(?:header|footer)\d*\.xml$/, /<w:t(?: [^>]*)?>[^<]*\p{L}/u)],
    ['text', countSkippedLetters(markup.get('word/document.xml'), html) > 0],
    ['deletions', hasMarkup(/^word\/document/, /<w:delText[\s>]/)],
    ['objects', hasMarkup(/^word\/document/, /<(?:m:oMath|w:object|w:altChunk|c:chart|dgm:relIds)[\s>]/)],
  ] as const
  return checks.flatMap(([kind, isOmitted]) => (isOmitted ? createMessage(`authoring.omitted.${kind}`) : []))
}

/** A Markdown table cell holds one line, so its paragraphs, list items and nested cells are joined with `<br>`. */
function flattenCell(cell: Element): void {
  const lines: ElementContent[][] = [[]]
  function collectLines(node: ElementContent): void {
    if (node.type !== 'element' || !BLOCK_TAG.test(node.tagName)) return void lines.at(-1)?.push(node)
    lines.push([])
    node.children.forEach(collectLines)
    lines.push([])
  }
  cell.children.forEach(collectLines)
  cell.children = lines
    .filter((line) => line.length > 0)
    .flatMap((line, index) => (index > 0 ? [{ type: 'text', value: '<br>' }, ...line] : line))
}

/** Removes pictures, bookmarks and links to bookmarks, and gives each table a header row. */
function simplifyTree(parent: Root | Element): void {
  parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent[] => {
    if (node.type !== 'element') return [node]
    simplifyTree(node)
    const { href = '#', alt } = node.properties
    if (node.tagName === 'img') return alt ? [{ type: 'text', value: `[${alt}]` }] : []
    if (node.tagName === 'a' && /^#(?:foot|end)note-ref/.test(href)) return []
    if (node.tagName === 'a' && href.startsWith('#')) return node.children
    if (node.tagName === 'td' || node.tagName === 'th') flattenCell(node)
    if (node.tagName === 'table') promoteHeaderRow(node)
    return [node]
  })
}

function promoteHeaderRow({ children: [section] }: Element): void {
  const [row] = section?.type === 'element' ? section.children : []
  for (const cell of row?.type === 'element' ? row.children : []) if (cell.type === 'element') cell.tagName = 'th'
}

/**
 * The items of an ordered list start with their own labels. Consecutive decimal labels become a Markdown list with that
 * start. Other labels, which Markdown cannot express, stay as text in a bulleted list.
 */
function restoreListStarts(parent: Root | Element): void {
  for (const node of parent.children) {
    if (node.type !== 'element') continue
    restoreListStarts(node)
    const items = node.tagName === 'ol' ? node.children.filter((child) => child.type === 'element') : []
    // Only the items of the footnote list have ids.
    if (items.length === 0 || items[0]?.properties.id) continue
    const labels = items.map(({ children: [child] }) => (child?.type === 'text' ? child : { value: '' }))
    const start = Number.parseInt(labels[0]?.value ?? '')
    if (labels.every(({ value }, index) => value.startsWith(`${start + index}. `))) {
      node.properties.start = start
      for (const label of labels) label.value = label.value.replace(/^\d+\. /, '')
    } else node.tagName = 'ul'
  }
}

const htmlToMarkdown = unified()
  .use(rehypeParse, { fragment: true })
  .use(() => simplifyTree)
  .use(() => restoreListStarts)
  .use(rehypeRemark)
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, {
    bullet: '-',
    handlers: {
      // An agent reads the text unrendered, so an escape would alter a placeholder such as [first_name], or hide a key.
      text: ({ value }: { value: string }, _parent, { stack }) =>
        stack.includes('tableCell') ? value.replaceAll('|', '\\|') : value,
      break: (_node, _parent, { stack }) => (stack.includes('tableCell') ? '<br>' : '  \n'),
      // The default handlers encode the neighboring Chinese characters as character references.
      strong: (node, _parent, state, info) => wrapText('**', state.containerPhrasing(node, info)),
      emphasis: (node, _parent, state, info) => wrapText('*', state.containerPhrasing(node, info)),
    },
  })

function wrapText(marker: string, text: string): string {
  const content = text.trim()
  return content ? text.replace(content, () => marker + content + marker) : text
}

export async function convertDocx(bytes: Uint8Array, name: string): Promise<ConvertedDocument> {
  const markup = await readMarkup(bytes, name)
  const [documentXml, numberingXml] = [markup.get('word/document.xml'), markup.get('word/numbering.xml')]
  const numbered =
    documentXml && numberingXml
      ? insertListNumbers(documentXml, numberingXml, markup.get('word/styles.xml'))
      : undefined
  if (numbered) markup.set('word/document.xml', numbered.xml)
  let pictureCount = 0
  const convertImage = mammoth.images.imgElement(async () => ({ src: `${++pictureCount}` }))
  const { value: html } = await mammoth.convertToHtml(
    { buffer: packMarkup(markup) },
    {
      styleMap: [...STYLE_MAP, ...mapOutlineStyles(markup.get('word/styles.xml'))],
      includeEmbeddedStyleMap: false,
      convertImage,
    },
  )
  const text = String(htmlToMarkdown.processSync(html))
  if (!text.trim() && pictureCount > 0) throw new UserFacingError('authoring.file.scanned', { name })
  const omissions = listOmissions(markup, html, pictureCount)
  if (numbered?.hasUnknownFormat) omissions.push(createMessage('authoring.omitted.numbering'))
  return { text, omissions }
}
