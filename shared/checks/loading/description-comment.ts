import { createMessage } from '../../messages/message.ts'
import { computeQuoteEdits } from '../../skill/quote.ts'
import { formatQuote } from '../excerpt.ts'
import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

export const descriptionComment: SkillRule = {
  id: 'description-comment',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description:
    'A finished sentence in the description is followed by `# words`, which may or may not be meant as a comment.',
  check({ doc, agents }) {
    const problem = doc.problems.find(({ kind }) => kind === 'description-comment')
    const span = problem && getFieldValueSpan(doc, 'description')
    if (!problem || !span) return undefined
    const choices = [{ label: createMessage('check.fix.quote'), edits: computeQuoteEdits(doc.text, span) }]
    return { agents, range: problem, values: { lost: formatQuote(doc.text.slice(problem.from, problem.to)) }, choices }
  },
}
