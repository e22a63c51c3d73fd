import { stripBom } from '../../skill/decode.ts'
import { toFields, parseYaml, type ParsedYaml } from '../../skill/yaml.ts'
import { parseLegacyJsYaml } from './dialects.ts'
import {
  createFailedLoad,
  createSuccessfulLoad,
  rewriteYamlValues,
  createYamlFailure,
  type SkillFile,
  type LoadResult,
} from './loader.ts'

/** OpenCode's older parser accepts some invalid input, such as tabs, and resolves more scalars as dates and numbers. */
function parseLikeOpenCode(yaml: string): ParsedYaml {
  const parsed = parseYaml(yaml)
  return parsed.ok && !/^(name|description):\s+[-+]?\d|^<</m.test(yaml) ? parsed : parseLegacyJsYaml(yaml)
}

function repairYaml(yaml: string): string {
  return rewriteYamlValues(yaml, /^([a-zA-Z_]\w*)\s*:(.*)$/s, (rawValue) => {
    const value = rawValue.trim()
    return value.includes(':') && !/^["']/.test(value) ? `|-\n  ${value}` : undefined
  })
}

export function loadOpenCodeSkill({ text }: SkillFile): LoadResult {
  const content = stripBom(text)
  const opening = /^---(?!-)([^\n]*)/.exec(content)
  if (!opening) return createFailedLoad('no-front-matter')
  const language = opening[1]?.trim() ?? ''
  if (/^(js|javascript)$/i.test(language)) return createFailedLoad('runs-code')
  const isJson = /^---json\s*\{/.test(content)
  if (!isJson && !/^(ya?ml)?$/i.test(language)) return createFailedLoad('no-front-matter')
  const end = content.indexOf('\n---')
  const yaml = content.slice(language ? opening[0].length : '---'.length, end < 0 ? undefined : end)
  const firstAttempt = parseLikeOpenCode(yaml)
  const canRepair = end >= 0 && /^---\r?\n/.test(text)
  const parsed = firstAttempt.ok || !canRepair ? firstAttempt : parseLikeOpenCode(repairYaml(yaml))
  if (!parsed.ok) return end < 0 ? createFailedLoad('unclosed-front-matter') : createYamlFailure(parsed)
  const { name, description } = toFields(parsed.data) ?? {}
  if (typeof name !== 'string') return name ? createFailedLoad('wrong-type', 'name') : createFailedLoad('no-name')
  if (typeof description !== 'string')
    return description ? createFailedLoad('wrong-type', 'description') : createFailedLoad('no-description')
  return createSuccessfulLoad(name, description, {
    origin: description ? 'field' : 'none',
    frontMatter: firstAttempt.ok ? 'valid' : 'repaired',
  })
}
