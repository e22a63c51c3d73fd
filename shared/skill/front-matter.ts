import { isRequiredKey, parseFieldLabel } from './labels.ts'
import { getIndent, isBlank, detectLineEnding, getLines, getFullLineSpan, type Line } from './lines.ts'
import { createDocumentProblem, type DocumentProblem } from './problem.ts'
import { createInsertion, createReplacement, type Span } from './text-edit.ts'
import { MAX_FRONT_MATTER_CHARACTERS, parseYaml } from './yaml.ts'

/** The position of the front matter, and any problems with its delimiters or the text around it. */
export interface FrontMatterBounds {
  /** The lines between the `---` delimiters. */
  readonly frontMatterSpan?: Span
  readonly bodyFrom: number
  readonly problems: readonly DocumentProblem[]
}

/** Beyond this line, a `name:` line is far more likely to be an example in the body. */
const MAX_LINES_BEFORE_FRONT_MATTER = 60

export const isFrontMatterTooLong = ({ from, to }: Span) => to - from > MAX_FRONT_MATTER_CHARACTERS

const VALID_OPENING_DELIMITER = /^---[ \t]*\r?\n/
const VALID_DELIMITER = /^---[ \t]*$/
const CODE_OPENING_DELIMITER = /^---[^\S\n]*(?:js|javascript|coffee(?:script)?|cson)[^\S\n]*\n/i
const FENCE = /^ {0,3}(?:`{3,}|~{3,})[\w .-]{0,30}$/
const BARE_FENCE = /^ {0,3}(?:`{3,}|~{3,})\s*$/
const DELIMITER_WITH_COMMENT = /^--- *(?=#)/
const HEADING = /^#{1,6} /

/** Matches `---` as altered by autocorrect, a Chinese input method, a rich-text editor or a typo. */
const isDelimiterLike = ({ text }: Line) =>
  text.length < 120 &&
  /^(?:[-‐‑−－]{2,}(?:ya?ml|json)?|-*[–—―─][-–—―─]*|\*{3,}|_{3,}|\+{3}|\.{3})$/i.test(text.replace(/[\s\u200B\\]/g, ''))

const getLineKey = (line: Line) => parseFieldLabel(line.text.trimStart())?.key
const continuesField = (line: Line) => !isBlank(line) && (getIndent(line) !== '' || line.text.startsWith('- '))
const isFieldLine = (line: Line) => continuesField(line) || getLineKey(line) !== undefined

function findWellFormedFrontMatter(text: string, start: number): Required<FrontMatterBounds> | undefined {
  const openingDelimiter = VALID_OPENING_DELIMITER.exec(text.slice(start, start + 200))
  if (!openingDelimiter) return undefined
  const from = start + openingDelimiter[0].length
  const closingPattern = /\n---[ \t]*(?:\r?\n|$)/g
  closingPattern.lastIndex = from - 1
  const closingDelimiter = closingPattern.exec(text)
  return closingDelimiter
    ? { frontMatterSpan: { from, to: closingDelimiter.index + 1 }, bodyFrom: closingPattern.lastIndex, problems: [] }
    : undefined
}

/**
 * Returns the index of the closing delimiter for fields that start at `firstFieldIndex`, or -1 if the body starts
 * before one.
 */
function findClosingDelimiterIndex(lines: readonly Line[], firstFieldIndex: number, isFenced: boolean): number {
  const baseIndentLength = getIndent(lines[firstFieldIndex] as Line).length
  const isClosingDelimiter = (line: Line) =>
    getIndent(line).length <= baseIndentLength + 1 &&
    (isDelimiterLike(line) || (isFenced && BARE_FENCE.test(line.text)))
  const closingIndex = lines.findIndex((line, index) => index > firstFieldIndex && isClosingDelimiter(line))
  if (closingIndex < 0) return -1
  const enclosedLines = lines.slice(firstFieldIndex, closingIndex)
  const trailingLines = enclosedLines.slice(enclosedLines.findLastIndex((line) => isRequiredKey(getLineKey(line))))
  const headingIndex = trailingLines.findIndex((line) => HEADING.test(line.text))
  const isProse = (line: Line) => /^[^\s#]/.test(line.text) && !/^[a-z_-]+$/.test(getLineKey(line) ?? '')
  return headingIndex >= 0 && trailingLines.slice(headingIndex).some(isProse) ? -1 : closingIndex
}

/** Returns the index of the first line after the fields, for front matter without a closing delimiter. */
function findFieldsEndIndex(lines: readonly Line[], firstFieldIndex: number): number {
  let end = firstFieldIndex
  for (let index = firstFieldIndex; index < lines.length; index++) {
    const line = lines[index] as Line
    if (isBlank(line)) continue
    const followsBlankLine = index > end
    if (followsBlankLine ? getIndent(line) === '' && !isRequiredKey(getLineKey(line)) : !isFieldLine(line)) break
    end = index + 1
  }
  return end
}

function createFenceProblem(openingFence: Line, followingLines: readonly Line[]): DocumentProblem {
  const fences = followingLines.filter((line) => FENCE.test(line.text))
  const [firstFence] = fences
  const wrapsFrontMatterOnly =
    firstFence === followingLines.find((line) => !isBlank(line)) && BARE_FENCE.test(firstFence?.text ?? '')
  const closingFence = fences.length % 2 === 0 ? undefined : wrapsFrontMatterOnly ? firstFence : fences.at(-1)
  const removedLines =
    closingFence && BARE_FENCE.test(closingFence.text) ? [openingFence, closingFence] : [openingFence]
  const edits = removedLines.map((line) => createReplacement(getFullLineSpan(line), ''))
  return createDocumentProblem('pasted-code-fence', openingFence, edits)
}

/** The fix moves `precedingLines` to just after the front matter, so that a title or license notice is preserved. */
function createLeadingTextProblem(text: string, precedingLines: readonly Line[], bodyFrom: number): DocumentProblem {
  const nonBlankLines = precedingLines.filter((line) => !isBlank(line))
  const retainedLines = precedingLines.filter(
    ({ from }) => from >= (nonBlankLines[0]?.from ?? Infinity) && from <= (nonBlankLines.at(-1)?.from ?? 0),
  )
  const movedText = retainedLines.map((line) => text.slice(line.from, line.next)).join('')
  const edits = precedingLines.map((line) => createReplacement(getFullLineSpan(line), ''))
  if (movedText)
    edits.push(createInsertion(bodyFrom, text[bodyFrom - 1] === '\n' ? movedText : detectLineEnding(text) + movedText))
  return createDocumentProblem('text-above-header', nonBlankLines[0] ?? (precedingLines[0] as Line), edits)
}

/** Skills about writing skills contain sample front matter, which must not be mistaken for their own. */
function isLikelyExample(precedingLines: readonly Line[], fieldLines: readonly Line[], directoryName: string): boolean {
  if (fieldLines.some((line) => getLineKey(line) === 'name' && line.text.includes(directoryName))) return false
  const precedingText = precedingLines.map((line) => line.text).join('\n')
  const prose = precedingText.replace(/<!--[^]{0,5000}?-->/g, '').split('\n')
  const proseLineCount = prose.filter((line) => line.trim() !== '').length
  const isFenced = precedingLines.some((line) => FENCE.test(line.text))
  return isFenced ? proseLineCount > 3 || prose.some((line) => HEADING.test(line)) : proseLineCount > 6
}

function findMalformedFrontMatter(text: string, start: number, directoryName: string): FrontMatterBounds | undefined {
  const getLinesFromOffset = (from: number) =>
    getLines(text, from, Math.min(text.length, from + MAX_FRONT_MATTER_CHARACTERS + 1))
  const leadingLines = getLinesFromOffset(start).slice(0, MAX_LINES_BEFORE_FRONT_MATTER)
  const requiredKeyIndex = leadingLines.findIndex((line) => isRequiredKey(getLineKey(line)))
  if (requiredKeyIndex < 0) return undefined
  const lines = leadingLines
    .slice(0, requiredKeyIndex)
    .concat(getLinesFromOffset((leadingLines[requiredKeyIndex] as Line).from))
  const isMarker = (line: Line) =>
    isDelimiterLike(line) || DELIMITER_WITH_COMMENT.test(line.text) || FENCE.test(line.text)
  const isOutside = (line: Line) => isMarker(line) || !(isFieldLine(line) || isBlank(line) || line.text[0] === '#')
  const outsideIndex = lines.slice(0, requiredKeyIndex).findLastIndex(isOutside)
  const openingDelimiter = lines[outsideIndex]
  if (openingDelimiter && !isMarker(openingDelimiter)) return undefined

  const firstFieldIndex = openingDelimiter ? outsideIndex + 1 : lines.findIndex(isFieldLine)
  const precedingLines = lines.slice(0, openingDelimiter ? outsideIndex : firstFieldIndex)
  const fence = precedingLines.findLast((line) => FENCE.test(line.text))
  const closingIndex = findClosingDelimiterIndex(lines, firstFieldIndex, FENCE.test(openingDelimiter?.text ?? ''))
  const closingDelimiter = lines[closingIndex]
  const end = closingDelimiter ? closingIndex : findFieldsEndIndex(lines, requiredKeyIndex)
  const fieldLines = lines.slice(firstFieldIndex, end)
  const contextLines =
    openingDelimiter && FENCE.test(openingDelimiter.text) ? [...precedingLines, openingDelimiter] : precedingLines
  if (isLikelyExample(contextLines, fieldLines, directoryName)) return undefined
  if (!openingDelimiter && !closingDelimiter && !fieldLines.some((line) => getLineKey(line) === 'description'))
    return undefined

  const lineEnding = detectLineEnding(text)
  const firstLine = lines[firstFieldIndex] as Line
  const frontMatterSpan = { from: firstLine.from, to: lines[end]?.from ?? (lines.at(-1) as Line).next }
  const bodyFrom = closingDelimiter?.next ?? frontMatterSpan.to
  if (isFrontMatterTooLong(frontMatterSpan)) return { frontMatterSpan, bodyFrom, problems: [] }
  const problems: DocumentProblem[] = []
  const invalidDelimiters = [openingDelimiter, closingDelimiter].flatMap((line) =>
    line && !VALID_DELIMITER.test(line.text) ? [line] : [],
  )
  const delimiterEdits = invalidDelimiters.map((line) => {
    const delimiterPrefix = DELIMITER_WITH_COMMENT.exec(line.text)?.[0]
    return delimiterPrefix
      ? createReplacement({ from: line.from, to: line.from + delimiterPrefix.length }, `---${lineEnding}`)
      : createReplacement(line, '---')
  })
  if (!openingDelimiter) delimiterEdits.push(createInsertion(frontMatterSpan.from, `---${lineEnding}`))
  const closingText = text[frontMatterSpan.to - 1] === '\n' ? `---${lineEnding}` : `${lineEnding}---`
  const closingEdits = closingDelimiter ? [] : [createInsertion(frontMatterSpan.to, closingText)]
  // An invalid opening delimiter and a missing closing delimiter have one cause, so they are one problem.
  if (delimiterEdits.length > 0) {
    const kind = FENCE.test(openingDelimiter?.text ?? '') ? 'pasted-code-fence' : 'header-dashes'
    problems.push(createDocumentProblem(kind, invalidDelimiters[0] ?? firstLine, [...delimiterEdits, ...closingEdits]))
  } else if (!closingDelimiter) {
    problems.push(createDocumentProblem('header-unclosed', fieldLines.at(-1) ?? firstLine, closingEdits))
  }
  const strayLines = precedingLines.filter((line) => line !== fence)
  if (strayLines.length > 0) problems.push(createLeadingTextProblem(text, strayLines, bodyFrom))
  if (fence) problems.push(createFenceProblem(fence, getLines(text, bodyFrom)))
  return { frontMatterSpan, bodyFrom, problems }
}

/** `start` is the offset after any byte-order mark. */
export function findFrontMatter(text: string, start: number, directoryName: string): FrontMatterBounds {
  const codeMatch = CODE_OPENING_DELIMITER.exec(text.slice(start))
  if (codeMatch) {
    const span = { from: start, to: start + codeMatch[0].trimEnd().length }
    return { bodyFrom: start, problems: [createDocumentProblem('header-is-code', span)] }
  }
  const wellFormedBounds = findWellFormedFrontMatter(text, start)
  if (wellFormedBounds && isFrontMatterTooLong(wellFormedBounds.frontMatterSpan)) return wellFormedBounds
  const parsed =
    wellFormedBounds &&
    parseYaml(text.slice(wellFormedBounds.frontMatterSpan.from, wellFormedBounds.frontMatterSpan.to))
  if (wellFormedBounds && parsed?.ok && parsed.data !== null) return wellFormedBounds
  const missingBounds = {
    bodyFrom: start,
    problems: [createDocumentProblem('header-missing', { from: start, to: start })],
  }
  return findMalformedFrontMatter(text, start, directoryName) ?? wellFormedBounds ?? missingBounds
}
