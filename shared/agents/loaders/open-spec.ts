import { stripBom } from '../../skill/decode.ts'
import { toFields, parseYaml } from '../../skill/yaml.ts'
import type { AgentTraits } from '../traits.ts'
import {
  truncateWithEllipsis,
  createFailedLoad,
  splitFrontMatter,
  isLongerThan,
  isScalar,
  createSuccessfulLoad,
  rewriteYamlValues,
  toSingleQuoted,
} from './loader.ts'
import { createYamlFailure, type SkillFile, type LoadResult } from './loader.ts'

const quoteColons = (yaml: string) =>
  rewriteYamlValues(yaml, /^([\w-]+):\s+([^\s"'|>].*)$/s, (value) =>
    /:\s/.test(value) ? toSingleQuoted(value) : undefined,
  )

/** Loads leniently, as the open spec recommends, plus the stricter `traits.requirements` known for the agent. */
export function loadOpenSpecSkill({ text, directoryName }: SkillFile, traits: AgentTraits): LoadResult {
  const { requirements = [], descriptionCap = Infinity, descriptionLimit = Infinity } = traits
  const sections = splitFrontMatter(stripBom(text), /^---[^\S\n]*(?=\n)/, /\n---[^\S\n]*(?:\n|$)/)
  if ('cause' in sections) return sections
  const firstAttempt = parseYaml(sections.yaml)
  const parsed =
    firstAttempt.ok || requirements.includes('valid-yaml') ? firstAttempt : parseYaml(quoteColons(sections.yaml))
  if (!parsed.ok) return createYamlFailure(parsed)
  const fields = toFields(parsed.data) ?? {}
  const name = isScalar(fields.name) ? String(fields.name).trim() : ''
  if (!name && requirements.includes('name')) return createFailedLoad('no-name')
  if (requirements.includes('plain-name') && !/^(?!-|.*--)[a-z0-9-]{1,64}(?<!-)$/.test(name))
    return createFailedLoad('name-characters')
  if (requirements.includes('name-as-folder') && name !== directoryName)
    return createFailedLoad('name-differs-from-folder')
  if (fields.description && !isScalar(fields.description)) return createFailedLoad('wrong-type', 'description')
  const fullDescription = isScalar(fields.description) ? String(fields.description).trim() : ''
  if (!fullDescription) return createFailedLoad('no-description')
  if (isLongerThan(fullDescription, descriptionLimit)) return createFailedLoad('description-too-long')
  const isManual = traits.fields.includes('disable-model-invocation') && fields['disable-model-invocation'] === true
  return createSuccessfulLoad(name || directoryName, truncateWithEllipsis(fullDescription, descriptionCap), {
    fullDescription,
    frontMatter: firstAttempt.ok ? 'valid' : 'repaired',
    hidden: isManual ? 'manual-only' : undefined,
  })
}
