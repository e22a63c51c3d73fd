import { createProblemRule } from './problem-rule.ts'

export const fieldControlCharacter = createProblemRule({
  id: 'field-control-character',
  description: 'A value holds a control character, such as a NUL, which YAML takes only as a code inside quotes.',
  fixLabel: 'check.fix.writeAsCode',
})
