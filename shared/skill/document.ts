import { memoize } from '../memoize.ts'
import { decodeUtf8, decodeBytes, decodeUtf8Cached, type Encoding } from './decode.ts'
import { findFrontMatter } from './front-matter.ts'
import { createDocumentProblem, type DocumentProblem } from './problem.ts'
import { parseFrontMatterFields, type FrontMatterFields } from './read-fields.ts'
import type { Skill } from './skill.ts'
import { createReplacement, type Span } from './text-edit.ts'

/** A skill file parsed as its author intended. `shared/agents` models how each agent parses the same bytes. */
export interface SkillDocument {
  /** The entire file, with its original byte-order mark and line endings. */
  readonly text: string
  /** Unless this is `utf-8`, saving `text` would not reproduce the original bytes. */
  readonly encoding: Encoding
  /** The bytes of `text`, if it was decoded from UTF-8. */
  readonly utf8Bytes?: Uint8Array
  readonly fields: FrontMatterFields
  /** Falls back to the directory name if the file has no `name`. */
  readonly name: string
  readonly description: string
  /** Always a suffix of `text`. */
  readonly body: string
  /** The front matter lines, excluding the `---` delimiters. */
  readonly frontMatterSpan?: Span
  /** The syntax problems that make the file differ from `fields`. Empty for a valid file. */
  readonly problems: readonly DocumentProblem[]
}

export const isExecutableFrontMatter = ({ kind }: DocumentProblem) => kind === 'header-is-code'

function createCrLineEndingProblem(text: string): DocumentProblem {
  const edits = [...text.matchAll(/\r(?!\n)/g)].map(({ index }) =>
    createReplacement({ from: index, to: index + 1 }, '\n'),
  )
  return createDocumentProblem('old-line-ends', edits[0] ?? { from: 0, to: 0 }, edits)
}

export function parseSkillDocument(
  text: string,
  directoryName: string,
  encoding: Encoding = 'utf-8',
  utf8Bytes?: Uint8Array,
): SkillDocument {
  if (/^[^\r\n]*\r(?!\r*\n)/.test(text.slice(0, 200) + (text.length > 200 ? '\n' : ''))) {
    // Replacing CR with LF preserves every offset. Other problems are reported once the line endings are fixed.
    const normalizedDocument = parseSkillDocument(text.replace(/\r(?!\n)/g, '\n'), directoryName, encoding)
    const problems = [createCrLineEndingProblem(text), ...normalizedDocument.problems.filter(isExecutableFrontMatter)]
    return {
      ...normalizedDocument,
      text,
      utf8Bytes,
      body: text.slice(text.length - normalizedDocument.body.length),
      problems,
    }
  }
  let start = 0
  while (text[start] === '\uFEFF') start++
  const bomSpan = { from: 0, to: start }
  const { frontMatterSpan, bodyFrom, problems: delimiterProblems } = findFrontMatter(text, start, directoryName)
  const { fields, problems: fieldProblems } = frontMatterSpan
    ? parseFrontMatterFields(text, frontMatterSpan, directoryName)
    : { fields: {}, problems: [] }
  const { name, description }: FrontMatterFields = fields
  return {
    text,
    encoding,
    utf8Bytes,
    fields,
    name: (typeof name === 'string' && name.trim()) || directoryName,
    description: typeof description === 'string' ? description.trim() : '',
    body: text.slice(bodyFrom),
    frontMatterSpan,
    problems: [
      ...(start > 0 ? [createDocumentProblem('byte-order-mark', bomSpan, [createReplacement(bomSpan, '')])] : []),
      ...delimiterProblems,
      ...fieldProblems,
    ],
  }
}

/** Not memoized; for callers that read each skill once. */
export function parseSkill({ source, directoryName }: Skill, toText = decodeUtf8): SkillDocument {
  const bytes = source.kind === 'file' ? source.bytes : new Uint8Array()
  const { text, encoding } = decodeBytes(bytes, toText)
  return parseSkillDocument(text, directoryName, encoding, encoding === 'utf-8' ? bytes : undefined)
}

export const getSkillDocument = memoize((skill: Skill) => parseSkill(skill, decodeUtf8Cached))
