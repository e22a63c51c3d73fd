import { getSkillDocument } from '../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../shared/skill/skill.ts'

/** Returns the skills whose skill file contains all `words`, ignoring case. No words match no skill. */
export function searchInstructions(skills: readonly Skill[], words: readonly string[]): SkillId[] {
  if (words.length === 0) return []
  const patterns = words.map((word) => new RegExp(RegExp.escape(word), 'i'))
  return skills
    .filter((skill) => patterns.every((pattern) => pattern.test(getSkillDocument(skill).text)))
    .map((skill) => skill.id)
}
