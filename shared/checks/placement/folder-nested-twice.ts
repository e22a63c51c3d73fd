import { createMessage } from '../../messages/message.ts'
import type { SkillLocation, Skill } from '../../skill/skill.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { Fix, LibraryRule } from '../rule.ts'
import { resolveAncestorPath } from '../rule-context.ts'
import { findUnreachableSkills, isNestedTwice } from './unreachable-skills.ts'

/** Unnesting is possible if the parent directory contains no other skill and no conflicting file. */
function canUnnest(skill: Skill, location: SkillLocation, { skills, files }: LibraryCheckContext): boolean {
  const parentPath = resolveAncestorPath(skill, 1, '')
  const isDirect = !location.isLink && skill.path.replaceAll('\\', '/').endsWith(`/${location.segments.join('/')}`)
  const isSiblingSkill = (otherSkill: Skill) =>
    otherSkill.path.startsWith(parentPath) &&
    otherSkill !== skill &&
    !otherSkill.locations.some(({ insideSkill }) => insideSkill)
  const topLevelNames = new Set(skill.files.map((file) => file.split('/')[0]))
  topLevelNames.delete(skill.directoryName)
  return (
    isDirect &&
    skill.locations.every(({ isLink }) => !isLink) &&
    !skills.some(isSiblingSkill) &&
    ![...topLevelNames].some((name) => files.exists(skill, `../${name}`))
  )
}

export const folderNestedTwice: LibraryRule = {
  id: 'folder-nested-twice',
  severity: 'error',
  needs: 'library',
  description: 'The skill lies in a second folder of the same name, as unzipping often leaves it.',
  check: (library) =>
    findUnreachableSkills('too-deep', library.skills)
      .filter(({ location }) => isNestedTwice(location))
      .map(({ skill, location, agents }) => {
        const unnestFix: Fix = {
          label: createMessage('check.fix.unnest'),
          steps: [{ kind: 'unnest', directory: skill.path }],
        }
        const report = { skills: [skill], agents, values: { path: location.segments.join('/') } }
        if (!canUnnest(skill, location, library)) return report
        // A plugin or package often contains a skill with the same name next to its other files.
        const isWrapper = !location.hasSiblings && skill.directoryName.toLowerCase() !== 'skills'
        return isWrapper ? { ...report, automaticFix: unnestFix } : { ...report, choices: [unnestFix] }
      }),
}
