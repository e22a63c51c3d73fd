import { memoize } from '../memoize.ts'
import type { SkillDocument } from '../skill/document.ts'
import { computeFieldEdits, type FieldValue } from '../skill/edit-field.ts'
import { parseFrontMatterEntries } from '../skill/entries.ts'
import type { Span } from '../skill/text-edit.ts'

const getDocumentEntries = memoize(({ text, frontMatterSpan }: SkillDocument) =>
  frontMatterSpan ? parseFrontMatterEntries(text, frontMatterSpan) : [],
)

export const findEntriesByKey = (doc: SkillDocument, key: string) =>
  getDocumentEntries(doc).filter(({ label }) => label.key === key)

/** Returns the span of the value of `key`, for underlining. */
export const getFieldValueSpan = (doc: SkillDocument, key: string): Span | undefined =>
  findEntriesByKey(doc, key).at(-1)?.value

/**
 * Returns no edits if the front matter is too malformed to edit, or if `key` is duplicated and one value would be lost.
 */
export const computeSetFieldEdits = (doc: SkillDocument, key: string, value: FieldValue) =>
  (findEntriesByKey(doc, key).length > 1 ? undefined : computeFieldEdits(doc.text, key, value)) ?? []

export function getStringField({ fields }: SkillDocument, key: string): string {
  const value = fields[key]
  return typeof value === 'string' ? value.trim() : ''
}

export const isManualOnly = ({ fields }: SkillDocument) => fields['disable-model-invocation'] === true
