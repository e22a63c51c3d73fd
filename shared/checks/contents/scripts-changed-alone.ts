import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getSkillFileName } from '../rule-context.ts'
import { getSkillScripts } from '../texts.ts'

/**
 * Modification times differ by moments after a skill is copied or extracted, and by minutes within one editing session.
 */
const MTIME_TOLERANCE_MS = 30 * 60_000

const CHANGELOG_FILE = /^(?:changelog|changes|history|version|release[-_]?notes)(?:\.\w+)?$/i

export const scriptsChangedAlone: SkillRule = {
  id: 'scripts-changed-alone',
  severity: 'tip',
  needs: 'file',
  description: 'A script was changed over half an hour after SKILL.md, with its version, and any changelog last were.',
  check(ruleContext) {
    const { skill, context } = ruleContext
    const scripts = getSkillScripts(ruleContext).map(({ file }) => file)
    if (scripts.length === 0) return undefined
    const getModifiedMs = (file: string) => context.files.getStats(skill, file)?.modifiedMs ?? 0
    const versionFiles = [getSkillFileName(skill), ...skill.files.filter((file) => CHANGELOG_FILE.test(file))]
    const versionModifiedMs = Math.max(...versionFiles.map(getModifiedMs))
    const newerScripts = scripts.filter((file) => getModifiedMs(file) > versionModifiedMs + MTIME_TOLERANCE_MS)
    return newerScripts.length > 0 ? { values: { files: formatTruncatedList(newerScripts) } } : undefined
  },
}
