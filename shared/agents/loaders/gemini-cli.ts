import { stripBom } from '../../skill/decode.ts'
import { toFields } from '../../skill/yaml.ts'
import { parseYamlLeniently } from './dialects.ts'
import {
  createFailedLoad,
  splitFrontMatter,
  isQuoted,
  createSuccessfulLoad,
  type SkillFile,
  type LoadResult,
} from './loader.ts'

const KEY_LINE = /^([ \t]*)([\w-]+)[ \t]*:(.*)$/s

function decodeSkillFile({ bytes, text }: SkillFile): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes)
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes)
  return stripBom(text)
}

const stripQuotes = (value: string) => (value.length > 1 && isQuoted(value) ? value.slice(1, -1) : value)

/** Gemini's fallback when YAML parsing yields no name and description: a case-insensitive line scan for those keys. */
function scanLines(yaml: string): { name?: string; description?: string } {
  let name: string | undefined
  let descriptionLines: string[] | undefined
  /** The indent of the `description` key while its continuation lines are being read; otherwise undefined. */
  let descriptionIndent: number | undefined
  for (const line of yaml.split(/\r?\n/)) {
    const [, indent = '', key, value = ''] = KEY_LINE.exec(line) ?? []
    if (key?.toLowerCase() === 'description') {
      descriptionLines = /^[>|][-+]?$/.test(value.trim()) ? [] : [value.trim()]
      descriptionIndent = indent.length
    } else if (key?.toLowerCase() === 'name') {
      name = stripQuotes(value.trim())
      descriptionIndent = undefined
    } else if (descriptionIndent !== undefined) {
      if (/^[ \t]*(#|$)/.test(line) || (key && indent.length <= descriptionIndent)) descriptionIndent = undefined
      else descriptionLines?.push(line.trim())
    }
  }
  return { name, description: descriptionLines && stripQuotes(descriptionLines.filter(Boolean).join(' ')) }
}

export function loadGeminiCliSkill(file: SkillFile): LoadResult {
  const sections = splitFrontMatter(decodeSkillFile(file), /^\uFEFF?---[ \t]*\r?\n/, /\r?\n---[ \t]*(?:\r?\n|$)/)
  if ('cause' in sections) return sections
  const parsed = parseYamlLeniently(sections.yaml)
  const fields = parsed.ok ? toFields(parsed.data) : undefined
  const isValid = typeof fields?.name === 'string' && typeof fields.description === 'string'
  const { name, description } = isValid ? fields : scanLines(sections.yaml)
  if (typeof name !== 'string') return createFailedLoad('no-name')
  if (typeof description !== 'string') return createFailedLoad('no-description')
  return createSuccessfulLoad(name.replace(/[:\\/<>*?"|]/g, '-'), description, {
    origin: description ? 'field' : 'none',
    frontMatter: isValid ? 'valid' : 'repaired',
  })
}
