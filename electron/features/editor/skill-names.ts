import path from 'node:path'
import { createNameFromTitle, validateSkillName } from '../../../shared/editor/names.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'

/**
 * Agents load only one skill per name, and some file systems are case-insensitive. Plugin skills are namespaced, so
 * they are excluded.
 */
function listUsedNames(skills: readonly Skill[], excludedSkillId?: SkillId): Set<string> {
  const otherSkills = skills.filter(
    ({ id, locations }) => id !== excludedSkillId && locations.some(({ root }) => !root.plugin),
  )
  const listSkillNames = (skill: Skill) => [
    getSkillDocument(skill).name,
    ...skill.locations.map((location) => path.basename(location.path)),
  ]
  return new Set(otherSkills.flatMap(listSkillNames).map((name) => name.toLowerCase()))
}

export async function suggestName(skills: readonly Skill[], title: string, excludedSkillId?: SkillId): Promise<string> {
  const { default: toLatin } = await import('any-ascii')
  const usedNames = listUsedNames(skills, excludedSkillId)
  return createNameFromTitle(title, toLatin, (name) => usedNames.has(name))
}

export function requireAvailableName(skills: readonly Skill[], name: string, excludedSkillId?: SkillId): void {
  const problem = validateSkillName(name)
  if (problem) throw new UserFacingError(problem.id, problem.values)
  if (listUsedNames(skills, excludedSkillId).has(name)) throw new UserFacingError('editor.name.taken', { name })
}
