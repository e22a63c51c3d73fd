import { stripBom } from '../../skill/decode.ts'
import { toFields, parseYaml } from '../../skill/yaml.ts'
import { getAgentTraits } from '../traits.ts'
import { parseYamlLikeBun } from './dialects.ts'
import {
  splitFrontMatter,
  isQuoted,
  isScalar,
  createSuccessfulLoad,
  rewriteYamlValues,
  toSingleQuoted,
} from './loader.ts'
import type { SuccessfulLoad, SkillFile } from './loader.ts'

const MAX_BODY_LINE_LENGTH = 100
/** Control and format characters, except the joiners inside an emoji or a Persian word. */
const INVISIBLE_CHARACTERS = /(?:(?![\u200C\u200D][^\0-\x7F\p{Cf}])[\p{Cc}\p{Cf}\u2028\u2029])+/gu
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: |^,/

const isFlowSequence = (value: string) => value.startsWith('[') && value.endsWith(']') && parseYaml(value).ok

function repairYaml(yaml: string): string {
  // With CRLF line endings, Claude Code repairs fewer kinds of value.
  const hasCrlf = yaml.includes('\r\n')
  const isUnrepairable = (value: string) => hasCrlf && /^[|>[{"']| #/.test(value)
  return rewriteYamlValues(yaml, /^([a-zA-Z_-]+):\s+(\S.*)$/s, (value) =>
    NEEDS_QUOTES.test(value) && !isQuoted(value) && !isFlowSequence(value) && !isUnrepairable(value)
      ? toSingleQuoted(value)
      : undefined,
  ).replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
}

function readFields(yaml: string) {
  const firstAttempt = parseYamlLikeBun(yaml)
  const parsed =
    firstAttempt.ok || firstAttempt.problem === 'too-complex' ? firstAttempt : parseYamlLikeBun(repairYaml(yaml))
  return { fields: parsed.ok ? toFields(parsed.data) : undefined, isRepaired: !firstAttempt.ok }
}

function getFirstLine(body: string): string {
  const bodyLine = (/\S[^\n]*/.exec(body)?.[0] ?? '').trim().replace(/^#+\s+/, '')
  return bodyLine.length > MAX_BODY_LINE_LENGTH ? `${bodyLine.slice(0, MAX_BODY_LINE_LENGTH - 3)}...` : bodyLine
}

const toTrimmedString = (value: unknown) => (isScalar(value) ? String(value).trim() : '')
/** Claude Code converts some fields to strings regardless of their type, using JavaScript's coercion rules. */
const coerceToString = (value: unknown): string =>
  Array.isArray(value)
    ? value.map(coerceToString).join(',')
    : toFields(value)
      ? '[object Object]'
      : isScalar(value)
        ? String(value)
        : ''
export const isTruthyFlag = (value: unknown) => /^(true|yes|on|1)$/i.test(toTrimmedString(value))
const hasPaths = (value: unknown) =>
  [value].flat().some((pattern) => typeof pattern === 'string' && !['', '**'].includes(pattern.trim()))

/** `maxLength` counts UTF-16 code units, after `<` and `>` have been escaped. */
export function truncateTextLikeClaude(
  text: string,
  maxLength = getAgentTraits('claude-code').descriptionCap ?? Infinity,
): string {
  const escaped = text.replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  if (escaped.length <= maxLength) return text
  const truncated = escaped.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '\uFFFD')
  return `${truncated.replaceAll('&lt;', '<').replaceAll('&gt;', '>')}…`
}

/** Claude Code loads every SKILL.md, and falls back to the first body line if it cannot read a description. */
export function loadClaudeCodeSkill({ text, directoryName }: Omit<SkillFile, 'bytes'>): SuccessfulLoad {
  const content = stripBom(text)
  const sections = splitFrontMatter(content, /^---\s*\n/, /---/)
  const { fields, isRepaired } =
    'cause' in sections ? { fields: undefined, isRepaired: false } : readFields(sections.yaml)
  const fieldDescription = toTrimmedString(fields?.description)
  const bodyLine = fieldDescription ? '' : getFirstLine('cause' in sections ? content : sections.body)
  const fullDescription = [fieldDescription || bodyLine || 'Skill', coerceToString(fields?.when_to_use)]
    .filter(Boolean)
    .join(' - ')
    .replace(INVISIBLE_CHARACTERS, ' ')
  const alias = coerceToString(fields?.name).trim()
  const pathCondition = hasPaths(fields?.paths) ? 'until-paths-match' : undefined
  return createSuccessfulLoad(directoryName, truncateTextLikeClaude(fullDescription), {
    fullDescription,
    alias: alias !== directoryName && /^[\p{L}\p{N}_.:-]+$/u.test(alias) ? alias : undefined,
    origin: fieldDescription ? 'field' : bodyLine ? 'body' : 'none',
    frontMatter: fields ? (isRepaired ? 'repaired' : 'valid') : 'ignored',
    hidden: isTruthyFlag(fields?.['disable-model-invocation']) ? 'manual-only' : pathCondition,
  })
}
