import { createProblemRule } from './problem-rule.ts'

export const headerUnreadable = createProblemRule({
  id: 'header-unreadable',
  description: 'The front matter is invalid YAML, and no repair is certain.',
})
