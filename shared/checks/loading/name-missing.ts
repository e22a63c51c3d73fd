import { createProblemRule } from './problem-rule.ts'

export const nameMissing = createProblemRule({
  id: 'name-missing',
  description: "The name is absent or empty. The fix gives it the folder's name.",
  fixLabel: 'check.fix.addName',
})
