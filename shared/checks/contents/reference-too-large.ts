import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getSupportingFiles, getSkillTexts } from '../texts.ts'

/** About 25,000 tokens, which exceeds Claude Code's limit for a single file read. */
const MAX_REFERENCE_BYTES = 100_000

export const referenceTooLarge: SkillRule = {
  id: 'reference-too-large',
  severity: 'tip',
  needs: 'file',
  description: 'A Markdown or text file of the skill is over 100 KB.',
  check(ruleContext) {
    const { skill, context } = ruleContext
    // A UTF-16 code unit is at most three UTF-8 bytes, so a short text needs no stat call.
    const smallFiles = new Set(
      getSkillTexts(ruleContext).flatMap(({ file, text }) => (text.length * 3 < MAX_REFERENCE_BYTES ? file : [])),
    )
    const getFileSize = (file: string) => context.files.getStats(skill, file)?.size ?? 0
    const largeFiles = getSupportingFiles(skill).filter(
      (file) =>
        !smallFiles.has(file) &&
        /\.(?:md|txt)$/i.test(file) &&
        !/licen[sc]e|changelog/i.test(file) &&
        getFileSize(file) > MAX_REFERENCE_BYTES,
    )
    if (largeFiles.length === 0) return undefined
    return {
      values: {
        files: formatTruncatedList(largeFiles),
        kilobytes: Math.round(Math.max(...largeFiles.map(getFileSize)) / 1000),
      },
    }
  },
}
