import { isUtf8 } from '../../skill/decode.ts'
import { toFields, parseYaml } from '../../skill/yaml.ts'
import { getAgentTraits } from '../traits.ts'
import { parseYamlLikeLibyaml } from './dialects.ts'
import {
  truncateWithEllipsis,
  createFailedLoad,
  splitFrontMatter,
  isLongerThan,
  isScalar,
  createSuccessfulLoad,
  rewriteYamlValues,
} from './loader.ts'
import { toSingleQuoted, createYamlFailure, type FailedLoad, type SkillFile, type LoadResult } from './loader.ts'

const MAX_NAME_LENGTH = 64

function repairYaml(yaml: string): string {
  return rewriteYamlValues(yaml, /^([^:]+):\s+(\S.*)$/s, (rawValue) => {
    if (/^["'|>]/.test(rawValue)) return undefined
    const value = rawValue.split(/\s#/, 1)[0]?.trimEnd() ?? ''
    const isInvalid = /:\s/.test(value) || (/^[[{@`]/.test(value) && !parseYaml(value).ok)
    return isInvalid ? toSingleQuoted(value) : undefined
  })
}

const toSingleLine = (value: unknown) =>
  isScalar(value)
    ? String(value)
        .replace(/\p{White_Space}+/gu, ' ')
        .replace(/^ | $/g, '')
    : ''

const isScalarOrNullish = (value: unknown) => value === undefined || value === null || isScalar(value)

/** Codex reads only `name`, `description` and `metadata`, so only those must be unique and of the correct type. */
function readFields(yaml: string): { name: string; description: string } | FailedLoad {
  const parsed = parseYamlLikeLibyaml(yaml, { lastKeyWins: true })
  if (!parsed.ok) return createYamlFailure(parsed)
  const keys = yaml.match(/^(name|description|metadata)(?= *:)/gm) ?? []
  if (!parseYaml(yaml).ok && new Set(keys).size < keys.length) return createFailedLoad('invalid-yaml')
  const fields = toFields(parsed.data) ?? {}
  const { metadata = null } = fields
  const invalidField = ['name', 'description'].find((field) => !isScalarOrNullish(fields[field]))
  if (invalidField) return createFailedLoad('wrong-type', invalidField)
  if (metadata !== null && !(toFields(metadata) && isScalarOrNullish(toFields(metadata)?.['short-description']))) {
    return createFailedLoad('wrong-type', 'metadata')
  }
  const getFieldText = (field: string) => {
    const parsedAsText =
      typeof fields[field] === 'string' ? parsed : parseYaml(yaml, { lastKeyWins: true, textOnly: true })
    return toSingleLine(
      fields[field] === null || !parsedAsText.ok ? fields[field] : toFields(parsedAsText.data)?.[field],
    )
  }
  return { name: getFieldText('name'), description: getFieldText('description') }
}

export function loadCodexSkill(file: SkillFile): LoadResult {
  if (!isUtf8(file.bytes, file.text)) return createFailedLoad('not-utf8')
  if (file.text.startsWith('\uFEFF')) return createFailedLoad('byte-order-mark')
  const sections = splitFrontMatter(file.text, /^[^\S\n]*---[^\S\n]*(?=\n)/, /\n[^\S\n]*---[^\S\n]*(?:\n|$)/)
  if ('cause' in sections) return sections
  const firstAttempt = readFields(sections.yaml)
  const fields =
    'cause' in firstAttempt && firstAttempt.cause !== 'too-complex'
      ? readFields(repairYaml(sections.yaml))
      : firstAttempt
  if ('cause' in fields) return fields
  const name = fields.name || toSingleLine(file.directoryName)
  const fullDescription = fields.description
  if (isLongerThan(name, MAX_NAME_LENGTH)) return createFailedLoad('name-too-long')
  if (!fullDescription) return createFailedLoad('no-description')
  const description = truncateWithEllipsis(fullDescription, getAgentTraits('codex').descriptionCap ?? Infinity)
  return createSuccessfulLoad(name, description, {
    fullDescription,
    frontMatter: fields === firstAttempt ? 'valid' : 'repaired',
  })
}
