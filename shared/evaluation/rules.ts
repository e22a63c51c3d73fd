import { getFullText, parseJsonAnswer, type AnswerContent, type Grade } from './answer.ts'
import type { RuleKind } from './check.ts'

const MAX_QUOTE_CHARACTERS = 200

/** Returns the first match of the regular expression `source`. The caller bounds its running time. */
export type PatternMatcher = (source: string, text: string) => string | undefined

/** A Chinese or Japanese character counts as one word. */
const countWords = (text: string) =>
  text
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' x ')
    .split(/\s+/)
    .filter((token) => /[\p{L}\p{N}]/u.test(token)).length

/** A `value` without capitals matches in any case. */
function containsText(text: string, value: string): boolean {
  const normalize = (input: string) => input.normalize('NFC').replaceAll('’', "'").replace(/\s+/g, ' ')
  return normalize(value === value.toLowerCase() ? text.toLowerCase() : text).includes(normalize(value))
}

function listJsonValues({ text, files }: AnswerContent): unknown[] {
  const jsonFiles = files.filter(({ name }) => /\.json$/i.test(name))
  return (jsonFiles.length > 0 ? jsonFiles : [{ text }]).map((source) => parseJsonAnswer(source.text))
}

function hasJsonField(answer: AnswerContent, assignment: string): boolean {
  const [field = '', expected = ''] = assignment.split(/=(.*)/s)
  return listJsonValues(answer).some(
    (json) =>
      JSON.stringify((json as Record<string, unknown> | null | undefined)?.[field.trim()]) ===
      JSON.stringify(parseJsonAnswer(expected) ?? expected),
  )
}

export function gradeRule(kind: RuleKind, value: string, answer: AnswerContent, matchPattern: PatternMatcher): Grade {
  const text = getFullText(answer)
  const createGrade = (passed: boolean, quote?: string): Grade => ({
    passed,
    source: 'rule',
    quote: quote?.slice(0, MAX_QUOTE_CHARACTERS),
  })
  switch (kind) {
    case 'contains':
    case 'not-contains': {
      const isFound = containsText(text, value)
      return createGrade(isFound === (kind === 'contains'), isFound ? value : undefined)
    }
    case 'matches': {
      const match = matchPattern(value, text)
      return createGrade(match !== undefined, match)
    }
    case 'valid-json':
      return createGrade(listJsonValues(answer).every((json) => json !== undefined))
    case 'json-field':
      return createGrade(hasJsonField(answer, value))
    case 'file-exists':
      return createGrade(answer.files.some(({ name }) => `/${name}`.endsWith(`/${value.replace(/^outputs?\//, '')}`)))
    default: {
      const length = kind.endsWith('words') ? countWords(text) : [...text].length
      const passed = kind.startsWith('max') ? length <= Number(value) : length >= Number(value)
      return { ...createGrade(passed), reason: `${length} / ${value}` }
    }
  }
}
