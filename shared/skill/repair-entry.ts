import type { FrontMatterEntry } from './entries.ts'
import { isRequiredKey, parseFieldLabel } from './labels.ts'
import { getIndent, isBlank, type Line } from './lines.ts'
import { createDocumentProblem, type DocumentProblem, type ProblemKind } from './problem.ts'
import { CONTROL_CHARACTER, computeQuoteEdits, toYamlString } from './quote.ts'
import { applyEdits, createReplacement, type TextEdit } from './text-edit.ts'
import { toFields, parseYaml } from './yaml.ts'

export interface RepairedEntry {
  readonly entry: FrontMatterEntry
  /** Undefined if the field cannot be parsed even after repair. */
  readonly value: unknown
  readonly problems: readonly DocumentProblem[]
}

const BLOCK_SCALAR_INDICATOR = /^[|>][+\d-]{0,2}[ \t]*(?:# [^\n]*)?(?:\r?\n|$)/
/** As in `"Fix" #12 and more`, where the quotes may not be intended to enclose the entire value. */
const QUOTED_PHRASE = /^(?:"[^"]*"|'[^']*') (?=#\S)/
const isListItem = (line: Line) => /^\s*-\s/.test(line.text)
const createReindentEdit = (line: Line, indent: string) =>
  createReplacement({ from: line.from, to: line.from + getIndent(line).length }, indent)

/** Converts tabs and Unicode spaces to spaces, and indents continuation lines that were wrapped to the base indent. */
function computeIndentEdits({ label, keyLine, continuationLines, baseIndent, value }: FrontMatterEntry): TextEdit[] {
  // Names are never wrapped, so a stray line after `name` is not part of its value.
  if (label.key === 'name' && value.from <= keyLine.to) return []
  const getNormalizedIndent = (line: Line) =>
    getIndent(line)
      .replace(/[\t\u3000]/g, '  ')
      .replace(/\s/g, ' ')
  const nonBlankLines = continuationLines.filter((line) => !isBlank(line))
  const defaultIndent =
    nonBlankLines.map(getNormalizedIndent).find((indent) => indent.length > baseIndent.length) ?? `${baseIndent}  `
  const mayBeList = value.from > keyLine.to
  return nonBlankLines.flatMap((line) => {
    const isUnindented =
      getNormalizedIndent(line).length <= baseIndent.length && !(mayBeList && /^\s*(?:-\s|#)/.test(line.text))
    const isUnderIndented = label.key === 'description' && getNormalizedIndent(line).length < defaultIndent.length
    const indent = isUnindented || isUnderIndented ? defaultIndent : getNormalizedIndent(line)
    return indent === getIndent(line) ? [] : [createReindentEdit(line, indent)]
  })
}

/** Quotes each value nested under a field such as `metadata` that does not parse on its own. */
function computeNestedQuoteEdits(text: string, lines: readonly Line[]): TextEdit[] {
  return lines.flatMap((line) => {
    const content = line.text.trim()
    const markerLength = /^- +/.exec(content)?.[0].length ?? 0
    const label = parseFieldLabel(content.slice(markerLength))
    const prefixLength = markerLength + (label?.isWellFormed ? label.length : 0)
    if (prefixLength === 0 || parseYaml(content).ok) return []
    const from = line.from + getIndent(line).length
    return computeQuoteEdits(text, { from: from + prefixLength, to: from + content.length })
  })
}

function joinListItems({ continuationLines }: FrontMatterEntry): string {
  const items = continuationLines.filter((line) => !isBlank(line))
  const texts = items.map((line) =>
    line.text
      .replace(/^\s*- /, '')
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2'),
  )
  const isItemEnd = (index: number) => items.slice(index + 1, index + 2).some(isListItem)
  return texts.map((item, index) => (isItemEnd(index) && /[\p{L}\p{N})]$/u.test(item) ? `${item};` : item)).join(' ')
}

/**
 * Parses one field as intended, trying the least invasive repair first. `anchors` are the anchor names of the entire
 * front matter.
 */
export function repairEntry(text: string, entry: FrontMatterEntry, anchors: ReadonlySet<string>): RepairedEntry {
  const { label, keyLine, continuationLines, baseIndent, value: span } = entry
  const { key } = label
  const raw = text.slice(span.from, span.to)
  const problems: DocumentProblem[] = []
  const addProblem = (kind: ProblemKind, edits: readonly TextEdit[], problemSpan = span) =>
    problems.push(createDocumentProblem(kind, problemSpan, edits, key))
  const parseRepairedValue = (extraEdits: readonly TextEdit[] = []) => {
    const parsed = parseYaml(applyEdits(text, [...problems.flatMap(({ edits }) => edits), ...extraEdits], entry))
    const values = Object.values((parsed.ok && toFields(parsed.data)) || {})
    return values.length === 1 ? values[0] : undefined
  }
  const createResult = (value = parseRepairedValue()) => ({ entry, value, problems })

  const labelFrom = keyLine.from + getIndent(keyLine).length
  const labelSpan = { from: labelFrom, to: labelFrom + label.length }
  if (getIndent(keyLine) !== baseIndent) addProblem('field-indent', [createReindentEdit(keyLine, baseIndent)], keyLine)
  if (!label.isWellFormed) {
    addProblem(
      'field-label',
      [createReplacement(labelSpan, labelSpan.to < keyLine.to ? `${key}: ` : `${key}:`)],
      labelSpan,
    )
  }
  // An alias cannot be resolved without its anchor, so it is validated with the entire front matter.
  if ([...raw.matchAll(/(?:^|[\s[,])\*([\w-]+)/g)].some((alias) => anchors.has(alias[1] ?? '')))
    return createResult(null)

  const isBelowLabel = span.from > keyLine.to
  if (key === 'description' && isBelowLabel && raw.startsWith('- ')) {
    const listSpan = { from: keyLine.to, to: span.to }
    addProblem('description-is-list', [createReplacement(listSpan, ` ${toYamlString(joinListItems(entry))}`)])
    return createResult()
  }
  const indentEdits = computeIndentEdits(entry)
  const [firstIndentEdit] = indentEdits
  if (firstIndentEdit && parseRepairedValue() === undefined)
    addProblem('field-indent', indentEdits, { from: firstIndentEdit.from, to: span.to })

  const value = parseRepairedValue()
  const isPlain = !/^["']/.test(raw) && !BLOCK_SCALAR_INDICATOR.test(raw)
  const isMisread =
    isRequiredKey(key) &&
    ((value !== null && typeof value !== 'string') || (isPlain && key === 'description' && /^[!&|>](?!!)/.test(raw)))
  if (value === undefined || isMisread) {
    const isNested = isBelowLabel && !isRequiredKey(key)
    const quotingEdits = isNested
      ? computeNestedQuoteEdits(text, continuationLines)
      : BLOCK_SCALAR_INDICATOR.test(raw)
        ? []
        : computeQuoteEdits(text, span)
    const kind = CONTROL_CHARACTER.test(raw) ? 'field-control-character' : 'field-needs-quotes'
    if (quotingEdits.length > 0 && parseRepairedValue(quotingEdits) !== undefined) addProblem(kind, quotingEdits)
    return createResult()
  }

  const hashIndex =
    key === 'description' ? (isPlain ? raw.search(/(?<=^|\s)#/) : (QUOTED_PHRASE.exec(raw)?.[0].length ?? -1)) : -1
  if (hashIndex < 0) return createResult(value)
  // After a complete sentence or several spaces, `# words` may be an intentional comment.
  const mayBeComment =
    /^\s/.test(raw.slice(hashIndex + 1)) && /^(?:|[.!?。\s]\s)$/.test(raw.slice(Math.max(0, hashIndex - 2), hashIndex))
  const truncatedSpan = { from: span.from + hashIndex, to: span.to }
  if (mayBeComment || !isPlain) addProblem('description-comment', [], truncatedSpan)
  else addProblem('description-cut-at-hash', computeQuoteEdits(text, span), truncatedSpan)
  return createResult()
}
