import { createProblemRule } from './problem-rule.ts'

export const byteOrderMark = createProblemRule({
  id: 'byte-order-mark',
  description: 'A UTF-8 file starts with a byte-order mark.',
  fixLabel: 'check.fix.removeMark',
  isApplicable: ({ doc }) => doc.encoding === 'utf-8',
})
