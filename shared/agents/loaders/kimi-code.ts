import { parseYaml, toFields } from '../../skill/yaml.ts'
import { getAgentTraits } from '../traits.ts'
import { parseLegacyJsYaml } from './dialects.ts'
import {
  createFailedLoad,
  createSuccessfulLoad,
  createYamlFailure,
  splitFrontMatter,
  type LoadResult,
  type SkillFile,
} from './loader.ts'

const MODEL_INVOCABLE_TYPES: readonly unknown[] = [undefined, 'prompt', 'inline']
const HIDDEN_TYPES: readonly unknown[] = ['flow', 'reference']
const MAX_BODY_LINE_LENGTH = 240

const toTrimmedString = (value: unknown) => (typeof value === 'string' && value.trim()) || undefined

/** `maxLength` counts UTF-16 code units, including the trailing `...`. No grapheme is split. */
function truncateAtGrapheme(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text
  return `${text.slice(0, new Intl.Segmenter().segment(text).containing(maxLength - 3)?.index)}...`
}

/** Like version 3, js-yaml 4 accepts deficient indentation, and resolves dates and `1_000`. It rejects tabs as indentation. */
function parseLikeKimi(yaml: string) {
  const parsed = parseYaml(yaml)
  if (!parsed.ok)
    return parsed.problem === 'tab-indent' || /^ +\t[ \t]*- /m.test(yaml) ? parsed : parseLegacyJsYaml(yaml)
  return /^(name|description):\s+[-+]?\d+[-_]\d|^<</m.test(yaml) ? parseLegacyJsYaml(yaml) : parsed
}

function getFirstBodyLine(body: string): string {
  const line = body.trim().split('\n', 1)[0]?.trim() || 'No description provided.'
  return line.length > MAX_BODY_LINE_LENGTH ? `${line.slice(0, MAX_BODY_LINE_LENGTH - 1)}…` : line
}

export function loadKimiCodeSkill({ text, directoryName, isStandalone }: SkillFile): LoadResult {
  const sections = splitFrontMatter(text, /^[^\S\n]*---[^\S\n]*(?=\n)/, /\n[^\S\n]*---[^\S\n]*(?:\n|$)/)
  if ('cause' in sections) return sections
  const parsed = parseLikeKimi(sections.yaml.trim())
  if (!parsed.ok) return createYamlFailure(parsed)
  const fields = toFields(parsed.data) ?? {}
  // Of several spellings of a field, the last in the file wins.
  const getField = (spelling: RegExp) => Object.entries(fields).findLast(([key]) => spelling.test(key))?.[1]
  const type = toTrimmedString(fields.type) ?? fields.type
  if (!MODEL_INVOCABLE_TYPES.includes(type) && !HIDDEN_TYPES.includes(type))
    return createFailedLoad('wrong-type', 'type')

  const name = toTrimmedString(fields.name) ?? (isStandalone ? directoryName : undefined)
  if (!name) return createFailedLoad('no-name')
  const fieldDescription = toTrimmedString(fields.description)
  if (!fieldDescription && !isStandalone) {
    const isMistyped = Boolean(fields.description) && typeof fields.description !== 'string'
    return isMistyped ? createFailedLoad('wrong-type', 'description') : createFailedLoad('no-description')
  }
  const fullDescription = fieldDescription ?? getFirstBodyLine(sections.body)
  const trigger = getField(/^(when-to-use|when_to_use|whenToUse)$/)
  const isManual = getField(/^(disable-model-invocation|disable_model_invocation|disableModelInvocation)$/) === true
  const { descriptionCap = Infinity } = getAgentTraits('kimi-code-cli')
  return createSuccessfulLoad(name, truncateAtGrapheme(fullDescription, descriptionCap), {
    fullDescription,
    origin: fieldDescription ? 'field' : 'body',
    descriptionSuffix: typeof trigger === 'string' && trigger ? `\n  When to use: ${trigger}` : undefined,
    hidden: isManual || HIDDEN_TYPES.includes(type) ? 'manual-only' : undefined,
  })
}
