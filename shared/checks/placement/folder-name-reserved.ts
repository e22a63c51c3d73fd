import type { LibraryRule } from '../rule.ts'
import { findUnreachableSkills } from './unreachable-skills.ts'

export const folderNameReserved: LibraryRule = {
  id: 'folder-name-reserved',
  severity: 'error',
  needs: 'library',
  description: 'The folder has a name that Claude Code keeps for itself, such as `synced`.',
  check: ({ skills }) =>
    findUnreachableSkills('reserved-name', skills).map(({ skill, agents }) => ({
      skills: [skill],
      agents,
      values: { name: skill.directoryName },
    })),
}
