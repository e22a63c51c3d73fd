import { createMessage } from '../../messages/message.ts'
import type { SkillDocument } from '../../skill/document.ts'
import { createReplacement } from '../../skill/text-edit.ts'
import { getCodeBlocks, getLinePrefix } from '../contents/links.ts'
import type { SkillRule } from '../rule.ts'
import { getAgentKind } from '../../agent-id.ts'

/** Claude Code 2.1.361 keeps `\$1`, `$1x`, `$1.50`, `$1,500` and `US$1`. */
const PLACEHOLDER = /\$(?<!(?:\\|US)\$)(\d)(?!\w|\.\d|,\d{3})/g
/** It also keeps an awk program that only prints fields. */
const PLAIN_AWK_PRINT = /^'\{\s*print\s+\$\d+(?:,\s*\$\d+)*\s*\}'/
/** Matches up to a position inside the single-quoted program of an awk command. */
const OPEN_AWK_PROGRAM = /\b[gmn]?awk(?:\s+-[Fv]\s*(?:'[^'\n]*'|"[^"\n]*"|[^\s'"])+)*\s+('[^']*)$/
const OPEN_INLINE_SCRIPT = /\b(?:ba|z)?sh -c '[^']*$/
const SHELL_SCRIPT = /^\s*(?:#!.*sh\b|(?:function\s+)?[\w-]+\s*\(\)\s*\{)/m
const SQL_OR_REPLACEMENT = /\b(?:WHERE|VALUES|SET)\b|\.replace(?:All)?\(|\bperl\b|\brewrite\b/
const CONTEXT_LENGTH = 2_000
const MAX_MATCHES = 500

/**
 * Returns a spelling of `$digit` that Claude Code keeps, or undefined if the author may mean the skill's argument.
 * `isPortable` means that the spelling has the same effect in every other agent.
 */
function findReplacement(doc: SkillDocument, offset: number, digit: string) {
  const { text } = doc
  const block = getCodeBlocks(doc).find(({ from, to }) => from < offset && offset < to)
  const linePrefix = getLinePrefix(text, offset)
  const code = block ? text.slice(Math.max(block.from, offset - CONTEXT_LENGTH), offset) : linePrefix
  const awkProgram = OPEN_AWK_PROGRAM.exec(code)?.[1]
  if (awkProgram) {
    const isKept = PLAIN_AWK_PRINT.test(awkProgram + text.slice(offset, offset + 100))
    return isKept ? undefined : { replacement: `$(${digit})`, isPortable: true }
  }
  const shellReplacement = { replacement: `\${${digit}}`, isPortable: true }
  if (OPEN_INLINE_SCRIPT.test(linePrefix)) return shellReplacement
  if (!block) return undefined
  if (SQL_OR_REPLACEMENT.test(linePrefix)) return { replacement: `\\$${digit}`, isPortable: false }
  const isShellParameter =
    (SHELL_SCRIPT.test(code) || /\b(?:dirname|basename) "?$/.test(linePrefix)) && linePrefix.split("'").length % 2 === 1
  return isShellParameter ? shellReplacement : undefined
}

export const argumentSubstituted: SkillRule = {
  id: 'argument-substituted',
  severity: 'warning',
  impact: 'execution',
  needs: 'text',
  description:
    'An awk program or a shell script in the instructions holds `$0` to `$9`, which Claude Code replaces with an argument. A tip in SQL or a replacement pattern.',
  check({ doc, agents }) {
    if (!agents.some((id) => getAgentKind(id) === 'claude-code') || !doc.body.includes('$')) return undefined
    PLACEHOLDER.lastIndex = doc.text.length - doc.body.length
    const uses = doc.text
      .matchAll(PLACEHOLDER)
      .take(MAX_MATCHES)
      .toArray()
      .flatMap(({ 0: placeholder, 1: digit = '', index: from }) => {
        const result = findReplacement(doc, from, digit)
        return result ? [{ ...result, placeholder, from, to: from + placeholder.length }] : []
      })
    const portableUses = uses.filter(({ isPortable }) => isPortable)
    const reportedUse = portableUses[0] ?? uses[0]
    if (!reportedUse) return undefined
    const { placeholder, replacement, from, to, isPortable } = reportedUse
    const edits = portableUses.map((use) => createReplacement(use, use.replacement))
    return {
      agents: ['claude-code'],
      severity: isPortable ? undefined : 'tip',
      values: { placeholder, replacement },
      range: { from, to },
      choices: [{ label: createMessage('check.fix.protectPlaceholders'), edits }],
    }
  },
}
