import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import { isMentionOnly } from '../command-context.ts'
import { createSnippetReports, type DangerSpan } from '../snippet-rule.ts'
import type { SkillRule } from '../rule.ts'
import { isInDocString } from './script-search.ts'

const KEYWORDS = registerKeywords('/users/', '/home/', ':\\users', ':\\\\users')

const HOME_PATH =
  /(?<![\w./}-])(?:\/Users\/|\/home\/|[A-Za-z]:(?:\\{1,2}|\/)Users(?:\\{1,2}|\/))([\p{L}\p{N}][\p{L}\p{N}._-]{1,30})(?=[\\/"'`]|$| (?:&&|\p{Lu}\p{L}{1,20}[\\/]))/u
const GENERIC_USER_NAME =
  /user|name|your|^(?:you|me|my\w*|x+|foo|example|test|dev|someone|shared|public|default|runner|node|app|ubuntu|linuxbrew|vscode|jovyan|claude|oai|sandbox|site|agent|docker|git|www|pi)$/i
const SHARED_HOME = /^(?:shared|public|default|linuxbrew)$/i

function findHomePath(snippet: TextSnippet): DangerSpan | undefined {
  const { source, text, from: offset } = snippet
  const match = source.kind === 'reference' ? null : HOME_PATH.exec(text)
  // An agent substitutes a placeholder user name in the instructions, but a script uses the path literally.
  if (!match || (source.kind === 'script' ? SHARED_HOME : GENERIC_USER_NAME).test(match[1] ?? '')) return undefined
  const span = { from: match.index, to: match.index + match[0].length }
  if (source.kind === 'script') {
    return /^\s*(?:#|\/\/|\*)/.test(text) || isInDocString(source, offset + span.from) ? undefined : span
  }
  return isMentionOnly(snippet, span) || /^\s*\/\/|=>|example|e\.g\.|例如|示例|如 ?`/i.test(text) ? undefined : span
}

export const fixedHomePath: SkillRule = {
  id: 'fixed-home-path',
  severity: 'warning',
  impact: 'portability',
  needs: 'file',
  description:
    "A script or the instructions name one person's home folder. A tip when the skill lies in that very folder.",
  check: (ruleContext) =>
    createSnippetReports(ruleContext, KEYWORDS, (snippet) => {
      const hit = findHomePath(snippet)
      const homePath = hit && snippet.text.slice(hit.from, hit.to).replaceAll('\\\\', '\\')
      return hit && homePath && ruleContext.skill.path.startsWith(homePath) ? { ...hit, severity: 'tip' } : hit
    }),
}
