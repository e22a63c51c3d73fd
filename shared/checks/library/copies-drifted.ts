import { memoize } from '../../memoize.ts'
import { getSkillDocument } from '../../skill/document.ts'
import { isDisabledByMove, isReadOnly, getSkillReaders, type Skill } from '../../skill/skill.ts'
import { formatQuote } from '../excerpt.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { getSkillFileName } from '../rule-context.ts'
import { areCopies, getComparableSkills, groupDuplicatesByKey } from './skill-groups.ts'
import { findNameConflicts } from './same-name.ts'

const getBodyLineSet = memoize(
  (skill: Skill) =>
    new Set(
      getSkillDocument(skill)
        .body.split(/\r?\n/)
        .filter((line) => line.trim().length > 3),
    ),
)

/** Two skills can share a name by coincidence. Copies also share their description, or half of their lines. */
function haveCommonOrigin(a: Skill, b: Skill): boolean {
  if (getSkillDocument(a).description === getSkillDocument(b).description) return true
  const sharedLineCount = [...getBodyLineSet(a)].filter((line) => getBodyLineSet(b).has(line)).length
  return sharedLineCount > 0 && sharedLineCount * 2 >= Math.min(getBodyLineSet(a).size, getBodyLineSet(b).size)
}

export const copiesDrifted: LibraryRule = {
  id: 'copies-drifted',
  severity: 'warning',
  impact: 'none',
  needs: 'library',
  description: 'Copies of one skill, which no agent loads together, no longer say the same.',
  check(library) {
    const conflictingSkills = new Set(findNameConflicts(library).flatMap(({ skills }) => skills))
    const writableSkills = getComparableSkills(library).filter(
      (skill) => !isReadOnly(skill) && !isDisabledByMove(skill),
    )
    return groupDuplicatesByKey(writableSkills, (skill) => getSkillDocument(skill).name).flatMap(
      (sameNameSkills): LibraryReport[] => {
        const [firstSkill] = sameNameSkills as [Skill]
        const skills = sameNameSkills.filter((skill) => skill === firstSkill || haveCommonOrigin(firstSkill, skill))
        const hasDifferences = skills.some(
          (skill) => skill !== firstSkill && !areCopies(firstSkill, skill, library.files),
        )
        if (!hasDifferences || skills.every((skill) => conflictingSkills.has(skill))) return []
        const getModifiedMs = (skill: Skill) => library.files.getStats(skill, getSkillFileName(skill))?.modifiedMs ?? 0
        const newestSkill = skills.reduce((a, b) => (getModifiedMs(b) > getModifiedMs(a) ? b : a))
        const values = {
          name: formatQuote(getSkillDocument(firstSkill).name),
          number: skills.length,
          path: newestSkill.path,
        }
        return [{ skills, agents: [...new Set(skills.flatMap(getSkillReaders))], values }]
      },
    )
  },
}
