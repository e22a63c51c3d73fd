import { createProblemRule } from './problem-rule.ts'

export const pastedCodeFence = createProblemRule({
  id: 'pasted-code-fence',
  description: 'The file, or its front matter, is wrapped in the code fence that it had in a chat.',
  fixLabel: 'check.fix.removeFence',
})
