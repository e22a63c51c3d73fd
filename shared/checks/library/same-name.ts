import { getAgentName } from '../../agents/catalog.ts'
import { getAgentTraits } from '../../agents/traits.ts'
import { memoize } from '../../memoize.ts'
import { createMessage, type Message } from '../../messages/message.ts'
import type { Skill } from '../../skill/skill.ts'
import { formatQuote } from '../excerpt.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { LibraryRule } from '../rule.ts'
import {
  getGroupAgents,
  areCopies,
  getSkillGroups,
  getComparableSkills,
  groupDuplicatesByKey,
  createTrashChoices,
  type SkillGroup,
} from './skill-groups.ts'

export interface SkillNameConflict {
  readonly skills: readonly Skill[]
  readonly name: string
  readonly groups: SkillGroup[]
}

/** Returns the sets of non-identical skills that have the same name within one agent or directory. */
export const findNameConflicts = memoize((library: LibraryCheckContext): SkillNameConflict[] => {
  const conflicts = new Map<string, SkillNameConflict>()
  const byId = new Map(getComparableSkills(library).map((skill) => [skill.id, skill]))
  for (const group of getSkillGroups(library)) {
    const groupSkills = [...group.names.keys()].flatMap((id) => byId.get(id) ?? [])
    for (const skills of groupDuplicatesByKey(groupSkills, ({ id }) => group.names.get(id))) {
      const [firstSkill] = skills as [Skill]
      if (skills.slice(1).every((otherSkill) => areCopies(firstSkill, otherSkill, library.files))) continue
      const key = skills
        .map(({ id }) => id)
        .toSorted()
        .join()
      const conflict = conflicts.get(key) ?? { skills, name: group.names.get(firstSkill.id) ?? '', groups: [] }
      conflict.groups.push(group)
      conflicts.set(key, conflict)
    }
  }
  return [...conflicts.values()]
})

function describeConflictOutcome({ listing }: SkillGroup, { skills }: SkillNameConflict): Message[] {
  if (!listing) return []
  const agent = getAgentName(listing.agent)
  const { duplicateNamePolicy: policy } = getAgentTraits(listing.agent)
  if (policy !== 'first-wins')
    return [createMessage(policy === 'all-listed' ? 'check.same-name.all' : 'check.same-name.any', { agent })]
  const winner = skills.find(({ id }) => listing.entries.some(({ skillId }) => skillId === id))
  return winner ? [createMessage('check.same-name.wins', { agent, path: winner.path })] : []
}

export const sameName: LibraryRule = {
  id: 'same-name',
  severity: 'error',
  needs: 'library',
  description: 'Different skills have one name. An error where an agent loads only one of them, and it says which.',
  check: (library) =>
    findNameConflicts(library).map((conflict) => {
      const agents = getGroupAgents(conflict.groups)
      const [firstMessage = createMessage('check.same-name.unread'), ...otherMessages] = agents.flatMap((agent) =>
        conflict.groups
          .filter(({ listing }) => listing?.agent === agent)
          .slice(0, 1)
          .flatMap((group) => describeConflictOutcome(group, conflict)),
      )
      const outcome = otherMessages.reduce(
        (combinedMessage, second) => createMessage('check.effect.both', { first: combinedMessage, second }),
        firstMessage,
      )
      return {
        skills: conflict.skills,
        agents,
        severity: agents.some((agent) => getAgentTraits(agent).duplicateNamePolicy !== 'all-listed')
          ? undefined
          : 'warning',
        values: { name: formatQuote(conflict.name), number: conflict.skills.length, outcome },
        choices: createTrashChoices(conflict.skills),
      }
    }),
}
