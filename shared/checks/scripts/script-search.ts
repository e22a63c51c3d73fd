import { memoize } from '../../memoize.ts'
import { isExecutableCode } from '../command-context.ts'
import type { SourceRange } from '../rule.ts'
import { createSourceRange, type Script } from '../texts.ts'

export interface ScriptMatch {
  readonly range: SourceRange
  readonly match: RegExpExecArray
}

const MAX_MATCHES = 200

/** Returns the matches of a global `pattern` in the code of `script`, excluding comments and strings. */
export function findCodeMatches(
  script: Script,
  pattern: RegExp,
  shouldInclude = (_match: RegExpExecArray) => true,
): ScriptMatch[] {
  const matches: ScriptMatch[] = []
  let matchCount = 0
  for (const match of script.text.matchAll(pattern)) {
    if (++matchCount > MAX_MATCHES) break
    if (!shouldInclude(match)) continue
    const precedingText = script.text.slice(Math.max(0, match.index - 300), match.index)
    const text = precedingText.slice(precedingText.lastIndexOf('\n') + 1)
    if (isExecutableCode({ text }, { from: text.length }) && !isInDocString(script, match.index)) {
      matches.push({ match, range: createSourceRange(script, match.index, match[0].length) })
    }
  }
  return matches
}

const getDocStringDelimiters = memoize(({ text }: Script) => [...text.matchAll(/"""|'''/g)].map(({ index }) => index))

export const isInDocString = (script: Script, offset: number) =>
  script.language === 'python' && getDocStringDelimiters(script).findLastIndex((index) => index < offset) % 2 === 0
