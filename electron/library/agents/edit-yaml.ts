import { isDeepStrictEqual } from 'node:util'
import { toFields } from '../../../shared/skill/yaml.ts'
import { getNestedValue, parseSettings, type Fields } from './settings-text.ts'

const getIndent = (line = '') => /^ */.exec(line)?.[0] ?? ''
const isBlankOrComment = (line: string) => /^\s*(#|$)/.test(line)
const isKeyLine = (line: string, indent: string, key: string) =>
  new RegExp(`^${indent}["']?${key}["']?\\s*:`).test(line)
const getTrailingComment = (line = '') => /\s+#[^"'\r]*$/.exec(line)?.[0] ?? ''

/** Returns the index after the last line of the value whose key is on line `start`. */
function findValueEnd(lines: readonly string[], start: number): number {
  const indent = getIndent(lines[start])
  const isOutside = (line: string, index: number) =>
    index > start &&
    !isBlankOrComment(line) &&
    !line.startsWith(`${indent} `) &&
    !/^[-\]]/.test(line.slice(indent.length))
  const nextIndex = lines.findIndex(isOutside)
  return lines.slice(0, nextIndex < 0 ? undefined : nextIndex).findLastIndex((line) => !isBlankOrComment(line)) + 1
}

/** Keeps the lines of the items that stay, and every comment line. `valueLines` starts with the key's line. */
function formatListLines(
  valueLines: readonly string[],
  indent: string,
  key: string,
  items: readonly string[],
): string[] {
  const [keyLine, ...oldLines] = valueLines
  const parseItem = (line: string) => {
    const list = line.trimStart().startsWith('- ') ? parseSettings('.yaml', `list:\n${line}`)?.list : undefined
    return Array.isArray(list) ? String(list[0]).trim() : undefined
  }
  const missingItems = new Set(items)
  const retainedLines = oldLines.filter((line) => isBlankOrComment(line) || missingItems.delete(parseItem(line) ?? ''))
  const firstItemLine = oldLines.find((line) => parseItem(line) !== undefined)
  const itemIndent = firstItemLine === undefined ? `${indent}  ` : getIndent(firstItemLine)
  return [
    `${indent}${key}:${items.length > 0 ? '' : ' []'}${getTrailingComment(keyLine)}`,
    ...retainedLines,
    ...[...missingItems].map((item) => `${itemIndent}- ${JSON.stringify(item)}`),
  ]
}

function editLines(
  lines: readonly string[],
  section: string,
  key: string,
  items: readonly string[],
  oldSection?: Fields,
): string[] {
  const sectionIndex = lines.findIndex((line) => isKeyLine(line, '', section))
  if (sectionIndex < 0) {
    const end = lines.findLastIndex((line) => line !== '') + 1
    return [...lines.slice(0, end), `${section}:`, ...formatListLines([], '  ', key, items), '']
  }
  const sectionEnd = findValueEnd(lines, sectionIndex)
  const sectionLine = lines[sectionIndex] ?? ''
  if (!isBlankOrComment(sectionLine.slice(sectionLine.indexOf(':') + 1))) {
    const inlineSection = `${section}: ${JSON.stringify({ ...oldSection, [key]: items })}${getTrailingComment(sectionLine)}`
    return lines.toSpliced(sectionIndex, sectionEnd - sectionIndex, inlineSection)
  }
  const indent = getIndent(lines.slice(sectionIndex + 1, sectionEnd).find((line) => !isBlankOrComment(line))) || '  '
  const keyIndex = lines.findIndex(
    (line, index) => index > sectionIndex && index < sectionEnd && isKeyLine(line, indent, key),
  )
  const [start, end] = keyIndex < 0 ? [sectionIndex + 1, sectionIndex + 1] : [keyIndex, findValueEnd(lines, keyIndex)]
  return lines.toSpliced(start, end - start, ...formatListLines(lines.slice(start, end), indent, key, items))
}

/**
 * Sets `section.key`, both plain keys, to the list `items`. Line-based edits can corrupt YAML, so the result is parsed.
 * Throws `TypeError` unless only that key has changed.
 */
export function setYamlList(text: string, section: string, key: string, items: readonly string[]): string {
  const data = parseSettings('.yaml', text)
  const oldSection = toFields(data?.[section])
  if (isDeepStrictEqual(oldSection?.[key] ?? [], items)) return text
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const editedText = editLines(text.split(lineEnd), section, key, items, oldSection).join(lineEnd)
  const editedData = parseSettings('.yaml', editedText)
  const editedList = getNestedValue(editedData, section, key)
  const isCorrect =
    Array.isArray(editedList) &&
    isDeepStrictEqual(new Set(editedList.map((item) => String(item).trim())), new Set(items)) &&
    isDeepStrictEqual(editedData, { ...data, [section]: { ...oldSection, [key]: editedList } }) &&
    (oldSection !== undefined || (data?.[section] ?? null) === null)
  if (!isCorrect) throw new TypeError(`${section}.${key} is not a plain list`)
  return editedText
}
