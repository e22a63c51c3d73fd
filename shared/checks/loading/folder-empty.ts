import type { SkillRule } from '../rule.ts'
import { createTrashFix } from '../trash-fix.ts'
import { createUnusableReport } from './unusable.ts'

export const folderEmpty: SkillRule = {
  id: 'folder-empty',
  severity: 'error',
  needs: 'folder',
  description: 'A skill folder holds nothing, as after a failed install.',
  check(ruleContext) {
    const report = createUnusableReport(ruleContext, 'empty-folder')
    return report && { ...report, choices: [createTrashFix(ruleContext.skill)] }
  },
}
