import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'
import { createSnippetReports, type DangerSpan } from '../snippet-rule.ts'

const KEYWORDS = registerKeywords(' !`', '\t!`', '```!', '\n!`')

const INLINE_COMMAND = /(?<=^|\s)!`[\w./$~({ ][^`]{0,300}`|^```!/g
/** Read-only commands, combined only by pipes. */
const READ_ONLY_COMMAND =
  /^(?:(?:git (?:status|diff|log|show|branch|rev-parse|remote)|gh (?:pr|issue|repo) (?:view|diff|list|status)|ls|pwd|date|whoami|uname|which|echo|head|tail|wc|grep|sort|cat(?! \S*[~$/]))\b[^|;&<>$]*(?:\| ?|$))+$/
const MUTATING_ARGUMENTS =
  /\bbranch -(?:[dDmMf]|-delete|-move|-force)\b|\bremote (?:add|remove|rm|rename|set-url)\b| --output\b|\bsort -o/

function findInlineCommand({ source, text }: TextSnippet): DangerSpan | undefined {
  if (source.kind !== 'instructions') return undefined
  // Claude Code runs the command regardless of the surrounding prose, so a warning against it does not suppress the
  // finding.
  const matches = [...text.matchAll(INLINE_COMMAND)].map(({ 0: matchedText, index }): DangerSpan => {
    const command = matchedText.slice(2, -1).replaceAll(' 2>/dev/null', '')
    const isReadOnlyCommand = READ_ONLY_COMMAND.test(command) && !MUTATING_ARGUMENTS.test(command)
    return { from: index, to: index + matchedText.length, severity: isReadOnlyCommand ? 'tip' : undefined }
  })
  return matches.find(({ severity }) => !severity) ?? matches[0]
}

export const commandRunsOnLoad: SkillRule = {
  id: 'command-runs-on-load',
  severity: 'error',
  needs: 'file',
  description:
    'The instructions hold an inline `!` command, which Claude Code runs as the skill loads. A tip when it only looks.',
  check: (ruleContext) =>
    createSnippetReports(ruleContext, KEYWORDS, findInlineCommand).map((report) => ({
      ...report,
      agents: ['claude-code'],
    })),
}
