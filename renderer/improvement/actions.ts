import type { SkillId } from '../../shared/skill/skill.ts'

export const startImprovement = async (skillId: SkillId) =>
  (await import('./improvement-dialog.tsx')).showImprovementDialog(skillId)
