import { createProblemRule } from './problem-rule.ts'

export const fieldLabel = createProblemRule({
  id: 'field-label',
  description:
    'A label has a full-width colon or no space after it, or `name` or `description` is capitalised or misspelt.',
  fixLabel: 'check.fix.label',
})
