import { isRequiredKey, parseFieldLabel, type FieldLabel } from './labels.ts'
import { getIndent, isBlank, getLines, type Line } from './lines.ts'
import type { Span } from './text-edit.ts'

/** One top-level front matter field. Detected line by line, so that it is also found in invalid YAML. */
export interface FrontMatterEntry extends Span {
  readonly label: FieldLabel
  readonly keyLine: Line
  /** The lines after `keyLine`, without trailing blank lines and comments. */
  readonly continuationLines: readonly Line[]
  readonly value: Span
  /** The indent of top-level fields in this file, which is nearly always empty. */
  readonly baseIndent: string
}

const SENTENCE_LABEL = /^(?:use|do not|don't|not for|triggers?|invoke|activate)\b.* |^triggers? (?:on|when)|^not for$/i

const isComment = ({ text }: Line) => /^(?:#|\s+#(?:\s|$))/.test(text)

export function parseFrontMatterEntries(text: string, frontMatterSpan: Span): FrontMatterEntry[] {
  const lines = getLines(text, frontMatterSpan.from, frontMatterSpan.to)
  const labeledLines = lines.map((line) => ({ line, label: parseFieldLabel(line.text.trimStart()) }))
  const baseIndent = getIndent(labeledLines.find(({ label }) => label)?.line ?? { text: '', from: 0, to: 0, next: 0 })
  const topLevelLabels = labeledLines.flatMap(({ line, label }) =>
    label && getIndent(line) === baseIndent ? [label] : [],
  )
  const topLevelKeys = new Set(topLevelLabels.map(({ key }) => key))
  const wellFormedKeys = new Set(topLevelLabels.flatMap(({ key, isWellFormed }) => (isWellFormed ? [key] : [])))
  const groups: { label: FieldLabel; keyLine: Line; continuationLines: Line[] }[] = []

  function startsEntry(line: Line, { key }: FieldLabel): boolean {
    const previous = groups.at(-1)
    if (!previous) return true
    if (getIndent(line).length <= baseIndent.length) {
      // A line such as "Use when: …" directly after a description is a wrapped continuation of it.
      const isSentence = SENTENCE_LABEL.test(key) || key.split(' ').length > 3
      return !(previous.label.key === 'description' && isSentence)
    }
    const previousValue = previous.keyLine.text.trim().slice(previous.label.length)
    return isRequiredKey(key) && !topLevelKeys.has(key) && /^[^|>]/.test(previousValue)
  }

  for (const { line, label } of labeledLines) {
    if (!label || !startsEntry(line, label)) {
      groups.at(-1)?.continuationLines.push(line)
      continue
    }
    // If a well-formed `description` exists, `PlanDescription` or `desc` is a custom field.
    const rawLabel = line.text.trimStart().slice(0, label.length)
    const isCustomField = !label.isWellFormed && wellFormedKeys.has(label.key) && /^[^:]+:(?: |$)/.test(rawLabel)
    const customLabel = { ...label, key: rawLabel.slice(0, rawLabel.indexOf(':')), isWellFormed: true }
    groups.push({ label: isCustomField ? customLabel : label, keyLine: line, continuationLines: [] })
  }

  return groups.map(({ label, keyLine: head, continuationLines: followingLines }) => {
    const continuationLines = followingLines.slice(
      0,
      followingLines.findLastIndex((line) => !isBlank(line) && !isComment(line)) + 1,
    )
    const lastLine = continuationLines.at(-1) ?? head
    const labelEnd = head.from + getIndent(head).length + label.length
    const raw = text.slice(labelEnd, lastLine.to)
    const from = raw.trim() === '' ? labelEnd : lastLine.to - raw.trimStart().length
    return {
      label,
      keyLine: head,
      continuationLines,
      baseIndent,
      from: head.from,
      to: lastLine.next,
      value: { from, to: from + raw.trim().length },
    }
  })
}
