import { isArchiveOrSampleLocation } from '../library/backups.ts'
import type { LibraryRule } from '../rule.ts'
import { findUnreachableSkills, isNestedTwice, createMoveToRootFixes } from './unreachable-skills.ts'

export const folderTooDeep: LibraryRule = {
  id: 'folder-too-deep',
  severity: 'error',
  needs: 'library',
  description: 'The skill lies more folders down than an agent looks.',
  check: ({ skills, files }) =>
    findUnreachableSkills('too-deep', skills)
      .filter(({ location }) => !isNestedTwice(location) && !isArchiveOrSampleLocation(location))
      .map((unreachable) => ({
        skills: [unreachable.skill],
        agents: unreachable.agents,
        values: { path: unreachable.location.segments.join('/') },
        choices: createMoveToRootFixes(unreachable, unreachable.skill.directoryName, files),
      })),
}
