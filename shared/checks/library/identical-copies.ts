import { getAgentTraits } from '../../agents/traits.ts'
import { memoize } from '../../memoize.ts'
import { getSkillDocument } from '../../skill/document.ts'
import type { Skill } from '../../skill/skill.ts'
import { formatQuote } from '../excerpt.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import {
  getGroupAgents,
  areCopies,
  getSkillGroups,
  getComparableSkills,
  groupDuplicatesByKey,
  createTrashChoices,
} from './skill-groups.ts'

/** Memoized, because a string instance is hashed only once and this rule runs on every change. */
const getNormalizedBody = memoize((skill: Skill) => getSkillDocument(skill).body.replaceAll('\r', '').trim() || ' ')

function findCopySets(library: LibraryCheckContext): Skill[][] {
  return groupDuplicatesByKey(getComparableSkills(library), (skill) => getSkillDocument(skill).description).flatMap(
    (candidates) => {
      const filterCopiesOfFirst = (group: readonly Skill[]) =>
        group.filter((skill, index) => index === 0 || areCopies(group[0] as Skill, skill, library.files))
      // Comparisons are cached, so this common case rereads no text.
      if (filterCopiesOfFirst(candidates).length === candidates.length) return [candidates]
      return groupDuplicatesByKey(candidates, getNormalizedBody)
        .map(filterCopiesOfFirst)
        .filter((copies) => copies.length > 1)
    },
  )
}

export const identicalCopies: LibraryRule = {
  id: 'identical-copies',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description:
    'Several folders hold the same skill. A warning where one agent lists it more than once, and otherwise a tip. A file that cannot be read, or is over 100 MB, counts as different.',
  check: (library) =>
    findCopySets(library).map((skills): LibraryReport => {
      const groupsWithDuplicates = getSkillGroups(library).filter(({ listing, names }) => {
        const listedNames = skills.flatMap(({ id }) => names.get(id) ?? [])
        const listsDuplicateNames = !listing || getAgentTraits(listing.agent).duplicateNamePolicy === 'all-listed'
        return (listsDuplicateNames ? listedNames.length : new Set(listedNames).size) > 1
      })
      const agents = getGroupAgents(groupsWithDuplicates)
      const values = { name: formatQuote(getSkillDocument(skills[0] as Skill).name), number: skills.length }
      // If each copy serves a different agent, removing one would remove the skill from that agent.
      if (groupsWithDuplicates.length === 0)
        return { skills, values, severity: 'tip', advice: 'check.identical-copies.share' }
      return {
        skills,
        agents,
        values,
        message: agents.length > 0 ? 'check.identical-copies.doubled' : undefined,
        choices: createTrashChoices(skills),
      }
    }),
}
