import { parseGrayMatterYaml } from '../../skill/gray-matter.ts'
import { parseYaml, type ParsedYaml, type YamlOptions } from '../../skill/yaml.ts'

// Nearly all front matter is valid and parses identically everywhere. These functions emulate the differences between
// the agents' parsers.

/** Parses with js-yaml 3, as OpenCode does. */
export function parseLegacyJsYaml(yaml: string): ParsedYaml {
  const standardResult = parseYaml(yaml)
  if (!standardResult.ok && standardResult.problem === 'too-complex') return standardResult
  try {
    return { ok: true, data: parseGrayMatterYaml(yaml) }
  } catch (error) {
    return standardResult.ok ? { ok: false, problem: 'syntax', reason: String(error), line: 1 } : standardResult
  }
}

/**
 * Most parsers accept an unindented continuation line in a quoted scalar or flow sequence, which the YAML spec forbids.
 */
export function parseYamlLeniently(yaml: string, options?: YamlOptions): ParsedYaml {
  const parsed = parseYaml(yaml, options)
  const isUnindented = !parsed.ok && parsed.reason === 'deficient indentation'
  return isUnindented && !/^\t/m.test(yaml) ? parseLegacyJsYaml(yaml) : parsed
}

/**
 * Emulates the Rust parser of Codex and Copilot, which rejects a tab-only line and treats U+2028 and U+2029 as line
 * breaks.
 */
export function parseYamlLikeLibyaml(yaml: string, options?: YamlOptions): ParsedYaml {
  if (/^\t[ \t]*$/m.test(yaml)) return { ok: false, problem: 'tab-indent', reason: 'a line of tabs', line: 1 }
  return parseYamlLeniently(yaml.replace(/[\u2028\u2029]/g, '\n'), { allowUnknownTags: true, ...options })
}

/** Emulates the `yaml` package of Qwen Code and OpenClaw, which agrees with Bun's parser but rejects duplicate keys. */
export const parseYamlLikeEemeli = (yaml: string) => parseYamlLikeBun(yaml, { allowUnknownTags: true })

/** Emulates Bun's parser in Claude Code, which accepts an unindented closing bracket. */
export function parseYamlLikeBun(
  yaml: string,
  options: YamlOptions = { lastKeyWins: true, allowUnknownTags: true },
): ParsedYaml {
  const parsed = parseYaml(yaml, options)
  return parsed.ok ? parsed : parseYaml(yaml.replace(/^(?=[\]}])/gm, ' '), options)
}
