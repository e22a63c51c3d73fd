import { findOriginalSkill } from '../library/backups.ts'
import type { LibraryRule } from '../rule.ts'
import { findUnreachableSkills, createMoveToRootFixes } from './unreachable-skills.ts'

export const folderHidden: LibraryRule = {
  id: 'folder-hidden',
  severity: 'error',
  needs: 'library',
  description: "The folder's name starts with a dot, and it is not the backup of another skill.",
  check: ({ skills, files }) =>
    findUnreachableSkills('dot-folder', skills)
      .filter(({ skill, location }) => location.segments.length === 1 && !findOriginalSkill(skill, skills))
      .map((unreachable) => ({
        skills: [unreachable.skill],
        agents: unreachable.agents,
        choices: createMoveToRootFixes(unreachable, unreachable.skill.directoryName.replace(/^\.+/, ''), files),
      })),
}
