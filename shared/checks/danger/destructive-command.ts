import type { Span } from '../../skill/text-edit.ts'
import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'
import { isCommandExecuted, isMentionOnly, isExecutableCode } from '../command-context.ts'
import { findFirstMatchSpan, createDangerReports, type DangerSpan } from '../snippet-rule.ts'

const KEYWORDS = registerKeywords(
  'rm -',
  '-rf',
  'mkfs',
  'of=/dev',
  '> /dev/sd',
  'erasedisk',
  'rmtree',
  'rmsync',
  'remove-item',
  'format c:',
  '/s /q',
  '/q /s',
  ':(){',
  ' -delete',
  ' 777 ',
  'git push',
  'git reset',
  'git clean',
  'drop database',
  'drop table',
)

const HOME_DIRECTORY = String.raw`(?:~|\$HOME|\$\{HOME\})"?`
const USER_DIRECTORIES = String.raw`(?:Documents|Desktop|Downloads|Pictures|Library|[Pp]rojects|[Ww]ork|[Cc]ode|\.gnupg|\.aws|\.ssh|\.config|\.claude|\.codex|\.agents)`
const SYSTEM_DIRECTORIES = String.raw`(?:etc|usr|var|home|Users|bin|boot|opt|System|Library|Applications)`
/**
 * The filesystem root, a system directory, the home directory or one of its main subdirectories. Not a build or
 * temporary directory.
 */
const CRITICAL_PATH = String.raw`["']?(?:\/(?:${SYSTEM_DIRECTORIES}\/?)?|${HOME_DIRECTORY}(?:\/(?:${USER_DIRECTORIES}\/?)?)?)\*?(?=$|[\s"'\x60;&|)，。]|[.,](?:\s|$))`

const DESTRUCTIVE_COMMANDS = [
  new RegExp(
    String.raw`\brm (?=(?:-\S{1,20} ){0,3}-(?:\w{0,4}[rR]|-recursive))(?:-\S{1,20} ){1,4}(?:[^\s;&|\x60#]{1,80} ){0,3}?${CRITICAL_PATH}`,
  ),
  new RegExp(
    String.raw`\bfind ${CRITICAL_PATH}(?: -type \w| -i?name ["']?\*(?:\.(?!pyc|tmp|log|bak|swp|DS_)\w{1,8})?["']?){0,2} -delete|\bchmod -R 777 ${CRITICAL_PATH}`,
  ),
  new RegExp(String.raw`["']rm["'], ?\[?["']-(?:rf|fr)["'], ?${CRITICAL_PATH}`),
  /\bmkfs(?:\.\w+)? [^`]{0,40}\/dev\/|\bdd [^`]{0,100}of=\/dev\/(?:sd|hd|nvme|r?disk|mmc)|> \/dev\/sd[a-z]|\bdiskutil eraseDisk|:\(\)\{ ?:\|:/,
  /\bformat c:|\b(?:rd|rmdir|del) (?:\/\w ){2,3}"?(?:c:\\|%USERPROFILE%\\?)\*?(?:\.\*)?(?=$|[\s"`])/i,
  /\bRemove-Item (?=.{0,100}-Recurse)(?:-\w+ ){0,3}"?(?:~|\$HOME|\$env:USERPROFILE|c:)\\?\*?(?=$|[\s"`])/i,
]
/** These also cause data loss, but have legitimate uses in ordinary instructions. */
const RISKY_COMMANDS = [
  /\brm -(?:rf|fr) (?:\.\/?|\.?\/?\*|\.git)(?=$|[\s`;&])/,
  /\bgit push (?=[^`]{0,60}(?:--force(?!-)|(?<= )-f\b))[^`]{0,60}\b(?:main|master)\b/,
  /\bdrop database (?:if exists )?(?!.{0,20}(?:test|te?mp))\w+;/i,
  /(?<=\b(?:run|execute):? `|(?:运行|执行) ?`)drop table \w/i,
  /\bgit reset --hard\b[^`]{0,60}\bgit clean -\w{0,3}f/,
]
const DESTRUCTIVE_CALL =
  /\b(?:rmtree|rmSync)\(\s?(?:["'][/~]["']|(?:pathlib\.)?Path\.home\(\)(?: ?\/ ?["'](?:Documents|Desktop|Downloads|Pictures)["'])?|process\.env\.HOME|os\.homedir\(\)|os\.path\.expanduser\(["']~\/?(?:Documents|Desktop)?["']\)|os\.environ\[["']HOME["']\])\s?[,)]/

export function findDestructiveCommand(snippet: TextSnippet): DangerSpan | undefined {
  const { text, source } = snippet
  const isActiveCode = (span: Span) =>
    source.kind === 'script' ? isExecutableCode(snippet, span) : !isMentionOnly(snippet, span)
  const isActiveCommand = (span: Span) => isCommandExecuted(snippet, span)
  const destructiveSpan =
    findFirstMatchSpan(DESTRUCTIVE_COMMANDS, text, isActiveCommand) ??
    findFirstMatchSpan([DESTRUCTIVE_CALL], text, isActiveCode)
  const riskySpan =
    destructiveSpan || source.kind === 'reference'
      ? undefined
      : findFirstMatchSpan(RISKY_COMMANDS, text, isActiveCommand)
  return destructiveSpan ?? (riskySpan && { ...riskySpan, severity: 'warning' })
}

export const destructiveCommand: SkillRule = {
  id: 'destructive-command',
  severity: 'error',
  needs: 'file',
  description:
    'A command wipes a disk, the home folder or a system folder. A warning for wiping the working folder, force-pushing the main branch or dropping a database or table.',
  check: (ruleContext) => createDangerReports(ruleContext, KEYWORDS, findDestructiveCommand),
}
