import { isUtf8 } from '../../skill/decode.ts'
import { toFields } from '../../skill/yaml.ts'
import { getAgentTraits } from '../traits.ts'
import { parseYamlLikeLibyaml } from './dialects.ts'
import {
  createSuccessfulLoad,
  normalizeText,
  splitFrontMatter,
  truncateWithEllipsis,
  type LoadResult,
  type SkillFile,
  type SuccessfulLoad,
} from './loader.ts'

interface HermesFrontMatter {
  readonly fields: Readonly<Record<string, unknown>>
  readonly status: SuccessfulLoad['frontMatter']
}

const IGNORED_FRONT_MATTER: HermesFrontMatter = { fields: {}, status: 'ignored' }

/** Formats a YAML value as Python's `str` does, or as its `repr` does if `isNested`. */
function formatPythonValue(value: unknown, isNested = false): string {
  const formatItem = (item: unknown) => formatPythonValue(item, true)
  if (typeof value === 'string') {
    if (!isNested) return value
    return value.includes("'") && !value.includes('"') ? `"${value}"` : `'${value.replaceAll("'", "\\'")}'`
  }
  if (typeof value === 'boolean') return value ? 'True' : 'False'
  if (typeof value === 'number') return String(value).replace('Infinity', 'inf').replace('NaN', 'nan')
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00\.000Z$/, '')
  if (Array.isArray(value)) return `[${value.map(formatItem).join(', ')}]`
  const entries = toFields(value) && Object.entries(value as object)
  return entries ? `{${entries.map(([key, item]) => `${formatItem(key)}: ${formatItem(item)}`).join(', ')}}` : 'None'
}

/** Hermes parses YAML 1.1 with libyaml. If that fails, every line with a colon is a field, at any indentation. */
export function parseHermesFrontMatter({ bytes, text }: Pick<SkillFile, 'bytes' | 'text'>): HermesFrontMatter {
  if (!isUtf8(bytes, text)) return IGNORED_FRONT_MATTER
  const sections = splitFrontMatter(normalizeText(text), /^---/, /\n---[^\S\n]*\n/)
  if ('cause' in sections) return IGNORED_FRONT_MATTER
  const parsed = parseYamlLikeLibyaml(sections.yaml, { lastKeyWins: true, allowUnknownTags: false, isVersion11: true })
  if (parsed.ok) {
    const fields = toFields(parsed.data)
    return fields ? { fields, status: 'valid' } : IGNORED_FRONT_MATTER
  }
  const entries = sections.yaml.split('\n').flatMap((line) => {
    const colonIndex = line.indexOf(':')
    return colonIndex < 0 ? [] : [[line.slice(0, colonIndex).trim(), line.slice(colonIndex + 1).trim()] as const]
  })
  return { fields: Object.fromEntries(entries), status: 'repaired' }
}

export function stripQuoteCharacters(text: string): string {
  const characters = text.split('')
  const isContent = (character: string) => character !== '"' && character !== "'"
  return text.slice(Math.max(0, characters.findIndex(isContent)), characters.findLastIndex(isContent) + 1)
}

/** Every SKILL.md is listed. One that cannot be parsed appears under its directory's name, with no description. */
export function loadHermesSkill(file: SkillFile): LoadResult {
  const { fields, status } = parseHermesFrontMatter(file)
  const name = fields.name === undefined ? file.directoryName : formatPythonValue(fields.name)
  const isEmpty = !fields.description || /^(\[\]|\{\})$/.test(JSON.stringify(fields.description))
  const fullDescription = isEmpty ? '' : stripQuoteCharacters(formatPythonValue(fields.description).trim())
  const { descriptionCap = Infinity } = getAgentTraits('hermes-agent')
  return createSuccessfulLoad(name, truncateWithEllipsis(fullDescription, descriptionCap), {
    fullDescription,
    origin: fullDescription ? 'field' : 'none',
    frontMatter: status,
  })
}
