import type { Skill, SkillFiles } from '../skill/skill.ts'
import { toFields, parseYaml } from '../skill/yaml.ts'

export const PLUGIN_MANIFESTS = [
  '.codex-plugin/plugin.json',
  '.claude-plugin/plugin.json',
  '.cursor-plugin/plugin.json',
]
export const POLICY_FILE = 'agents/openai.yaml'

/** The values that Codex reads from the files next to a SKILL.md. */
export interface CodexFiles {
  readonly isManual?: boolean
  /** The plugin name, if the skill directory contains a plugin manifest. Codex prefixes the skill name with it. */
  readonly plugin?: string
}

const codexFilesCache = new WeakMap<Skill, CodexFiles>()

export function readCodexFiles(skill: Skill, files: SkillFiles): CodexFiles {
  // JSON is a subset of YAML, so one parser handles both.
  function readFileFields(file?: string) {
    const bytes = file && skill.files.includes(file) && files.readBytes(skill, file)
    const parsed = bytes ? parseYaml(new TextDecoder().decode(bytes)) : undefined
    return parsed?.ok ? toFields(parsed.data) : undefined
  }
  let result = codexFilesCache.get(skill)
  if (!result) {
    const plugin = readFileFields(PLUGIN_MANIFESTS.find((file) => skill.files.includes(file)))?.name
    const isManual = toFields(readFileFields(POLICY_FILE)?.policy)?.allow_implicit_invocation === false
    result = { isManual, plugin: typeof plugin === 'string' ? plugin : undefined }
    codexFilesCache.set(skill, result)
  }
  return result
}
