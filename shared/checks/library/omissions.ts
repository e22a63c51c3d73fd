import type { OmittedSkill } from '../../agents/listing.ts'
import type { LibraryCheckContext } from '../finding.ts'

/** Returns each skill that an agent omits for `reason`, once per agent. */
export function findOmissions<Reason extends OmittedSkill['reason']>(
  { listings, skills }: LibraryCheckContext,
  reason: Reason,
) {
  const omissions = new Map(
    listings.flatMap(({ agent, omitted }) =>
      omitted
        .filter((omission): omission is Extract<OmittedSkill, { reason: Reason }> => omission.reason === reason)
        .map((omission) => [`${agent} ${omission.skillId}`, { agent, omission }] as const),
    ),
  )
  if (omissions.size === 0) return []
  const skillsById = new Map(skills.map((skill) => [skill.id, skill]))
  return [...omissions.values()].flatMap(({ agent, omission }) => {
    const skill = skillsById.get(omission.skillId)
    return skill ? [{ agent, omission, skill }] : []
  })
}
