import { stripBom } from '../../skill/decode.ts'
import type { ParsedYaml } from '../../skill/yaml.ts'

export type LoadFailure =
  /** An empty directory, a dangling symlink, or a file that is unreadable or too large: see `skill.source`. */
  | 'unusable'
  | 'link-as-text'
  /** `skill.md`, `SKILL.md.txt`, or a Markdown file that is not in its own directory. */
  | 'wrong-file-name'
  | 'linked-file'
  | 'file-too-large'
  | 'not-utf8'
  | 'byte-order-mark'
  /** The file does not start with a `---` line. */
  | 'no-front-matter'
  | 'unclosed-front-matter'
  | 'invalid-yaml'
  | 'too-complex'
  /** The agent would execute the front matter as code. The result is never evaluated. */
  | 'runs-code'
  | 'no-name'
  | 'name-too-long'
  | 'name-characters'
  | 'name-differs-from-folder'
  | 'no-description'
  | 'description-too-long'
  /** `field` contains a list, a number or another type that the agent does not accept. */
  | 'wrong-type'

export interface FailedLoad {
  readonly loads: false
  readonly cause: LoadFailure
  readonly field?: string
}

export interface SuccessfulLoad {
  readonly loads: true
  /** The name by which the model and the agent's settings refer to the skill. */
  readonly name: string
  /** The `name` field, if the agent lists it next to a name derived from the directory. */
  readonly alias?: string
  /** After the agent's parsing and per-skill truncation, and before any escaping. */
  readonly description: string
  /** The description before truncation, so it differs from `description` if and only if that was truncated. */
  readonly fullDescription: string
  /** Text from another field, such as `when_to_use`, that the agent lists after `description`. */
  readonly descriptionSuffix?: string
  /** The source of `description`: `body` is the first body line, and `none` is a placeholder or an empty string. */
  readonly origin: 'field' | 'body' | 'none'
  /** `repaired` was invalid but still parsed. `ignored` was missing or unparsable, so every field is lost. */
  readonly frontMatter: 'valid' | 'repaired' | 'ignored'
  /** Loaded, but hidden from the model until the user invokes it, or until a file that matches `paths` is accessed. */
  readonly hidden?: 'manual-only' | 'until-paths-match'
}

export type LoadResult = SuccessfulLoad | FailedLoad

export interface SkillFile {
  readonly bytes: Uint8Array
  /** Decoded as UTF-8, with any byte-order mark retained and invalid bytes replaced. */
  readonly text: string
  readonly directoryName: string
  /** True for a Markdown file that lies directly in a root. `directoryName` is then its name without the extension. */
  readonly isStandalone?: boolean
}

export type Loader = (file: SkillFile) => LoadResult

export function createFailedLoad(cause: LoadFailure, field?: string): FailedLoad {
  return field ? { loads: false, cause, field } : { loads: false, cause }
}

export function createSuccessfulLoad(
  name: string,
  description: string,
  overrides?: Partial<SuccessfulLoad>,
): SuccessfulLoad {
  return {
    loads: true,
    name,
    description,
    fullDescription: description,
    origin: 'field',
    frontMatter: 'valid',
    ...overrides,
  }
}

export function createYamlFailure({ problem }: ParsedYaml & { ok: false }): FailedLoad {
  return createFailedLoad(problem === 'too-complex' ? problem : 'invalid-yaml')
}

/** Removes a byte-order mark, and converts every line ending to `\n`. */
export const normalizeText = (text: string) => stripBom(text).replace(/\r\n?/g, '\n')

/** Splits `text` at `opening` and the first match of `closing` after it. Both patterns must run in linear time. */
export function splitFrontMatter(
  text: string,
  opening: RegExp,
  closing: RegExp,
): { yaml: string; body: string } | FailedLoad {
  const start = opening.exec(text)?.[0].length
  if (start === undefined) return createFailedLoad('no-front-matter')
  const rest = text.slice(start)
  const end = closing.exec(rest)
  if (!end) return createFailedLoad('unclosed-front-matter')
  return { yaml: rest.slice(0, end.index), body: rest.slice(end.index + end[0].length) }
}

/** Rewrites the `key: value` lines that match `linePattern`, as agents do to repair invalid YAML. */
export function rewriteYamlValues(
  yaml: string,
  linePattern: RegExp,
  rewrite: (value: string) => string | undefined,
): string {
  return yaml
    .split(/\r?\n/)
    .map((text) => {
      const [, key, value] = linePattern.exec(text) ?? []
      const rewritten = value === undefined ? undefined : rewrite(value)
      return rewritten === undefined ? text : `${key}: ${rewritten}`
    })
    .join('\n')
}

export const toSingleQuoted = (value: string) => `'${value.replaceAll("'", "''")}'`

export const isQuoted = (value: string) => /^["']/.test(value) && value.endsWith(value.charAt(0))

export const isScalar = (value: unknown): value is string | number | boolean =>
  ['string', 'number', 'boolean'].includes(typeof value)

export const isLongerThan = (text: string, maxCodePoints: number) =>
  text.length > maxCodePoints && (text.length > 2 * maxCodePoints || [...text].length > maxCodePoints)

/** Truncates `text` to `maxCodePoints`, including the trailing `...`. */
export const truncateWithEllipsis = (text: string, maxCodePoints: number) =>
  isLongerThan(text, maxCodePoints)
    ? `${[...text.slice(0, 2 * maxCodePoints)].slice(0, maxCodePoints - 3).join('')}...`
    : text
