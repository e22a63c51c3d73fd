import { parseSkillDocument } from '../skill/document.ts'
import { computeFieldEdits } from '../skill/edit-field.ts'
import { parseFrontMatterEntries } from '../skill/entries.ts'
import { detectLineEnding } from '../skill/lines.ts'
import type { ProblemKind } from '../skill/problem.ts'
import { applyEdits, type Span } from '../skill/text-edit.ts'
import { joinDescription, splitDescription, type DescriptionParts } from './when-not.ts'

/** A skill file as form fields. `serializeForm` returns the original text exactly until a field is changed. */
export interface SkillForm extends DescriptionParts {
  readonly name: string
  /** The instructions, with the file's original line endings. */
  readonly body: string
  /** All text before `body`. */
  readonly head: string
  /**
   * Fields are always written to the original head, so that a colon that is typed and then deleted leaves no quotes
   * behind.
   */
  readonly original: { readonly head: string; readonly name: string; readonly description: string }
}

export type FormField = 'name' | 'when' | 'whenNot' | 'body'
export type FormChange = Partial<Pick<SkillForm, FormField>>

/** With these problems, the boundary between the front matter and the body is ambiguous. */
const UNSUPPORTED_PROBLEM_KINDS: readonly ProblemKind[] = [
  'old-line-ends',
  'header-is-code',
  'text-above-header',
  'pasted-code-fence',
  'header-dashes',
  'header-unclosed',
  'header-too-complex',
  'header-unreadable',
]

/** Returns undefined if the file has a problem in `UNSUPPORTED_PROBLEM_KINDS`. */
export function parseForm(text: string, directoryName: string): SkillForm | undefined {
  const { name, description, body: rawBody, problems } = parseSkillDocument(text, directoryName)
  if (problems.some(({ kind }) => UNSUPPORTED_PROBLEM_KINDS.includes(kind))) return undefined
  const body = rawBody.replace(/^\r?\n/, '')
  const head = text.slice(0, text.length - body.length)
  return { name, ...splitDescription(description), body, head, original: { head, name, description } }
}

function trySetField(head: string, field: string, value: string): string | undefined {
  const edits = computeFieldEdits(head, field, value)
  return edits && applyEdits(head, edits)
}

/** Returns undefined if the field cannot be written without changing another field. */
export function applyFormChange(form: SkillForm, change: FormChange): SkillForm | undefined {
  const updatedForm = { ...form, ...change }
  if (Object.keys(change).every((field) => field === 'body')) return updatedForm
  const { original } = form
  const name = updatedForm.name.trim()
  const description = joinDescription(updatedForm)
  // A file without front matter needs both `name` and `description`.
  const needsName = name !== original.name || (description !== original.description && !original.head.includes('---'))
  const headWithName = needsName ? trySetField(original.head, 'name', name) : original.head
  const isDone = headWithName === undefined || description === original.description
  const head = isDone ? headWithName : trySetField(headWithName, 'description', description)
  return head === undefined ? undefined : { ...updatedForm, head }
}

export function serializeForm({ head, body }: SkillForm): string {
  return body && /[- \t]$/.test(head) ? head + detectLineEnding(head) + body : head + body
}

/** Maps a span of the file to a span in a form field. Returns undefined for a field that the form does not show. */
export function findFormFieldSpan(form: SkillForm, { from, to }: Span): (Span & { field: FormField }) | undefined {
  const { head } = form
  if (from >= head.length) return { field: 'body', from: from - head.length, to: to - head.length }
  const { frontMatterSpan } = parseSkillDocument(head, form.name)
  const key =
    frontMatterSpan &&
    parseFrontMatterEntries(head, frontMatterSpan).find((entry) => entry.from <= from && from < entry.to)?.label.key
  if (key === 'name') return { field: 'name', from: 0, to: form.name.length }
  if (key !== 'description') return undefined
  const spanText = head.slice(from, to).replace(/\s+/g, ' ')
  const field = spanText && !form.when.includes(spanText) && form.whenNot.includes(spanText) ? 'whenNot' : 'when'
  const matchIndex = spanText ? form[field].indexOf(spanText) : -1
  return matchIndex < 0
    ? { field, from: 0, to: form[field].length }
    : { field, from: matchIndex, to: matchIndex + spanText.length }
}
