import { createProblemRule } from './problem-rule.ts'

export const fieldNeedsQuotes = createProblemRule({
  id: 'field-needs-quotes',
  description:
    'An unquoted value holds `: `, opens with a quote or bracket, or has unescaped quotes inside its quotes.',
  fixLabel: 'check.fix.quote',
})
