import type { Span, TextEdit } from './text-edit.ts'

export type ProblemKind =
  | 'byte-order-mark'
  | 'old-line-ends'
  | 'header-is-code'
  | 'header-missing'
  | 'text-above-header'
  | 'pasted-code-fence'
  | 'header-dashes'
  | 'header-unclosed'
  | 'header-too-complex'
  | 'header-unreadable'
  | 'field-label'
  | 'field-indent'
  | 'field-needs-quotes'
  | 'field-control-character'
  | 'field-given-twice'
  | 'description-cut-at-hash'
  | 'description-comment'
  | 'description-is-list'
  | 'description-missing'
  | 'name-missing'

/** A span of the file that does not parse as its author intended. The edits of different problems never overlap. */
export interface DocumentProblem extends Span {
  readonly kind: ProblemKind
  readonly field?: string
  /** Empty if there is no unambiguous fix. */
  readonly edits: readonly TextEdit[]
}

export function createDocumentProblem(
  kind: ProblemKind,
  span: Span,
  edits: readonly TextEdit[] = [],
  field?: string,
): DocumentProblem {
  return { kind, from: span.from, to: span.to, edits, field }
}
