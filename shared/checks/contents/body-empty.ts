import type { SkillRule } from '../rule.ts'

export const bodyEmpty: SkillRule = {
  id: 'body-empty',
  severity: 'warning',
  impact: 'execution',
  needs: 'fields',
  description: 'There are no instructions below the front matter.',
  check: ({ doc }) => (/\S/.test(doc.body) ? undefined : {}),
}
