import type { SkillRule } from '../rule.ts'
import { createUnusableReport } from './unusable.ts'

export const fileTooLarge: SkillRule = {
  id: 'file-too-large',
  severity: 'error',
  needs: 'folder',
  description: 'SKILL.md is over 1 MB. It is not read.',
  check(ruleContext) {
    const report = createUnusableReport(ruleContext, 'too-large')
    return report && { values: { megabytes: (Number(report.values?.detail) / 1e6).toFixed(1) } }
  },
}
