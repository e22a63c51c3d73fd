import { parseYaml, toFields } from '../../skill/yaml.ts'
import { parseYamlLikeEemeli } from './dialects.ts'
import {
  createFailedLoad,
  createSuccessfulLoad,
  createYamlFailure,
  isScalar,
  normalizeText,
  splitFrontMatter,
  type LoadResult,
  type SkillFile,
} from './loader.ts'

const NAME_PATTERN = /^[\p{L}\p{N}_:.-]+$/u
const OUTSIDE_PROJECT_PATTERN = /^([\\/]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i

/** Parses one line's value as YAML where it is a scalar, and otherwise keeps it as written, without a comment. */
function parseLineValue(value: string): unknown {
  if (value === '' || value.startsWith('#')) return ''
  if (/^[[{]/.test(value.replace(/^(?:[!&][^\s!&]*\s*)*/, ''))) return value
  const parsed = /^[|>]/.test(value) ? undefined : parseYamlLikeEemeli(`value: ${value}`)
  if (parsed?.ok) return toFields(parsed.data)?.value
  const quotedText = /^"((?:[^"\\]|\\.)*)"\s*(?:#.*)?$/s.exec(value)?.[1]
  return quotedText?.replaceAll('\\"', '"').replaceAll('\\\\', '\\') ?? value.replace(/\s#.*$/, '').trimEnd()
}

/** The fallback for invalid YAML: `key: value` lines, and lists or mappings that are indented by two spaces. */
function parseLines(yaml: string): Record<string, unknown> {
  const fields = new Map<string, unknown>()
  const lines = yaml.split('\n').filter((line) => !/^\s*(#|$)/.test(line))
  let openKey = ''
  let list: unknown[] | undefined
  let isInMapping = false
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('  - ')) {
      if (!list) fields.set(openKey, (list = []))
      list.push(parseLineValue(line.slice(4).trim()))
      continue
    }
    if (list) [list, openKey] = [undefined, '']
    if ((isInMapping &&= line.startsWith('  '))) continue
    const colonIndex = line.indexOf(':')
    if (colonIndex < 0) continue
    const [key, value] = [line.slice(0, colonIndex).trim(), line.slice(colonIndex + 1).trim()]
    isInMapping = value === '' && /^ {2}(?!- )/.test(lines[index + 1] ?? '')
    if (value !== '') fields.set(key, parseLineValue(value))
    else if (isInMapping) fields.set(key, {})
    if (value === '') openKey = isInMapping ? '' : key
  }
  return Object.fromEntries(fields)
}

/** Qwen Code parses mappings without a prototype, so converting one to a string throws. */
function toText(value: unknown): string | undefined {
  const items: unknown[] = [value].flat(Infinity)
  return items.some(toFields) ? undefined : items.filter(isScalar).join()
}

export function loadQwenCodeSkill({ text }: SkillFile): LoadResult {
  const sections = splitFrontMatter(normalizeText(text), /^---\n/, /\n---(?:\n|$)/)
  if ('cause' in sections) return sections
  const standardResult = parseYaml(sections.yaml)
  if (!standardResult.ok && standardResult.problem === 'too-complex') return createYamlFailure(standardResult)
  const parsed = parseYamlLikeEemeli(sections.yaml)
  const yamlFields = parsed.ok ? toFields(parsed.data) : undefined
  const fields = yamlFields ?? parseLines(sections.yaml)
  const [name, description] = [toText(fields.name), toText(fields.description)]
  if (name === undefined) return createFailedLoad('wrong-type', 'name')
  if (!name) return createFailedLoad('no-name')
  if (description === undefined) return createFailedLoad('wrong-type', 'description')
  if (!description.trim()) return createFailedLoad('no-description')
  if (!NAME_PATTERN.test(name)) return createFailedLoad('name-characters')
  if (!Array.isArray(fields.allowedTools ?? [])) return createFailedLoad('wrong-type', 'allowedTools')
  if (typeof (fields.model ?? '') !== 'string') return createFailedLoad('wrong-type', 'model')
  const paths = fields.paths ?? []
  const patterns = Array.isArray(paths) ? paths.map((pattern) => toText(pattern)?.trim()) : [undefined]
  if (patterns.some((pattern) => pattern === undefined || OUTSIDE_PROJECT_PATTERN.test(pattern)))
    return createFailedLoad('wrong-type', 'paths')

  const { when_to_use: trigger, 'disable-model-invocation': manualFlag } = fields
  const isManual = manualFlag === true || manualFlag === 'true'
  return createSuccessfulLoad(name, description, {
    descriptionSuffix: typeof trigger === 'string' && trigger ? ` — ${trigger}` : undefined,
    frontMatter: yamlFields ? 'valid' : 'repaired',
    hidden: isManual ? 'manual-only' : patterns.some(Boolean) ? 'until-paths-match' : undefined,
  })
}
