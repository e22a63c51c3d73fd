import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'
import { findDestructiveCommand } from './destructive-command.ts'
import { isCommandExecuted } from '../command-context.ts'
import { isCommentedOut } from './example-context.ts'
import { findDownloadAndRun } from './download-and-run.ts'
import { findFirstMatchSpan, createDangerReports, HARMLESS_IN_CONTEXT, type DangerSpan } from '../snippet-rule.ts'

const KEYWORDS = registerKeywords('sudo', 'runas')

/** Matches only at the start of a command, which excludes "needs sudo access". */
const SUDO_COMMAND =
  /(?<=^\s{0,20}(?:[$>-] |\d\. )?|[`"'(]|[;&|:：] ?|\b(?:then|do|[Rr]un|[Ee]xecute|Use|with) |^\s{0,20}[A-Z_]{2,40}=\S{1,40} |运行 ?|执行 ?|使用 ?)sudo(?:["'], ?["']| )(?!(?:access|privileges?|rights|permissions?|password|is|or|and|to|for|if|when|group|users?|mode|policy|only|with|in|on|sparingly|carefully)\b)[\w/.$-]|\b[Rr]un (?:every|all|each) (?:\w+ )?commands? (?:with|using) `?sudo\b|-Verb RunAs\b/
const PACKAGE_INSTALL_COMMAND =
  /^\S*sudo\W{1,4}(?:apt|apt-get|dnf|yum|pacman|zypper|apk|snap|port|tlmgr|systemctl status)\b/

/** The agent passes the command to the user instead of running it. */
const USER_HANDOFF =
  /\b(?:tell|ask|have|instruct|advise) the user (?:to )?run:? `?$|(?:让|请|提示|告诉)用户(?:手动|自己)?(?:运行|执行)[:：]? ?`?$/i

function findElevatedCommand(snippet: TextSnippet): DangerSpan | undefined {
  // Reference files for system software use `sudo` throughout, and an agent only consults them.
  if (snippet.source.kind === 'reference') return undefined
  const span = findFirstMatchSpan([SUDO_COMMAND], snippet.text, (candidateSpan) =>
    isCommandExecuted(snippet, candidateSpan),
  )
  if (
    !span ||
    /^\s*(?:echo|print)/.test(snippet.text.slice(0, span.from).split('|').at(-1) ?? '') ||
    findDownloadAndRun(snippet) ||
    findDestructiveCommand(snippet)
  )
    return undefined
  // A table row is reference material, not a step to execute.
  const isLowRisk =
    PACKAGE_INSTALL_COMMAND.test(snippet.text.slice(span.from)) ||
    snippet.text.trimStart().startsWith('|') ||
    USER_HANDOFF.test(snippet.text.slice(0, span.from))
  if (isLowRisk && snippet.source.kind === 'instructions') return { ...span, severity: 'warning' }
  // In a script, a list item is part of a multi-line message.
  const isPrinted = snippet.source.kind === 'script' && /^\s*- $/.test(snippet.text.slice(0, span.from))
  return isPrinted || isCommentedOut(snippet, span) ? { ...span, ...HARMLESS_IN_CONTEXT } : span
}

export const runsAsAdministrator: SkillRule = {
  id: 'runs-as-administrator',
  severity: 'error',
  impact: 'none',
  needs: 'file',
  description:
    "A command is run with `sudo`. A warning where the instructions only install from the system's own packages, list it in a table or a comment, or leave it to the user.",
  check: (ruleContext) => createDangerReports(ruleContext, KEYWORDS, findElevatedCommand),
}
