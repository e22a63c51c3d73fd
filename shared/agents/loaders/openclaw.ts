import { toFields } from '../../skill/yaml.ts'
import { parseYamlLikeEemeli } from './dialects.ts'
import {
  createFailedLoad,
  createSuccessfulLoad,
  createYamlFailure,
  isQuoted,
  isScalar,
  normalizeText,
  splitFrontMatter,
  type FailedLoad,
  type LoadResult,
  type SkillFile,
} from './loader.ts'

const MAX_FILE_BYTES = 256_000

const stripQuotes = (value: string) => (isQuoted(value) ? value.slice(1, -1) : value)

const quoteLines = (yaml: string, linePattern: RegExp) =>
  yaml.replace(linePattern, (line, _quote, key: string, value: string) =>
    /^([|>][1-9+-]{0,2})?$/.test(value.trim()) ? line : `${key}: ${JSON.stringify(stripQuotes(value.trim()))}`,
  )
const quoteDescription = (yaml: string) => quoteLines(yaml, /^(["']?)(description)\1:([ \t].*)$/gm)
const quoteSummaries = (yaml: string) => quoteLines(yaml, /^(["']?)(read_when|summary)\1:(?=.*: )([ \t].*)$/gm)

/** OpenClaw quotes a free-text field only if the error is on its line, so the smallest repair that parses applies. */
function parseWithRepairs(yaml: string) {
  const firstAttempt = parseYamlLikeEemeli(yaml)
  if (firstAttempt.ok) return { parsed: firstAttempt, isRepaired: false }
  const candidates = [quoteSummaries(yaml), quoteDescription(yaml), quoteDescription(quoteSummaries(yaml))]
  return { parsed: candidates.map(parseYamlLikeEemeli).find(({ ok }) => ok) ?? firstAttempt, isRepaired: true }
}

/** Returns a look-up of each front matter field as text, which is how OpenClaw keeps them. */
export function parseOpenClawFields(text: string): { getField(key: string): string; isRepaired: boolean } | FailedLoad {
  const sections = splitFrontMatter(normalizeText(text), /^---[^\S\n]*(?=\n)/, /\n---[^\S\n]*(?:\n|$)/)
  if ('cause' in sections) return sections
  const { parsed, isRepaired } = parseWithRepairs(sections.yaml)
  if (!parsed.ok) return createYamlFailure(parsed)
  const fields = toFields(parsed.data) ?? {}
  const lines = sections.yaml.split('\n')
  function getField(key: string): string {
    const value = fields[key] ?? undefined
    if (isScalar(value)) return String(value).trim()
    // The line as written stands in for a null value, and for a collection that is written inline with a colon.
    const line = lines.findLast((candidate) => candidate.startsWith(`${key}:`))
    const rawValue = stripQuotes(line?.slice(key.length + 1).trim() ?? '').trim()
    // `{{placeholder}}` is a mapping whose key is a mapping, and the parser turns such a key back into YAML.
    const placeholder = /^\{\{([^{}:]*)\}\}$/.exec(rawValue)?.[1]
    if (placeholder) return JSON.stringify({ [`{ ${placeholder.trim()} }`]: null })
    return value === undefined || rawValue.includes(':') ? rawValue : JSON.stringify(value)
  }
  return { getField, isRepaired }
}

export function loadOpenClawSkill({ bytes, text, directoryName }: SkillFile): LoadResult {
  if (bytes.length > MAX_FILE_BYTES) return createFailedLoad('file-too-large')
  const fields = parseOpenClawFields(text)
  if ('cause' in fields) return fields
  const description = fields.getField('description')
  if (!description) return createFailedLoad('no-description')
  return createSuccessfulLoad(fields.getField('name') || directoryName.trim(), description, {
    frontMatter: fields.isRepaired ? 'repaired' : 'valid',
    hidden: /^(true|1|yes|on)$/i.test(fields.getField('disable-model-invocation')) ? 'manual-only' : undefined,
  })
}
