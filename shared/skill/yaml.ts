import {
  CORE_SCHEMA,
  defineScalarTag,
  FAILSAFE_SCHEMA,
  legacyMapTag,
  loadAll,
  YAML11_SCHEMA,
  YAMLException,
} from 'js-yaml'
import { parsePlainYaml } from './plain-yaml.ts'

/** `too-complex` is an alias bomb, a circular alias, or excessive nesting or length. */
export type YamlProblem = 'too-complex' | 'duplicate-key' | 'tab-indent' | 'syntax'

/** `data` is shared between callers, and is null for empty text. `line` is 1-based within the front matter. */
export type ParsedYaml =
  | { readonly ok: true; readonly data: unknown }
  | { readonly ok: false; readonly problem: YamlProblem; readonly reason: string; readonly line: number }

export interface YamlOptions {
  readonly lastKeyWins?: boolean
  /** Parses all scalars, such as `1.10` and `true`, as strings. */
  readonly textOnly?: boolean
  /** Ignores an unknown tag (a leading `!word`), which a strict parser rejects. */
  readonly allowUnknownTags?: boolean
  /** Resolves scalars as YAML 1.1 does: `yes` is a boolean, and `10:30` a number. */
  readonly isVersion11?: boolean
}

/** Fifty times the longest real front matter. */
export const MAX_FRONT_MATTER_CHARACTERS = 100_000
const MAX_DEPTH = 64
/** The maximum number of characters and values that alias expansion may add to a document. */
const MAX_ALIAS_GROWTH = 100_000
/** Enough for the front matter of over 10,000 skills. */
const MAX_CACHED_CHARACTERS = 8_000_000

/** `{{placeholder}}` is valid YAML, a mapping whose key is a mapping, and only `legacyMapTag` accepts such keys. */
const SCHEMA = CORE_SCHEMA.withTags(legacyMapTag)
const WILDCARD_TAGS = ['!', 'tag:yaml.org,2002:'].map((prefix) =>
  defineScalarTag(prefix, { matchByTagPrefix: true, resolve: (source) => source, identify: () => false }),
)

const parseCache = new Map<string, ParsedYaml>()
let cachedCharacterCount = 0

function exceedsExpandedSize(data: unknown, limit: number): boolean {
  const pending = [data]
  let size = 0
  while (pending.length > 0 && size <= limit) {
    const value = pending.pop()
    if (typeof value === 'string') size += value.length
    if (typeof value !== 'object' || value === null) continue
    for (const child of Object.values(value)) {
      pending.push(child)
      size++
    }
  }
  return size > limit
}

function classifyYamlError(reason: string): YamlProblem {
  if (reason.includes('exceeded max')) return 'too-complex'
  if (reason.startsWith('duplicated mapping key')) return 'duplicate-key'
  return reason.startsWith('tab characters') ? 'tab-indent' : 'syntax'
}

/** Parses an entire YAML file of any length. Never throws. */
export function parseYamlFile(
  text: string,
  { lastKeyWins = false, textOnly, allowUnknownTags, isVersion11 }: YamlOptions = {},
): ParsedYaml {
  try {
    const baseSchema = textOnly ? FAILSAFE_SCHEMA : isVersion11 ? YAML11_SCHEMA : SCHEMA
    const schema = allowUnknownTags ? baseSchema.withTags(WILDCARD_TAGS) : baseSchema
    const [data = null, ...extraDocuments] = loadAll(text, { schema, maxDepth: MAX_DEPTH, json: lastKeyWins })
    if (extraDocuments.length > 0) return { ok: false, problem: 'syntax', reason: 'more than one document', line: 1 }
    if (text.includes('*') && exceedsExpandedSize(data, text.length + MAX_ALIAS_GROWTH)) {
      return { ok: false, problem: 'too-complex', reason: 'aliases expand too far', line: 1 }
    }
    return { ok: true, data }
  } catch (error) {
    const { reason, mark } = error instanceof YAMLException ? error : { reason: String(error), mark: undefined }
    return { ok: false, problem: classifyYamlError(reason), reason, line: (mark?.line ?? 0) + 1 }
  }
}

/**
 * Parses front matter as YAML 1.2 and never throws. The result is cached by text, ignoring line ending style and the
 * newlines next to the `---` lines, so that all agents and checks share one parse.
 */
export function parseYaml(frontMatter: string, options: YamlOptions = {}): ParsedYaml {
  if (frontMatter.length > MAX_FRONT_MATTER_CHARACTERS)
    return { ok: false, problem: 'too-complex', reason: 'too long', line: 1 }
  const normalizedText = frontMatter.includes('\r') ? frontMatter.replace(/\r\n?/g, '\n') : frontMatter
  const trimmed = normalizedText.slice(
    normalizedText.startsWith('\n') ? 1 : 0,
    normalizedText.endsWith('\n') ? -1 : undefined,
  )
  let parsed = parseCache.get(trimmed)
  if (!parsed) {
    if ((cachedCharacterCount += trimmed.length) > MAX_CACHED_CHARACTERS) {
      parseCache.clear()
      cachedCharacterCount = trimmed.length
    }
    // Copies the string, because a slice would retain the entire source file in memory.
    const copy = `${trimmed}\n`.slice(0, -1)
    const data = parsePlainYaml(copy)
    parsed = data ? { ok: true, data } : parseYamlFile(`${copy}\n`)
    parseCache.set(copy, parsed)
  }
  const needsReparse =
    options.textOnly || options.isVersion11 || (!parsed.ok && (options.lastKeyWins || options.allowUnknownTags))
  return needsReparse ? parseYamlFile(`${trimmed}\n`, options) : parsed
}

/** Returns `value` if it is a mapping, and otherwise undefined. */
export function toFields(value: unknown): Readonly<Record<string, unknown>> | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : undefined
}
