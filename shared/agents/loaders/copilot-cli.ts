import { stripBom } from '../../skill/decode.ts'
import { toFields } from '../../skill/yaml.ts'
import { getAgentTraits } from '../traits.ts'
import { parseYamlLikeLibyaml } from './dialects.ts'
import {
  createFailedLoad,
  splitFrontMatter,
  createSuccessfulLoad,
  createYamlFailure,
  type SkillFile,
  type LoadResult,
} from './loader.ts'

const MAX_NAME_LENGTH = 64
const FALLBACK_BODY_LINE_COUNT = 3

const isString = (value: unknown) => typeof value === 'string'
const isBoolean = (value: unknown) => typeof value === 'boolean'

/** A field value of any other type prevents the skill from loading. */
const FIELD_VALIDATORS: Readonly<Record<string, (value: unknown) => boolean>> = {
  name: isString,
  description: isString,
  'argument-hint': (value) => value === null || isString(value),
  'allowed-tools': (value) => isString(value) || (Array.isArray(value) && value.every(isString)),
  'user-invocable': isBoolean,
  'disable-model-invocation': isBoolean,
}

function getFirstLines(body: string): string {
  const lines = body.split('\n').map((line) => line.trim())
  return lines
    .filter((line) => line && !line.startsWith('#'))
    .slice(0, FALLBACK_BODY_LINE_COUNT)
    .join(' ')
}

/**
 * Copilot extracts the front matter without its final newline, so a trailing `|` or `>` block scalar loses that
 * newline.
 */
function endsInDescriptionBlock(yaml: string): boolean {
  const lines = yaml.split(/\r?\n/)
  const lastKey = lines.findLast((line) => /^\S/.test(line)) ?? ''
  return /^description: +[|>]/.test(lastKey) && lines.at(-1)?.trim() !== ''
}

export function loadCopilotCliSkill({ text, directoryName }: SkillFile): LoadResult {
  const sections = splitFrontMatter(stripBom(text), /^---[^\S\n]*(?=\n)/, /\r?\n---[^\S\n]*(?:\n|$)/)
  if ('cause' in sections) return sections
  const parsed = parseYamlLikeLibyaml(sections.yaml)
  if (!parsed.ok) return createYamlFailure(parsed)
  const fields = toFields(parsed.data)
  for (const [field, isValid] of Object.entries(FIELD_VALIDATORS)) {
    if (fields?.[field] !== undefined && !isValid(fields[field])) return createFailedLoad('wrong-type', field)
  }
  const name = (isString(fields?.name) ? fields.name : directoryName).trim()
  if (name.length > MAX_NAME_LENGTH) return createFailedLoad('name-too-long')
  if (!/^[a-z0-9][\w.: -]*$/i.test(name)) return createFailedLoad('name-characters')

  const limit = getAgentTraits('copilot-cli').descriptionLimit ?? Infinity
  let fieldDescription = isString(fields?.description) ? fields.description : undefined
  if (fieldDescription?.endsWith('\n') && endsInDescriptionBlock(sections.yaml))
    fieldDescription = fieldDescription.slice(0, -1)
  if (fieldDescription && fieldDescription.length > limit) return createFailedLoad('description-too-long')
  const description = fieldDescription ?? getFirstLines(sections.body).slice(0, limit)
  return createSuccessfulLoad(name.replace(/ +/g, '-'), description, {
    origin: description.trim() ? (fieldDescription ? 'field' : 'body') : 'none',
    frontMatter: fields ? 'valid' : 'ignored',
    hidden: fields?.['disable-model-invocation'] === true ? 'manual-only' : undefined,
  })
}
