import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent } from 'js-yaml'
import { createInsertion, createReplacement, type Span, type TextEdit } from './text-edit.ts'
import { toDoubleQuoted } from './write-value.ts'
import { parseYaml } from './yaml.ts'

/** Returns the span of a scalar, including its quotes. */
export function getScalarSpan({ valueStart, valueEnd, style }: ScalarEvent, offset: number): Span {
  const quoteLength = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0
  return { from: offset + valueStart - quoteLength, to: offset + valueEnd + quoteLength }
}

/**
 * Edits a field in a flow mapping, as in `metadata: { version: 1 }`. An undefined `serializedValue` removes the field.
 */
export function computeFlowMappingEdits(
  text: string,
  mappingSpan: Span,
  path: readonly string[],
  serializedValue?: string,
): TextEdit[] {
  const yaml = text.slice(mappingSpan.from, mappingSpan.to)
  if (!parseYaml(yaml).ok) return []
  const collectionStack: { keys: string[]; start: number; key?: ScalarEvent }[] = []
  let deepestCollection = { keys: [] as string[], start: yaml.indexOf('{') }
  for (const event of parseEvents(yaml, {})) {
    const parent = collectionStack.at(-1)
    if (event.type === EVENT_ID.POP) collectionStack.pop()
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue
    const isInMapping = parent !== undefined && yaml[parent.start] === '{'
    if (isInMapping && !parent.key && event.type === EVENT_ID.SCALAR) {
      parent.key = event
      continue
    }
    const key = parent?.key
    const keys = parent ? [...parent.keys, key ? getScalarValue(yaml, key) : ''] : []
    if (parent) parent.key = undefined
    const isOnPath = keys.every((segment, index) => segment === path[index])
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      collectionStack.push({ keys, start: event.start })
      if (isOnPath && keys.length < path.length) deepestCollection = { keys, start: event.start }
    } else if (event.type === EVENT_ID.SCALAR && key && isOnPath && keys.length === path.length) {
      const valueSpan = getScalarSpan(event, mappingSpan.from)
      if (serializedValue !== undefined) return [createReplacement(valueSpan, serializedValue)]
      const commaLength = /^\s*,[ \t]*/.exec(text.slice(valueSpan.to, mappingSpan.to))?.[0].length ?? 0
      return [
        createReplacement({ from: getScalarSpan(key, mappingSpan.from).from, to: valueSpan.to + commaLength }, ''),
      ]
    }
  }
  if (serializedValue === undefined) return []
  const nestedMapping = path
    .slice(deepestCollection.keys.length)
    .reduceRight((inner, key) => `{${toDoubleQuoted(key)}: ${inner}}`, serializedValue)
  const isEmpty = /^\s*\}/.test(yaml.slice(deepestCollection.start + 1))
  return [
    createInsertion(mappingSpan.from + deepestCollection.start + 1, nestedMapping.slice(1, -1) + (isEmpty ? '' : ', ')),
  ]
}
