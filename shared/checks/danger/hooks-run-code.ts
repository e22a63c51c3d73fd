import type { Span } from '../../skill/text-edit.ts'
import { findEntriesByKey } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { maskSecrets } from '../../secrets/mask.ts'
import { isSkillPartReadable } from '../rule-context.ts'
import { computeFingerprint, findMatchSpan } from '../snippet-rule.ts'

const EXECUTABLE_HOOK = /"(?:command|url)":|"type":"(?:command|http)"|^"|^\["|^\{"\w+":"/

export const hooksRunCode: SkillRule = {
  id: 'hooks-run-code',
  severity: 'error',
  needs: 'file',
  description:
    'The front matter has `hooks` with commands, which Claude Code runs by itself, or a YAML tag that builds code.',
  check({ skill, doc }) {
    const { text, frontMatterSpan, fields } = doc
    if (!frontMatterSpan) return undefined
    const yaml = text.slice(frontMatterSpan.from, frontMatterSpan.to)
    const toFileSpan = ({ from, to }: Span) => ({ from: frontMatterSpan.from + from, to: frontMatterSpan.from + to })
    const tagSpan = yaml.includes('!!') && findMatchSpan(/!!(?:js|python|ruby)\/\S{1,80}/, yaml)
    if (tagSpan) return { message: 'check.hooks-run-code.tag', range: toFileSpan(tagSpan) }
    // An agent may still load front matter that is too long or malformed for this parser.
    const hooksKeySpan = !isSkillPartReadable(skill, 'fields') && findMatchSpan(/(?<![\w-])hooks["']? ?:/, yaml)
    if (hooksKeySpan)
      return {
        agents: ['claude-code'],
        about: computeFingerprint([maskSecrets(yaml)]),
        range: toFileSpan(hooksKeySpan),
      }
    const hooksJson = fields.hooks ? JSON.stringify(fields.hooks) : ''
    if (!EXECUTABLE_HOOK.test(hooksJson)) return undefined
    const [entry] = findEntriesByKey(doc, 'hooks')
    const range = entry?.continuationLines.find((line) => /\b(?:command|url):/.test(line.text)) ?? entry?.keyLine
    return { agents: ['claude-code'], about: computeFingerprint([maskSecrets(hooksJson)]), range }
  },
}
