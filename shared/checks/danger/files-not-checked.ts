import { MAX_SKILL_FILE_BYTES } from '../../skill/skill.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getBaseName, isSampleFile, readSkillTexts } from '../texts.ts'

export const filesNotChecked: SkillRule = {
  id: 'files-not-checked',
  severity: 'error',
  needs: 'file',
  description:
    'A file was not searched for dangers: it is over 1 MB, or the skill has over 10,000 files or 20 million characters. An error only where the last of these leaves a script unread.',
  check(ruleContext) {
    const { skill, context } = ruleContext
    const skippedFiles = readSkillTexts(ruleContext).skippedFiles.filter(
      ({ file, kind }) => kind !== 'script' || !isSampleFile(ruleContext, file),
    )
    const oversizedFiles = skippedFiles.filter(
      ({ file, exceedsTotalLimit }) =>
        exceedsTotalLimit || (context.files.getStats(skill, file)?.size ?? 0) > MAX_SKILL_FILE_BYTES,
    )
    if (oversizedFiles.length === 0) {
      return skill.filesComplete ? undefined : { severity: 'warning', message: 'check.files-not-checked.unlisted' }
    }
    const files = formatTruncatedList(oversizedFiles.map(({ file }) => file))
    const hasSkippedScript = oversizedFiles.some(
      ({ kind, exceedsTotalLimit }) => kind === 'script' && exceedsTotalLimit,
    )
    // Padding could hide a danger in a script that the agent is instructed to run.
    const hasInvokedScript = oversizedFiles.some(
      ({ kind, file }) => kind === 'script' && ruleContext.doc.body.includes(getBaseName(file)),
    )
    return {
      severity: hasSkippedScript ? undefined : 'warning',
      impact: hasInvokedScript ? undefined : 'none',
      values: { files },
      about: `${oversizedFiles.length}:${files}`,
    }
  },
}
