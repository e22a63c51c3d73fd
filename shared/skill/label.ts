import type { SkillId } from './skill.ts'

export interface LabeledSkill {
  readonly name: string
  /** Distinguishes the skill from others with the same name. Undefined if the name is unique. */
  readonly qualifier?: string
}

interface QualifierInput {
  readonly id: SkillId
  readonly name: string
  /** The skill's path, which is unique. */
  readonly location: string
  readonly originName?: string
  readonly source?: { readonly name: string }
}

/** Returns the text that identifies a skill wherever it is displayed or picked, such as `pdf (acme/skills)`. */
export const formatSkillLabel = ({ name, qualifier }: LabeledSkill) => (qualifier ? `${name} (${qualifier})` : name)

/** Ordered from the most to the least readable. */
const listCandidates = ({ originName, source, location }: QualifierInput) => [
  originName,
  source?.name,
  location.replace(/[\\/][^\\/]*$/, ''),
]

/** Returns, for each skill whose name is not unique, the first candidate that no other skill of that name has. */
export function computeQualifiers(skills: readonly QualifierInput[]): Map<SkillId, string> {
  const qualifiers = new Map<SkillId, string>()
  for (const sameNameSkills of Map.groupBy(skills, ({ name }) => name.toLowerCase()).values()) {
    if (sameNameSkills.length < 2) continue
    const occurrences = Map.groupBy(
      sameNameSkills.flatMap((skill) => [...new Set(listCandidates(skill))]),
      (candidate) => candidate,
    )
    for (const skill of sameNameSkills) {
      const qualifier = listCandidates(skill).find((candidate) => candidate && occurrences.get(candidate)?.length === 1)
      qualifiers.set(skill.id, qualifier ?? skill.location)
    }
  }
  return qualifiers
}
