import type { CandidateGroup } from '../../shared/matching/overlaps.ts'
import { memoize } from '../../shared/memoize.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { Skill } from '../../shared/skill/skill.ts'
import type { SkillGroup } from '../library/state.ts'

/** Returns the fields of `skill` that the matcher uses. */
export const getSkillMetadata = memoize((skill: Skill) => {
  const { name, description } = getSkillDocument(skill)
  return { skillId: skill.id, name, description, directoryName: skill.directoryName }
})

export function toMatcherGroup({ listing }: SkillGroup, groupIndex: number): CandidateGroup {
  const key = listing ? `${listing.agent} ${listing.project}` : `folder ${groupIndex}`
  return { key, agent: listing?.agent, namesOnly: listing?.namesOnly ?? false }
}
