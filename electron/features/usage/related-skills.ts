import type { RelatedSkill } from '../../../shared/ipc/usage.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { findSkillCalls, getReferencedSkillNames, getCallableNames } from '../../../shared/usage/calls.ts'
import { mapWithYield } from '../../platform/yielder.ts'

/** Deduplicates by name, so that copies of a skill in several agents' directories appear once. */
function toRelatedSkills(references: readonly (readonly [Skill, boolean])[]): RelatedSkill[] {
  const relatedSkills = references.map(([skill, isRequired]) => ({
    skillId: skill.id,
    name: getSkillDocument(skill).name,
    isRequired,
  }))
  return [...new Map(relatedSkills.map((relatedSkill) => [relatedSkill.name, relatedSkill])).values()].sort((a, b) =>
    a.name.localeCompare(b.name),
  )
}

/** Returns the `skills` that `skill` calls, and those that call it. */
export async function findRelatedSkills(skills: readonly Skill[], skill: Skill) {
  // The first call reads the body of every skill.
  const referencedNames = await mapWithYield(skills, getReferencedSkillNames)
  const mayCall = (otherSkill: Skill, index: number) =>
    otherSkill === skill || referencedNames[index]?.some((name) => getCallableNames(skill).includes(name))
  const calls = findSkillCalls(skills.filter(mayCall), skills)
  return {
    callees: toRelatedSkills(
      calls.filter(({ caller }) => caller.id === skill.id).map((call) => [call.callee, call.isRequired]),
    ),
    callers: toRelatedSkills(
      calls.filter(({ callee }) => callee.id === skill.id).map((call) => [call.caller, call.isRequired]),
    ),
  }
}
