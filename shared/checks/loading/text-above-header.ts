import { createProblemRule } from './problem-rule.ts'

export const textAboveHeader = createProblemRule({
  id: 'text-above-header',
  description: 'An empty line, a title or a comment stands above the front matter. The fix moves text below it.',
  fixLabel: 'check.fix.moveBelow',
})
