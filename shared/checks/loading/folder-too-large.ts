import type { SkillRule } from '../rule.ts'
import { createUnusableReport } from './unusable.ts'

export const folderTooLarge: SkillRule = {
  id: 'folder-too-large',
  severity: 'error',
  needs: 'folder',
  description: 'An entry of a skills folder leads to thousands of folders, such as a link to the whole home folder.',
  check(ruleContext) {
    const report = createUnusableReport(ruleContext, 'too-many-folders')
    return report && { values: report.values }
  },
}
