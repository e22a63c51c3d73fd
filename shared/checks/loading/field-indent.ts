import { createProblemRule } from './problem-rule.ts'

export const fieldIndent = createProblemRule({
  id: 'field-indent',
  description: 'A line of the front matter is indented with tabs, indented by mistake, or wrapped with no indent.',
  fixLabel: 'check.fix.indent',
})
