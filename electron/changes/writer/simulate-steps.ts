import path from 'node:path'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { LibraryState } from '../../library/state.ts'

/** Symlinks that have the directory's old name are renamed too. */
function toMovedSkill(skill: Skill, to: string): Skill {
  const directoryName = path.basename(to)
  const locations = skill.locations.map((place) =>
    place.segments.at(-1) === skill.directoryName
      ? { ...place, segments: place.segments.with(-1, directoryName) }
      : place,
  )
  return { ...skill, path: to, directoryName, locations }
}

function simulateStep(skill: Skill, step: ChangeStep): Skill {
  const { source } = skill
  if (step.kind === 'move-folder') return toMovedSkill(skill, step.to)
  if (step.kind === 'adopt-file') return toMovedSkill(skill, step.directory)
  if (step.kind === 'unnest') return toMovedSkill(skill, path.dirname(step.directory))
  if (step.kind === 'restore') {
    const { relocation, skillFileBytes: bytes } = step
    const movedSkill = relocation && relocation.kind !== 'extract' ? toMovedSkill(skill, relocation.to) : skill
    return bytes && source.kind === 'file' ? { ...movedSkill, source: { ...source, bytes } } : movedSkill
  }
  const rewritesSkillFile = step.kind === 'write' && source.kind === 'file' && step.file === source.fileName
  return rewritesSkillFile ? { ...skill, source: { ...source, bytes: step.bytes } } : skill
}

/** Maps each skill that `steps` move or rewrite to a skill with the resulting path, directory name and text. */
export function computeSkillsAfterSteps({ skills }: LibraryState, steps: readonly ChangeStep[]): Map<Skill, Skill> {
  const skillsByPath = new Map(skills.map((skill) => [skill.path, skill]))
  const changedSkills = new Map<Skill, Skill>()
  for (const step of steps) {
    const skill = skillsByPath.get('path' in step ? step.path : step.directory)
    const updatedSkill = skill && simulateStep(changedSkills.get(skill) ?? skill, step)
    if (skill && updatedSkill && updatedSkill !== skill) changedSkills.set(skill, updatedSkill)
  }
  return changedSkills
}
