import { parseFrontMatterEntries, type FrontMatterEntry } from './entries.ts'
import { isFrontMatterTooLong } from './front-matter.ts'
import { getLineAtOffset, detectLineEnding, getLines } from './lines.ts'
import { createDocumentProblem, type DocumentProblem } from './problem.ts'
import { toYamlString } from './quote.ts'
import { repairEntry, type RepairedEntry } from './repair-entry.ts'
import { applyEdits, createInsertion, createReplacement, type Span, type TextEdit } from './text-edit.ts'
import { toFields, parseYaml, type ParsedYaml } from './yaml.ts'

export type FrontMatterFields = Readonly<Record<string, unknown>>

export interface ParsedFields {
  readonly fields: FrontMatterFields
  readonly problems: readonly DocumentProblem[]
}

/** Real front matter has a few dozen lines. Front matter above this limit is parsed but not repaired. */
const MAX_REPAIRED_LINES = 1_000

const hasText = (value: unknown) => typeof value === 'string' && value.trim() !== ''

/** Valid YAML can still lose text: after ` #`, to a tag or an anchor, or in a wrapped line that parses as a field. */
const mayLoseText = (yaml: string, fields: FrontMatterFields) =>
  /\s#|:[ \t]+[!&]/.test(yaml) || Object.keys(fields).some((key) => key.includes(' '))

const isTooComplex = (parsed: ParsedYaml) => !parsed.ok && parsed.problem === 'too-complex'

const getRawValue = (text: string, { value }: FrontMatterEntry) => text.slice(value.from, value.to)

function findDuplicateFieldProblems(text: string, repairedEntries: readonly RepairedEntry[]): DocumentProblem[] {
  return [...Map.groupBy(repairedEntries, ({ entry }) => entry.label.key)].flatMap(([key, [first, ...duplicates]]) => {
    if (!first || !duplicates[0]) return []
    const hasDistinctComment = (entry: FrontMatterEntry) =>
      /(?:^|\s)#/.test(getRawValue(text, entry)) && getRawValue(text, entry) !== getRawValue(text, first.entry)
    const isExactDuplicate = ({ entry, value, problems }: RepairedEntry) =>
      problems.length === 0 &&
      !hasDistinctComment(entry) &&
      value !== undefined &&
      JSON.stringify(value) === JSON.stringify(first.value)
    const edits = duplicates.every(isExactDuplicate) ? duplicates.map(({ entry }) => createReplacement(entry, '')) : []
    return [createDocumentProblem('field-given-twice', duplicates[0].entry.keyLine, edits, key)]
  })
}

/**
 * Overwrites an empty field and preserves its trailing comment. Returns no edits if the field has any other content.
 */
function computeFillEdits(text: string, emptyEntry: FrontMatterEntry, line: string): TextEdit[] {
  const raw = getRawValue(text, emptyEntry)
  const hashIndex = emptyEntry.continuationLines.length === 0 ? raw.indexOf('#') : -1
  if (/[^\s"'|>~[\]{}-]/.test((hashIndex < 0 ? raw : raw.slice(0, hashIndex)).replace(/^null/i, ''))) return []
  return [
    createReplacement(emptyEntry, line + (hashIndex < 0 ? '' : ` ${raw.slice(hashIndex)}`) + detectLineEnding(text)),
  ]
}

function findMissingFieldProblems(
  text: string,
  frontMatterSpan: Span,
  repairedEntries: readonly RepairedEntry[],
  fields: FrontMatterFields,
  name: string,
) {
  const findEntry = (key: string) => repairedEntries.findLast(({ entry }) => entry.label.key === key)?.entry
  const firstLine = getLineAtOffset(text, frontMatterSpan.from)
  const problems: DocumentProblem[] = []
  if (!hasText(fields.name)) {
    const emptyEntry = findEntry('name')
    const line = `${repairedEntries[0]?.entry.baseIndent ?? ''}name: ${toYamlString(name)}`
    const isFlowMapping = firstLine.text.startsWith('{')
    const fillEdits = emptyEntry
      ? computeFillEdits(text, emptyEntry, line)
      : [createInsertion(frontMatterSpan.from, line + detectLineEnding(text))]
    const edits = isFlowMapping || !hasText(name) ? [] : fillEdits
    problems.push(createDocumentProblem('name-missing', emptyEntry?.keyLine ?? firstLine, edits, 'name'))
  }
  if (!hasText(fields.description)) {
    problems.push(
      createDocumentProblem('description-missing', findEntry('description')?.keyLine ?? firstLine, [], 'description'),
    )
  }
  return problems
}

/** Parses the fields in `frontMatterSpan` as their author intended, and reports the repairs that this requires. */
export function parseFrontMatterFields(text: string, frontMatterSpan: Span, directoryName: string): ParsedFields {
  if (isFrontMatterTooLong(frontMatterSpan))
    return {
      fields: {},
      problems: [createDocumentProblem('header-too-complex', getLineAtOffset(text, frontMatterSpan.from))],
    }
  const yaml = text.slice(frontMatterSpan.from, frontMatterSpan.to)
  const parsed = parseYaml(yaml)
  const unrepairedFields = parsed.ok ? toFields(parsed.data) : undefined
  if (
    unrepairedFields &&
    hasText(unrepairedFields.name) &&
    hasText(unrepairedFields.description) &&
    !mayLoseText(yaml, unrepairedFields)
  ) {
    return { fields: unrepairedFields, problems: [] }
  }

  const lines = getLines(text, frontMatterSpan.from, frontMatterSpan.to)
  const isRepairable = lines.length <= MAX_REPAIRED_LINES && !yaml.trimStart().startsWith('{')
  const anchors = new Set([...yaml.matchAll(/[:-] &([\w-]+)/g)].map((anchor) => anchor[1] ?? ''))
  const repairedEntries = isRepairable
    ? parseFrontMatterEntries(text, frontMatterSpan).map((entry) => repairEntry(text, entry, anchors))
    : []
  const problems = [
    ...repairedEntries.flatMap((entry) => entry.problems),
    ...findDuplicateFieldProblems(text, repairedEntries),
  ]
  const edits = problems.flatMap((entryProblem) => entryProblem.edits)
  // Quoting would turn excessive nesting into a string and hide the cause. Each entry is parsed separately, because an
  // earlier error stops the parser before it.
  const parsedEntries = repairedEntries.map(({ entry }) => parseYaml(text.slice(entry.from, entry.to)))
  const repairedResult =
    [parsed, ...parsedEntries].find(isTooComplex) ??
    parseYaml(applyEdits(text, edits, frontMatterSpan), { lastKeyWins: true })
  const fields = repairedResult.ok ? toFields(repairedResult.data ?? {}) : undefined
  if (fields)
    return {
      fields,
      problems: [
        ...problems,
        ...findMissingFieldProblems(text, frontMatterSpan, repairedEntries, fields, directoryName),
      ],
    }

  const parsableFields = repairedEntries.flatMap(({ entry, value }) =>
    hasText(value) ? [[entry.label.key, value] as const] : [],
  )
  const invalidEntry = (
    repairedEntries[parsedEntries.findIndex(isTooComplex)] ?? repairedEntries.find(({ value }) => value === undefined)
  )?.entry
  const span = invalidEntry?.keyLine ?? lines[repairedResult.ok ? 0 : repairedResult.line - 1] ?? frontMatterSpan
  const kind = isTooComplex(repairedResult) ? 'header-too-complex' : 'header-unreadable'
  return { fields: Object.fromEntries(parsableFields), problems: [createDocumentProblem(kind, span)] }
}
