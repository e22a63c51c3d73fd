import { applyEdits, createScanner, parseTree, type Node } from 'jsonc-parser'

// jsonc-parser's `modify` drops or moves comments adjacent to the change, so the edits are computed here.

const getEndOffset = (node: Node) => node.offset + node.length
const parseJsonTree = (text: string) => parseTree(text, [], { allowTrailingComma: true })

/** Of duplicate keys, finds the last, which is the one that parsers retain. `findNodeAtLocation` would find the first. */
export function findJsonNode(text: string, keys: readonly string[]): Node | undefined {
  return keys.reduce((node, key) => findJsonProperties(node, new Set([key])).at(-1)?.children?.[1], parseJsonTree(text))
}

function findTrailingComma(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true)
  scanner.setPosition(getEndOffset(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

function getLineIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? ''
}

/** Appends `entries` to an object or array, one per line unless the existing entries share a single line. */
export function appendJsonEntries(
  text: string,
  container: Node,
  entries: readonly { key?: string; value: unknown }[],
): string {
  if (entries.length === 0) return text
  const lastChild = container.children?.at(-1)
  const closingOffset = getEndOffset(container) - 1
  const containerText = text.slice(container.offset, closingOffset)
  const commaOffset = lastChild && findTrailingComma(text, lastChild)
  const serializeEntries = (separator: string, indentUnit?: string) =>
    entries
      .map(
        ({ key, value }) =>
          `${separator}${key === undefined ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, indentUnit)}`,
      )
      .join(',')
  const offset = container.offset + containerText.trimEnd().length
  let content = serializeEntries(' ')
  if (!lastChild || containerText.includes('\n')) {
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
    const indentUnit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
    const outerIndent = getLineIndent(text, container.offset)
    const lines = serializeEntries('\n', indentUnit).replaceAll('\n', lineEnd + outerIndent + indentUnit)
    content =
      lines + (commaOffset === undefined ? '' : ',') + (containerText.includes('\n') ? '' : lineEnd + outerIndent)
  }
  const head = text.slice(0, offset)
  const headWithComma =
    lastChild && commaOffset === undefined
      ? `${head.slice(0, getEndOffset(lastChild))},${head.slice(getEndOffset(lastChild))}`
      : head
  return headWithComma + content + text.slice(offset)
}

export function replaceJsonNode(text: string, node: Node, value: unknown): string {
  return applyEdits(text, [{ offset: node.offset, length: node.length, content: JSON.stringify(value) }])
}

/** Removes a property or array item, along with its comma and the preceding whitespace. */
export function removeJsonNode(text: string, node: Node): string {
  const siblings = node.parent?.children ?? []
  const previous = siblings[siblings.indexOf(node) - 1]
  const commaOffset = findTrailingComma(text, node) ?? (previous && findTrailingComma(text, previous))
  // The rest of the line must not be joined onto a comment on the previous line.
  const isLastOnLine = /^[ \t]*(,[ \t]*)?\r?\n/.test(text.slice(getEndOffset(node)))
  const head = text.slice(0, node.offset)
  const start = isLastOnLine || !head.slice(head.trimEnd().length).includes('\n') ? head.trimEnd().length : node.offset
  return applyEdits(text, [
    { offset: start, length: getEndOffset(node) - start, content: '' },
    ...(commaOffset === undefined ? [] : [{ offset: commaOffset, length: 1, content: '' }]),
  ])
}

/** Removes `nodes` in reverse order, so the remaining offsets stay valid and `text` is parsed only once. */
export const removeJsonNodes = (text: string, nodes: readonly Node[]) => nodes.reduceRight(removeJsonNode, text)

/** Returns the properties of `object` whose key is in `keys`. */
export function findJsonProperties(object: Node | undefined, keys: { has(key: string): boolean }): Node[] {
  const properties = object?.type === 'object' ? (object.children ?? []) : []
  return properties.filter(({ children }) => keys.has(String(children?.[0]?.value)))
}

/** Batch form of `setJsonValue` for several keys of one object. */
export function setJsonProperties(
  text: string,
  parentKeys: readonly string[],
  values: ReadonlyMap<string, unknown>,
): string {
  const [firstEntry] = values
  if (!firstEntry) return text
  const textWithFirstEntry = setJsonValue(text, [...parentKeys, firstEntry[0]], firstEntry[1])
  const object = findJsonNode(textWithFirstEntry, parentKeys) as Node
  const existingProperties = findJsonProperties(object, values).map(({ children }) => children as [Node, Node])
  const missingValues = new Map(values)
  for (const [key] of existingProperties) missingValues.delete(String(key.value))
  const appendedText = appendJsonEntries(
    textWithFirstEntry,
    object,
    [...missingValues].map(([key, value]) => ({ key, value })),
  )
  return existingProperties.reduceRight(
    (editedText, [key, value]) => replaceJsonNode(editedText, value, values.get(String(key.value))),
    appendedText,
  )
}

/**
 * Sets `value` at the path `keys`, creating missing parent objects. Throws `TypeError` if a parent is not an object.
 */
export function setJsonValue(text: string, keys: readonly string[], value: unknown): string {
  const existingNode = findJsonNode(text, keys)
  if (existingNode) return replaceJsonNode(text, existingNode, value)
  const [key, parentKeys] = [keys.at(-1), keys.slice(0, -1)]
  if (key === undefined) {
    const terminatedText = text === '' || text.endsWith('\n') ? text : `${text}\n`
    return `${terminatedText}${JSON.stringify(value, null, 2)}\n`
  }
  const parent = findJsonNode(text, parentKeys)
  if (!parent || parent.type === 'null') return setJsonValue(text, parentKeys, { [key]: value })
  if (parent.type !== 'object') throw new TypeError(`${parentKeys.join('.')} is not an object`)
  return appendJsonEntries(text, parent, [{ key, value }])
}
