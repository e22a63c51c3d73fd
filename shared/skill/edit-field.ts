import { EVENT_ID, parseEvents } from 'js-yaml'
import { UserFacingError } from '../messages/message.ts'
import { computeFlowMappingEdits, getScalarSpan } from './flow-mapping.ts'
import { parseSkillDocument, type SkillDocument } from './document.ts'
import { parseFrontMatterEntries, type FrontMatterEntry } from './entries.ts'
import { getIndent, isBlank, detectLineEnding, getLines } from './lines.ts'
import { toYamlString } from './quote.ts'
import { applyEdits, createInsertion, createReplacement, type Span, type TextEdit } from './text-edit.ts'
import { BLOCK_SCALAR_HEADER, toDoubleQuoted, getSerializationCandidates } from './write-value.ts'
import { toFields, parseYaml } from './yaml.ts'

/** `'description'`, or `['metadata', 'version']`. */
export type FieldPath = string | readonly string[]
/** Undefined removes the field. */
export type FieldValue = string | boolean | undefined

/**
 * The directory name only helps to distinguish misplaced front matter from an example. This placeholder matches no
 * line.
 */
const NO_DIRECTORY_NAME = '\n'

const getValueAtPath = (data: unknown, path: readonly string[]) =>
  path.reduce((parent, key) => toFields(parent)?.[key], data)

/** Tolerates the trailing newline that a block scalar retains, because agents ignore it. */
const isSameValue = (parsedValue: unknown, value: FieldValue) =>
  parsedValue === value || (typeof value === 'string' && value !== '' && parsedValue === `${value}\n`)

function parseSingleValue(yaml: string): unknown {
  const parsed = parseYaml(yaml)
  const values = Object.values((parsed.ok && toFields(parsed.data)) || {})
  return values.length === 1 ? values[0] : undefined
}

/**
 * Returns the span of a value, excluding a trailing comment. `intendedValue` distinguishes a comment from text
 * truncated at a `#`.
 */
function getValueSpan(text: string, entry: FrontMatterEntry, parentSpan: Span, intendedValue: unknown): Span {
  const { value, baseIndent } = entry
  if (BLOCK_SCALAR_HEADER.test(text.slice(value.from, value.to))) {
    const followingLines = getLines(text, entry.to, parentSpan.to).filter((line) => !isBlank(line))
    const end = followingLines.findIndex((line) => getIndent(line).length <= baseIndent.length)
    return { from: value.from, to: (end < 0 ? followingLines : followingLines.slice(0, end)).at(-1)?.to ?? value.to }
  }
  const yaml = text.slice(entry.from, entry.to)
  if (intendedValue === undefined || parseSingleValue(yaml) !== intendedValue) return value
  const scalar = parseEvents(yaml, {})[3]
  if (scalar?.type !== EVENT_ID.SCALAR) return value
  return scalar.valueStart < 0 ? { from: value.from, to: value.from } : getScalarSpan(scalar, entry.from)
}

function serializeValue(
  value: string | boolean,
  raw: string,
  indent: string,
  lineEnding: string,
  margin: string,
): string {
  if (typeof value === 'boolean') return String(value)
  const isRoundTripSafe = (serialized: string) => isSameValue(parseSingleValue(`${margin}key: ${serialized}`), value)
  return getSerializationCandidates(value, { raw, indent, lineEnding }).find(isRoundTripSafe) ?? toDoubleQuoted(value)
}

function createValueReplacement(text: string, entry: FrontMatterEntry, span: Span, value: string | boolean): TextEdit {
  const raw = text.slice(span.from, span.to)
  const { keyLine, baseIndent, continuationLines } = entry
  const indent = continuationLines
    .map(getIndent)
    .find((lineIndent) => lineIndent.length > baseIndent.length && !/[^ ]/.test(lineIndent))
  const serialized = serializeValue(value, raw, indent ?? `${baseIndent}  `, detectLineEnding(text), baseIndent)
  const comment = BLOCK_SCALAR_HEADER.test(serialized) ? '' : (BLOCK_SCALAR_HEADER.exec(raw)?.[1] ?? '')
  // A sequence may start at the key's indent, but a scalar may not.
  if (span.from > keyLine.to && raw.startsWith('- '))
    return createReplacement({ from: keyLine.to, to: span.to }, ` ${serialized}`)
  const leadingSpace = /\s/.test(text.charAt(span.from - 1)) ? '' : ' '
  return createReplacement(span, leadingSpace + serialized + (text[span.to] === '#' ? ' ' : comment))
}

function createFieldInsertion(
  text: string,
  offset: number,
  margin: string,
  path: readonly string[],
  value: string | boolean,
) {
  const lineEnding = detectLineEnding(text)
  const labels = path.map(
    (key, depth) => `${margin}${'  '.repeat(depth)}${/^\w+$/.test(key) ? key : toYamlString(key)}:`,
  )
  const lines = `${labels.join(lineEnding)} ${serializeValue(value, '', '  ', lineEnding, '')}`
  return createInsertion(
    offset,
    offset === text.length && !text.endsWith('\n') ? lineEnding + lines : lines + lineEnding,
  )
}

