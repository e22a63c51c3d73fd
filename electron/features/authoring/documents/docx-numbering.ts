import { DOMParser, XMLSerializer } from '@xmldom/xmldom'
import { formatListNumber } from './list-number.ts'

const LEVEL_COUNT = 9
/** Bounds a chain of style references, which may be circular. */
const MAX_REFERENCE_DEPTH = 10

interface ListLevel {
  readonly format: string
  readonly template: string
  readonly start: number
  readonly styleId?: string
  /** The level restarts after a paragraph whose level index is below this. */
  readonly restartIndex: number
  /** Legal numbering shows the outer levels as decimal numbers. */
  readonly isLegal: boolean
}

interface ListDefinition {
  /** Lists with the same abstract definition share their counters. */
  readonly abstractId: string
  readonly levels: readonly ListLevel[]
  /** By level index. Each is removed when it has been applied. */
  readonly startOverrides: Map<number, number>
}

const parseXml = (xml: string) => new DOMParser().parseFromString(xml, 'text/xml').documentElement
const listChildren = (parent: Element | undefined, tagName: string) =>
  Array.from(parent?.childNodes ?? []).filter((node): node is Element => node.nodeName === tagName)
const findElement = (parent: Element | undefined, ...tagNames: string[]) =>
  tagNames.reduce<Element | undefined>((element, tagName) => listChildren(element, tagName)[0], parent)
const readValue = (parent: Element | undefined, ...tagNames: string[]) =>
  findElement(parent, ...tagNames)?.getAttribute('w:val') ?? undefined
const indexChildren = (parent: Element | undefined, tagName: string, attribute: string) =>
  new Map(listChildren(parent, tagName).map((element) => [element.getAttribute(attribute) ?? '', element]))

function parseLists(numbering: Element, styles: ReadonlyMap<string, Element>): Map<string, ListDefinition> {
  const abstractLists = indexChildren(numbering, 'w:abstractNum', 'w:abstractNumId')
  const lists = indexChildren(numbering, 'w:num', 'w:numId')
  function parseList(list: Element): ListDefinition {
    const ownId = readValue(list, 'w:abstractNumId') ?? ''
    const linkedStyle = styles.get(readValue(abstractLists.get(ownId), 'w:numStyleLink') ?? '')
    const linkedList = lists.get(readValue(linkedStyle, 'w:pPr', 'w:numPr', 'w:numId') ?? '')
    const abstractId = readValue(linkedList, 'w:abstractNumId') ?? ownId
    const abstractLevels = indexChildren(abstractLists.get(abstractId), 'w:lvl', 'w:ilvl')
    const overrides = indexChildren(list, 'w:lvlOverride', 'w:ilvl')
    const startOverrides = new Map<number, number>()
    const levels = Array.from({ length: LEVEL_COUNT }, (_, index): ListLevel => {
      const override = overrides.get(String(index))
      const level = findElement(override, 'w:lvl') ?? abstractLevels.get(String(index))
      const startOverride = readValue(override, 'w:startOverride')
      if (startOverride) startOverrides.set(index, Number(startOverride))
      return {
        format: level ? (readValue(level, 'w:numFmt') ?? 'decimal') : 'bullet',
        template: readValue(level, 'w:lvlText') ?? `%${index + 1}.`,
        start: Number(startOverride ?? readValue(level, 'w:start') ?? 1),
        styleId: readValue(level, 'w:pStyle'),
        restartIndex: Number(readValue(level, 'w:lvlRestart') ?? index),
        isLegal: findElement(level, 'w:isLgl') !== undefined,
      }
    })
    return { abstractId, levels, startOverrides }
  }
  return new Map([...lists].map(([id, list]) => [id, parseList(list)]))
}

/** Returns the `w:numPr` of `paragraph` and of its styles, the most specific first. */
function listNumberingProperties(paragraph: Element, styles: ReadonlyMap<string, Element>) {
  const sources = [paragraph]
  let style = styles.get(readValue(paragraph, 'w:pPr', 'w:pStyle') ?? '')
  for (; style && sources.length < MAX_REFERENCE_DEPTH; style = styles.get(readValue(style, 'w:basedOn') ?? ''))
    sources.push(style)
  return sources.flatMap((source) => {
    const properties = findElement(source, 'w:pPr', 'w:numPr')
    const styleId = source === paragraph ? undefined : (source.getAttribute('w:styleId') ?? undefined)
    return properties
      ? { styleId, listId: readValue(properties, 'w:numId'), level: readValue(properties, 'w:ilvl') }
      : []
  })
}

/** A tracked deletion or move is read as accepted, and `mc:Choice` repeats its `mc:Fallback`. */
function isCounted(paragraph: Element): boolean {
  for (let node: Node | null = paragraph; node; node = node.parentNode) if (node.nodeName === 'mc:Choice') return false
  return !['w:del', 'w:moveFrom'].some((tagName) => findElement(paragraph, 'w:pPr', 'w:rPr', tagName))
}

function prependText(paragraph: Element, text: string): void {
  const { ownerDocument, namespaceURI } = paragraph
  const run = ownerDocument.createElementNS(namespaceURI, 'w:r')
  run.appendChild(ownerDocument.createElementNS(namespaceURI, 'w:t')).appendChild(ownerDocument.createTextNode(text))
  paragraph.insertBefore(run, findElement(paragraph, 'w:pPr')?.nextSibling ?? null)
}

/**
 * Writes each automatic number of `documentXml` into its paragraph as text. Word computes these when it displays the
 * document, and mammoth reports only whether a list is ordered.
 */
export function insertListNumbers(documentXml: string, numberingXml: string, stylesXml?: string) {
  const styles = indexChildren(stylesXml ? parseXml(stylesXml) : undefined, 'w:style', 'w:styleId')
  const lists = parseLists(parseXml(numberingXml), styles)
  const root = parseXml(documentXml)
  const countersById = new Map<string, (number | undefined)[]>()
  let hasUnknownFormat = false
  for (const paragraph of Array.from(root.getElementsByTagName('w:p'))) {
    const properties = listNumberingProperties(paragraph, styles)
    const list = lists.get(properties.find(({ listId }) => listId)?.listId ?? '')
    if (!list || !isCounted(paragraph)) continue
    const { abstractId, levels, startOverrides } = list
    const [levelIndex = 0] = properties.flatMap(({ styleId, level }) => {
      const boundIndex = levels.findIndex((candidate) => styleId && candidate.styleId === styleId)
      return boundIndex >= 0 ? boundIndex : level ? Number(level) : []
    })
    const level = levels[levelIndex]
    if (!level) continue
    const counters = levels.map(({ start, restartIndex }, index) => {
      const count = countersById.get(abstractId)?.[index]
      if (index < levelIndex) return count ?? start
      if (index > levelIndex) return levelIndex < restartIndex ? undefined : count
      return count === undefined || startOverrides.has(index) ? start : count + 1
    })
    startOverrides.delete(levelIndex)
    countersById.set(abstractId, counters)
    if (level.format === 'bullet' || !paragraph.textContent?.trim()) continue
    const label = level.template.replace(/%([1-9])/g, (_, position) => {
      const index = Number(position) - 1
      const count = counters[index] ?? 1
      const text = formatListNumber(count, level.isLegal ? 'decimal' : (levels[index]?.format ?? 'decimal'))
      hasUnknownFormat ||= text === undefined
      return text ?? String(count)
    })
    if (label.trim()) prependText(paragraph, `${label.trim()} `)
  }
  return { xml: new XMLSerializer().serializeToString(root), hasUnknownFormat }
}
