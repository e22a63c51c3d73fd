import fs from 'node:fs'
import path from 'node:path'
import { findRelativePaths } from '../../shared/export/references.ts'
import { memoize } from '../../shared/memoize.ts'
import { SKILL_FILE_NAME, type Skill, type SkillLocation } from '../../shared/skill/skill.ts'
import { getPathAndAncestors, isWithin } from '../platform/paths.ts'
import { getEnabledRootPath } from './disabled-root.ts'
import { resolveSymlink, readSource } from './read-directory.ts'

const hasNoSkillFile = ({ source }: Skill) => source.kind === 'unusable' && source.cause === 'no-skill-file'

/** A skill that is disabled by move still needs the shared files in its enabled root. */
const getRootPath = ({ root }: SkillLocation) => (root.kind === 'parked' ? getEnabledRootPath(root) : root.path)

/** Returns the paths outside `skill`, relative to it, that its files mention or link to. */
const listOutsideReferences = memoize((skill: Skill): string[] => {
  const targets = skill.files.flatMap((file) => {
    const location = path.join(skill.path, file)
    const source = readSource(location, false)
    // Paths in scripts and reference files are often relative to the skill's directory.
    const mentionedPaths = (source.kind === 'file' ? findRelativePaths(source.bytes, false) : []).flatMap((reference) =>
      [path.dirname(location), skill.path].map((directory) => path.resolve(directory, reference)),
    )
    return [resolveSymlink(location), ...mentionedPaths]
  })
  return [...new Set(targets)]
    .filter((target) => !isWithin(skill.path, target))
    .map((target) => path.relative(skill.path, target))
})

/**
 * Separates from `entries` each directory without a SKILL.md whose contents a skill in the same root references, directly
 * or through another such directory. If a reference names its missing SKILL.md, it remains a malformed skill.
 */
export function partitionSharedDirectories(entries: Skill[]): { skills: Skill[]; sharedDirectories: Skill[] } {
  const candidates = new Map(entries.filter(hasNoSkillFile).map((skill) => [skill.path, skill]))
  if (candidates.size === 0) return { skills: entries, sharedDirectories: [] }
  const rootPaths = new Set([...candidates.values()].flatMap(({ locations }) => locations.map(getRootPath)))
  // Set iteration also visits the shared directories that the loop adds.
  const referrers = new Set(
    entries.filter(
      ({ source, locations }) =>
        source.kind === 'file' && locations.some((location) => rootPaths.has(getRootPath(location))),
    ),
  )
  const referencedAsSkills = new Set<Skill>()
  for (const referrer of referrers) {
    const directories = new Set([
      referrer.path,
      ...referrer.locations.map((location) => path.join(getRootPath(location), ...location.segments)),
    ])
    const targets = listOutsideReferences(referrer).flatMap((reference) =>
      [...directories].map((directory) => path.resolve(directory, reference)),
    )
    for (const target of targets) {
      const realTarget = path.join(resolveSymlink(path.dirname(target)), path.basename(target))
      const candidate = [resolveSymlink(realTarget), ...getPathAndAncestors(realTarget)]
        .map((ancestor) => candidates.get(ancestor))
        .find(Boolean)
      if (!candidate) continue
      if (realTarget === path.join(candidate.path, SKILL_FILE_NAME)) referencedAsSkills.add(candidate)
      else if (fs.existsSync(realTarget)) referrers.add(candidate)
    }
  }
  const isShared = (entry: Skill) => hasNoSkillFile(entry) && referrers.has(entry) && !referencedAsSkills.has(entry)
  return { skills: entries.filter((entry) => !isShared(entry)), sharedDirectories: entries.filter(isShared) }
}