function computeMappingEdits(
  text: string,
  parentSpan: Span,
  margin: string,
  path: readonly string[],
  value: FieldValue,
  intendedValue: unknown,
): TextEdit[] {
  if (text.slice(parentSpan.from, parentSpan.to).trimStart().startsWith('{')) {
    const serialized = typeof value === 'string' ? toDoubleQuoted(value) : value?.toString()
    return computeFlowMappingEdits(text, parentSpan, path, serialized)
  }
  const [key, ...remainingPath] = path
  const entries = parseFrontMatterEntries(text, parentSpan)
  const matches = entries.filter(({ label }) => label.key === key)
  const getEntrySpan = (entry: FrontMatterEntry) => {
    const { to } = getValueSpan(text, entry, parentSpan, undefined)
    return { from: entry.from, to: getLines(text, entry.from, to).at(-1)?.next ?? entry.to }
  }
  const entry = matches.at(-1)
  if (!entry) {
    if (value === undefined) return []
    const previous = key === 'description' ? entries.find(({ label }) => label.key === 'name') : entries.at(-1)
    const offset = key === 'name' || !previous ? parentSpan.from : getEntrySpan(previous).to
    return [createFieldInsertion(text, offset, entries[0]?.baseIndent ?? margin, path, value)]
  }
  if (remainingPath.length > 0) {
    const isFlowMapping = text[entry.value.from] === '{'
    const childSpan = isFlowMapping ? entry.value : { from: entry.keyLine.next, to: getEntrySpan(entry).to }
    return computeMappingEdits(text, childSpan, `${entry.baseIndent}  `, remainingPath, value, intendedValue)
  }
  // Of duplicate keys only the last takes effect, and most agents reject the file until the others are removed.
  const removalEdits = (value === undefined ? matches : matches.slice(0, -1)).map((duplicate) =>
    createReplacement(getEntrySpan(duplicate), ''),
  )
  if (value === undefined) return removalEdits
  return [
    ...removalEdits,
    createValueReplacement(text, entry, getValueSpan(text, entry, parentSpan, intendedValue), value),
  ]
}

function createFrontMatterInsertion(
  { text, body }: SkillDocument,
  path: readonly string[],
  value: string | boolean,
): TextEdit {
  const delimiterLine = `---${detectLineEnding(text)}`
  return createInsertion(
    text.length - body.length,
    delimiterLine + createFieldInsertion(text, -1, '', path, value).insert + delimiterLine,
  )
}

const isUnparsable = ({ problems }: SkillDocument) =>
  problems.some(({ kind }) => /^(header-(is-code|too-complex|unreadable)|old-line-ends)$/.test(kind))

function preservesOtherContent(before: SkillDocument, after: SkillDocument, [editedKey]: readonly string[]): boolean {
  const isPreserved = ([key, value]: [string, unknown]) =>
    key === editedKey || JSON.stringify(value) === JSON.stringify(after.fields[key])
  return after.body === before.body && Object.entries(before.fields).every(isPreserved)
}

/**
 * Returns the edits that set, add or remove one front matter field and change nothing else. The result is verified by
 * parsing it again; returns undefined if the front matter is too malformed to edit safely.
 */
export function computeFieldEdits(
  text: string,
  field: FieldPath,
  value: FieldValue,
  directoryName = NO_DIRECTORY_NAME,
): TextEdit[] | undefined {
  const path = typeof field === 'string' ? [field] : field
  const before = parseSkillDocument(text, directoryName)
  if (isUnparsable(before)) return undefined
  const intendedValue = getValueAtPath(before.fields, path)
  const needsRepair = before.problems.some((problem) => problem.field === path[0] && problem.edits.length > 0)
  if (isSameValue(intendedValue, value) && !needsRepair) return []
  const edits = before.frontMatterSpan
    ? computeMappingEdits(text, before.frontMatterSpan, '', path, value, intendedValue)
    : [createFrontMatterInsertion(before, path, value ?? '')]
  const after = parseSkillDocument(applyEdits(text, edits), directoryName)
  return isSameValue(getValueAtPath(after.fields, path), value) && preservesOtherContent(before, after, path)
    ? edits
    : undefined
}

/** Returns `text` with one field changed. Throws a `UserFacingError` if `computeFieldEdits` returns undefined. */
export function setField(text: string, field: FieldPath, value: FieldValue, directoryName?: string): string {
  const edits = computeFieldEdits(text, field, value, directoryName)
  if (!edits) throw new UserFacingError('editor.cannotSetField', { field: [field].flat().join('.') })
  return applyEdits(text, edits)
}
