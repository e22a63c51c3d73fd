import JSON5 from 'json5'
import { parse as parseJsonc, type ParseError } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { toFields, parseYamlFile } from '../../../shared/skill/yaml.ts'

export type Fields = Readonly<Record<string, unknown>>

/**
 * Parses `text` according to the extension of `file`. Returns undefined unless it is an object; an empty file counts as
 * one.
 */
export function parseSettings(file: string, text: string): Fields | undefined {
  const content = text.replace(/^\uFEFF/, '')
  try {
    if (file.endsWith('.toml')) return parseToml(content, { integersAsBigInt: 'asNeeded' })
    if (file.endsWith('.yaml')) {
      const parsed = parseYamlFile(content)
      return parsed.ok ? toFields(parsed.data ?? {}) : undefined
    }
    const errors: ParseError[] = []
    const data: unknown = parseJsonc(content, errors, { allowTrailingComma: true, allowEmptyContent: true })
    return errors.length === 0 ? toFields(data === undefined ? {} : data) : undefined
  } catch {
    return undefined
  }
}

/** Claude Code ignores a settings file with a comment or a trailing comma in it. */
export function parseStrictJson(_file: string, text: string): Fields | undefined {
  try {
    return toFields(JSON.parse(text.trim() || '{}'))
  } catch {
    return undefined
  }
}

export function parseJson5(_file: string, text: string): Fields | undefined {
  try {
    return toFields(JSON5.parse(text.trim() || '{}'))
  } catch {
    return undefined
  }
}

/** Returns the value at the path `keys`, or undefined if an intermediate value is not an object. */
export const getNestedValue = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((table, key) => toFields(table)?.[key], value)

export const toEntries = (value: unknown) => Object.entries(toFields(value) ?? {})
export const toArray = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat())
export const toStringArray = (value: unknown) => toArray(value).filter((item) => typeof item === 'string')
export const toNonEmptyString = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined)
export const toPositiveNumber = (value: unknown) =>
  (typeof value === 'number' || typeof value === 'string') && Number(value) > 0 ? Number(value) : undefined
