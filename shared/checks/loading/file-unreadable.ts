import type { SkillRule } from '../rule.ts'
import { createUnusableReport } from './unusable.ts'

export const fileUnreadable: SkillRule = {
  id: 'file-unreadable',
  severity: 'error',
  needs: 'folder',
  description: 'The system refuses to open the folder or its SKILL.md, or that is no ordinary file.',
  check(ruleContext) {
    const report = createUnusableReport(ruleContext, 'unreadable')
    const detail = report?.values?.detail
    if (detail === 'iCloud')
      return { ...report, message: 'check.file-unreadable.cloudMessage', advice: 'check.file-unreadable.cloud' }
    // Permission bits give EACCES. A privacy denial applies to this app alone, so an agent may still load the skill.
    if (detail === 'EPERM' && ruleContext.context.platform === 'darwin')
      return { ...report, message: 'check.file-unreadable.privacyMessage', advice: 'check.file-unreadable.privacy' }
    return detail === 'EILSEQ' ? { ...report, advice: 'check.file-unreadable.name' } : report
  },
}
