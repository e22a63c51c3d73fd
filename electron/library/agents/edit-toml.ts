import { stringify } from 'smol-toml'
import { toFields } from '../../../shared/skill/yaml.ts'
import { getNestedValue, parseSettings, type Fields } from './settings-text.ts'

/**
 * Sets `table.key`, both bare keys, to `value`. Line-based edits can corrupt TOML, so each candidate is parsed, and the
 * first that changes only that key is returned. Throws `TypeError` if there is none.
 */
export function setTomlValue(text: string, table: string, key: string, value: boolean | number): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const line = `${key} = ${value}`
  const separator = text === '' ? '' : text.endsWith('\n') ? lineEnd : lineEnd + lineEnd
  const assignments = text.matchAll(new RegExp(`^([^#\\n]*${key}["']?[ \\t]*=[ \\t]*)[\\w+]+`, 'gm'))
  const candidates = [
    ...assignments.map(
      ({ index, 0: match, 1: prefix }) => `${text.slice(0, index)}${prefix}${value}${text.slice(index + match.length)}`,
    ),
    text.replace(new RegExp(`^[ \\t]*\\[[ \\t]*${table}[ \\t]*\\][^\\r\\n]*`, 'm'), `$&${lineEnd}${line}`),
    `${text}${separator}[${table}]${lineEnd}${line}${lineEnd}`,
    `${table}.${line}${lineEnd}${text}`,
    text.replace(new RegExp(`^[ \\t]*${table}[ \\t]*=[ \\t]*\\{`, 'm'), `$& ${line},`),
  ]
  const serializeOtherSettings = (data: Fields = {}) =>
    stringify({ others: { ...data, [table]: undefined }, table: { ...toFields(data[table]), [key]: undefined } })
  const otherSettings = serializeOtherSettings(parseSettings('.toml', text))
  const editedText = candidates.find((candidate) => {
    const data = parseSettings('.toml', candidate)
    return getNestedValue(data, table, key) === value && serializeOtherSettings(data) === otherSettings
  })
  if (editedText === undefined) throw new TypeError(`${table} is not a plain table`)
  return editedText
}
