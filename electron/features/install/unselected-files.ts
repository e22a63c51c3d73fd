import fs from 'node:fs'
import path from 'node:path'
import { findRelativePaths, hasHiddenSegment } from '../../../shared/export/references.ts'
import { isWithin } from '../../platform/paths.ts'
import type { SkillPackage } from './skill-package.ts'

const MAX_REFERENCES = 50

/**
 * Returns `skill` with the existing files outside `sourceDirectory` that its Markdown files reference. They are never
 * read, because the user did not select them.
 */
export function addUnselectedFiles(skill: SkillPackage, sourceDirectory: string): SkillPackage {
  const skillDirectory = path.join(sourceDirectory, skill.path)
  const locations = [...skill.files]
    .filter(([file]) => file.endsWith('.md'))
    .flatMap(([file, { bytes }]) =>
      findRelativePaths(bytes, false).map((reference) => path.join(skillDirectory, path.dirname(file), reference)),
    )
    .filter((location) => !isWithin(sourceDirectory, location) && !isWithin(location, sourceDirectory))
  const unselectedFiles = [...new Set(locations)]
    .slice(0, MAX_REFERENCES)
    .filter((location) => fs.existsSync(location))
    .map((location) => path.relative(skillDirectory, location).replaceAll(path.sep, '/'))
    .filter((file) => !hasHiddenSegment(file))
  return unselectedFiles.length > 0 ? { ...skill, unselectedFiles } : skill
}
