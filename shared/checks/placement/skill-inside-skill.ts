import { getSkillDocument } from '../../skill/document.ts'
import { isArchiveOrSampleLocation } from '../library/backups.ts'
import type { LibraryRule } from '../rule.ts'
import { findUnreachableSkills, createMoveToRootFixes } from './unreachable-skills.ts'

export const skillInsideSkill: LibraryRule = {
  id: 'skill-inside-skill',
  severity: 'error',
  needs: 'library',
  description: 'A skill lies inside another, where some agents do not look. A tip when an outer skill points to it.',
  check: ({ skills, files }) =>
    findUnreachableSkills('inside-skill', skills)
      .filter(({ location }) => !isArchiveOrSampleLocation(location))
      .map((unreachable) => {
        const { skill, agents } = unreachable
        const outerSkills = skills.filter(
          (otherSkill) =>
            skill.path.startsWith(otherSkill.path) && /[\\/]/.test(skill.path.charAt(otherSkill.path.length)),
        )
        const outerName = outerSkills[0]?.directoryName ?? ''
        const isReferenced = outerSkills.some((outerSkill) =>
          getSkillDocument(outerSkill).body.includes(skill.directoryName),
        )
        return {
          skills: [skill],
          agents,
          severity: isReferenced ? 'tip' : undefined,
          cause: outerName,
          values: { outer: outerName },
          choices: isReferenced ? [] : createMoveToRootFixes(unreachable, skill.directoryName, files),
        }
      }),
}
