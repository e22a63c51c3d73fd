import * as z from 'zod'
import type { AddCasesResult, CaseCounts } from '../trigger-tests/added-message.ts'
import { columnAnswerSchema, type ColumnQuestion } from '../trigger-tests/column-question.ts'
import { CASE_KINDS, MAX_CASES_PER_SKILL, MAX_QUERY_CHARACTERS } from '../trigger-tests/suite.ts'
import { defineRequest, skillId } from './request.ts'

export type { AddCasesResult, CaseCounts }

export type ImportResult = AddCasesResult | { readonly question: ColumnQuestion }

const shortText = z.string().max(2000)
const expectationShape = { kind: z.enum(CASE_KINDS), other: skillId.optional() }
const caseDraft = z.strictObject({
  query: z.string().max(MAX_QUERY_CHARACTERS),
  isPrivate: z.boolean().optional(),
  ...expectationShape,
})
const scopeShape = { skillId: skillId.optional() }

export const queriesRequests = {
  addCases: defineRequest<CaseCounts>().acceptInput({
    skillId,
    cases: z.array(caseDraft).max(MAX_CASES_PER_SKILL),
    replacing: shortText.optional(),
  }),
  pasteCases: defineRequest<AddCasesResult>().acceptInput({
    skillId,
    text: z.string().max(5_000_000),
    ...expectationShape,
  }),
  removeCases: defineRequest().acceptInput({ skillId, ids: z.array(shortText).max(MAX_CASES_PER_SKILL) }),
  /** Both return null if the file dialog is canceled. */
  importCases: defineRequest<ImportResult | null>().acceptInput(scopeShape),
  exportCases: defineRequest<{ fileName: string; privateCount?: number } | null>().acceptInput({
    ...scopeShape,
    format: z.enum(['json', 'csv']),
  }),
  /** Continues the import whose result was a question. */
  answerImportQuestion: defineRequest<ImportResult | null>().acceptInput({ answer: columnAnswerSchema }),
}
