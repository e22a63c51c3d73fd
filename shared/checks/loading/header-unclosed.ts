import { createProblemRule } from './problem-rule.ts'

export const headerUnclosed = createProblemRule({
  id: 'header-unclosed',
  description: 'No `---` line closes the front matter before the instructions start.',
  fixLabel: 'check.fix.closeHeader',
})
