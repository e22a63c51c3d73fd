import fs from 'node:fs'
import path from 'node:path'
import { PLUGIN_MANIFESTS } from '../../../shared/agents/codex-files.ts'
import { hasHiddenSegment } from '../../../shared/export/references.ts'
import { SKILL_FILE_NAME, type RootKind, type Skill } from '../../../shared/skill/skill.ts'
import { isSkillFile } from '../../changes/history/tree.ts'
import { isWithin, getPathAndAncestors } from '../../platform/paths.ts'
import { resolveRealPath } from '../../platform/real-path.ts'

const AGENT_ROOT_KINDS: readonly RootKind[] = ['user', 'project', 'managed', 'parked']
const COLLECTION_MARKERS = ['.git', ...PLUGIN_MANIFESTS]

/** Undefined for paths on different drives. */
export const findCommonAncestor = ([firstPath = '', ...otherPaths]: readonly string[]) =>
  getPathAndAncestors(firstPath).find((ancestor) => otherPaths.every((other) => isWithin(ancestor, other)))

/** Returns the real paths of the roots of `kinds` that are proper ancestors of `skill`. */
export const listEnclosingRoots = (skill: Skill, kinds: readonly RootKind[]) =>
  skill.locations
    .filter(({ root }) => kinds.includes(root.kind))
    .map(({ root }) => resolveRealPath(root.path))
    .filter((root) => root !== skill.path && isWithin(root, skill.path))

/**
 * Returns the boundary for files that an export may include from outside `skill`: its agent's skills directory, or else
 * the outermost of its parent, its repository or plugin, and its custom root. Never `home` or an ancestor of it.
 */
export function findCollectionDirectory(skill: Skill, home: string): string | undefined {
  const [agentRoot] = listEnclosingRoots(skill, AGENT_ROOT_KINDS)
  if (agentRoot) return agentRoot
  const realHome = resolveRealPath(home)
  const ancestors = getPathAndAncestors(path.dirname(skill.path)).filter((ancestor) => !isWithin(ancestor, realHome))
  const repository = ancestors.find((ancestor) =>
    COLLECTION_MARKERS.some((marker) => fs.existsSync(path.join(ancestor, marker))),
  )
  const candidates = [ancestors[0], repository, ...listEnclosingRoots(skill, ['custom'])]
  return ancestors.findLast((ancestor) => candidates.includes(ancestor))
}

/** Skill text is untrusted, so a path reference alone must not add settings or private files to an export. */
export function isInCollection(location: string, skill: Skill, collectionDirectory: string | undefined): boolean {
  return [location, resolveRealPath(location)].every(
    (pathVariant) =>
      collectionDirectory !== undefined &&
      isWithin(collectionDirectory, pathVariant) &&
      !hasHiddenSegment(path.relative(skill.path, pathVariant)) &&
      !path.basename(findCommonAncestor([skill.path, pathVariant]) ?? '.').startsWith('.'),
  )
}

/** Whether `location` is any skill's SKILL.md, or is inside another skill that does not contain `skill`. */
export const isInOtherSkill = (location: string, skill: Skill) =>
  isSkillFile(path.basename(location)) ||
  getPathAndAncestors(location).some(
    (ancestor) => !isWithin(ancestor, skill.path) && fs.existsSync(path.join(ancestor, SKILL_FILE_NAME)),
  )
