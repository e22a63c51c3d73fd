import { createProblemRule } from './problem-rule.ts'

export const headerDashes = createProblemRule({
  id: 'header-dashes',
  description: 'The `---` lines are autocorrected, mistyped or indented, or the first is missing.',
  fixLabel: 'check.fix.dashes',
})
