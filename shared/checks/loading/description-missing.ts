import { createMessage } from '../../messages/message.ts'
import { computeSetFieldEdits, getStringField, getFieldValueSpan } from '../fields.ts'
import { extractFirstParagraph } from './first-paragraph.ts'
import { createProblemRule } from './problem-rule.ts'

export const descriptionMissing = createProblemRule({
  id: 'description-missing',
  description: 'The description is absent or empty.',
  getChoices({ doc }) {
    const span = getFieldValueSpan(doc, 'description')
    // A value that YAML does not parse as a string, such as `&tips`, may still be the author's text.
    const rawValue = span ? doc.text.slice(span.from, span.to).replace(/^null\b|#.*/gi, '') : ''
    if (/[^\s"'|>~[\]{}-]/.test(rawValue)) return []
    const description = getStringField(doc, 'when_to_use') || extractFirstParagraph(doc)
    const edits = computeSetFieldEdits(doc, 'description', description)
    return description ? [{ label: createMessage('check.fix.describeFromBody'), edits }] : []
  },
})
