import path from 'node:path'
import type { Library } from '../../library/library.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import { computeSkillId } from '../../platform/paths.ts'
import type { Backup } from './backup-format.ts'
import { toPortablePath } from './backup-paths.ts'
import type { BackupIndex } from './backup-schema.ts'

/** Format version 1 stored only the basename of a project. */
export const isBareName = (project: string) => project !== '~' && !project.includes('/')

/** Replaces a project's basename with its path for each skill whose key is the hash of a path in a local project. */
export function resolveBareProjects({ state, host }: Library, backup: Backup): Backup {
  const trees = [...backup.trees]
  const skills = backup.skills.map((skill) => {
    const { project: name, entry, key } = skill
    const tree = trees[entry?.tree ?? -1]
    if (name === undefined || !isBareName(name) || !entry || tree?.location.kind !== 'audience') return skill
    const directory = state.roots.find(
      (root) =>
        root.project &&
        computeSkillId(
          path.join(resolveSymlink(root.project), path.relative(root.project, root.path), skill.folderName),
        ) === key,
    )?.project
    if (!directory) return skill
    const project = toPortablePath(host.home, directory)
    trees[entry.tree] = { ...tree, location: { ...tree.location, project } }
    return { ...skill, project }
  })
  return { ...backup, trees, skills }
}

/** Lists the basenames that stand for several projects, as two skills with one name and the same agents prove. */
export function listIndistinctProjects({ trees }: BackupIndex): string[] {
  const locations = trees.flatMap(({ location }) => (location.kind === 'audience' ? location : []))
  const duplicates = Map.groupBy(locations, ({ project, name, agents, parkedFor }) =>
    JSON.stringify([project, name, agents, parkedFor]),
  )
  const projects = duplicates.values().flatMap(([, second]) => (second?.project === undefined ? [] : [second.project]))
  return [...new Set(projects)].filter(isBareName)
}
