import { createProblemRule } from './problem-rule.ts'

export const oldLineEnds = createProblemRule({
  id: 'old-line-ends',
  description: 'Lines end in a carriage return alone. Windows line ends are fine.',
  fixLabel: 'check.fix.lineEnds',
})
