import { dedupeByName } from '../../name-order.ts'
import type { CheckContext } from '../finding.ts'
import type { SourceRange, RuleContext } from '../rule.ts'
import { memoizeByRuleContext } from '../rule-context.ts'
import { getBaseName, getSkillScripts, createSourceRange, type Script } from '../texts.ts'
import { createWordSet } from '../word-set.ts'
import { findCodeMatches } from './script-search.ts'

export interface ProgramUse {
  readonly name: string
  readonly script: Script
  readonly range: SourceRange
}

const SHELL_KEYWORDS_AND_BUILTINS =
  createWordSet(`if then else elif fi for while until do done case esac in function select time coproc alias bg
  bind break builtin caller cd command compgen complete compopt continue declare dirs disown echo enable eval exec exit export
  false fc fg getopts hash help history jobs kill let local logout mapfile popd print printf pushd pwd read readarray readonly
  return set setopt shift shopt source suspend test times trap true type typeset ulimit umask unalias unset wait autoload sudo`)

/**
 * Comments, strings, here-documents, arrays, arithmetic, tests, case labels and continuation lines. None runs a
 * program.
 */
const NON_COMMAND_SYNTAX =
  /<<-? ?["'\\]?(\w{1,40})["']?[^]*?(?:\n[ \t]*\1\b|$(?![^]))|\\[^]|(?<![^\s;])#[^\n]*|'[^']*'?|"(?:\\[^]|\$\([^()]{0,400}\)|[^"\\])*"?|(?<==)\([^)]*\)?|\$\{[^}]*\}?|\(\([^\n]*|\[\[[^\n]*|(?<=^[ \t]{0,40})[^\s()#][^\n()]{0,120}\)(?=\s)/gm
const COMMAND = /(?:^|[;|&]|\$\(|\b(?:if|then|do|else) )[ \t]{0,40}([a-z][\w.+-]{1,40})(?=[ \t;|)]|$)(?![ \t]{0,9}\()/gm
const SUBPROCESS_CALL =
  /\b(?:subprocess\.\w{1,12}|os\.(?:system|popen)|(?<!\.)exec|exec(?:File|Sync|FileSync)|spawn(?:Sync)?)\(\s{0,40}\[?\s{0,40}f?["'`]([a-z][\w+-]{1,40})(?=["'`]| (?![ =]))/g

/** Bounded because each program requires a full PATH search. */
const MAX_PROGRAMS = 500

function parseProgramUses(script: Script): ProgramUse[] {
  if (script.language !== 'shell') {
    return findCodeMatches(script, SUBPROCESS_CALL).map(({ match, range }) => ({ name: match[1] ?? '', script, range }))
  }
  const code = script.text.replace(NON_COMMAND_SYNTAX, (maskedText) => '_'.repeat(maskedText.length))
  const uses = new Map<string, ProgramUse>()
  for (const { 0: matchedText, 1: name = '', index } of code.matchAll(COMMAND)) {
    if (uses.size === MAX_PROGRAMS) break
    if (!uses.has(name))
      uses.set(name, {
        name,
        script,
        range: createSourceRange(script, index + matchedText.length - name.length, name.length),
      })
  }
  return [...uses.values()]
}

const EXISTENCE_CHECK = /(?:command -v|\bwhich\(?|\btype(?: -\w)?|\bhash) ?["']?([\w.+-]{1,40})/g
const FUNCTION_DEFINITION = /^[ \t]{0,40}(?:function ([\w.+-]{1,60})|([\w.+-]{1,60}) ?\(\))/gm

/**
 * Returns the external programs that the skill's scripts run without checking that they exist, deduplicated by name.
 */
export const getRequiredPrograms = memoizeByRuleContext((ruleContext: RuleContext): ProgramUse[] => {
  const scripts = getSkillScripts(ruleContext)
  const uses = scripts.flatMap(parseProgramUses).filter(({ name }) => !SHELL_KEYWORDS_AND_BUILTINS.has(name))
  if (uses.length === 0) return []
  const matches = scripts.flatMap(({ text }) => [
    ...text.matchAll(EXISTENCE_CHECK),
    ...text.matchAll(FUNCTION_DEFINITION),
  ])
  const providedNames = new Set([
    ...matches.map((match) => match[1] ?? match[2]),
    ...ruleContext.skill.files.map(getBaseName),
  ])
  const externalUses = uses.filter(({ name }) => !providedNames.has(name))
  return dedupeByName(externalUses).slice(0, MAX_PROGRAMS)
})

const PLATFORM_SPECIFIC_PROGRAMS = {
  darwin: createWordSet(
    'osascript pbcopy pbpaste open sips say screencapture defaults launchctl mdfind afplay textutil diskutil hdiutil brew',
  ),
  linux: createWordSet('xdg-open xclip xsel wl-copy notify-send apt apt-get dnf yum pacman systemctl'),
  win32: createWordSet('powershell powershell.exe cmd cmd.exe winget choco clip.exe'),
}

export const getProgramPlatform = (name: string) =>
  (['darwin', 'linux', 'win32'] as const).find((platform) => PLATFORM_SPECIFIC_PROGRAMS[platform].has(name))

/**
 * Returns the platform that program `name` is specific to, if that is not the host platform and the program is not
 * installed.
 */
export function findOtherPlatform(
  name: string,
  context: CheckContext,
): keyof typeof PLATFORM_SPECIFIC_PROGRAMS | undefined {
  const platform = getProgramPlatform(name)
  return platform && platform !== context.platform && !context.hasProgram(name) ? platform : undefined
}
