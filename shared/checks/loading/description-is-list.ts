import { createProblemRule } from './problem-rule.ts'

export const descriptionIsList = createProblemRule({
  id: 'description-is-list',
  description: 'The description is a bulleted list.',
  fixLabel: 'check.fix.joinList',
})
