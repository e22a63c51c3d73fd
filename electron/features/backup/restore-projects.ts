import fs from 'node:fs'
import path from 'node:path'
import type { ProjectQuestion } from '../../../shared/backup/backup.ts'
import type { Library } from '../../library/library.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import { resolvePortablePath } from './backup-paths.ts'
import type { BackupIndex } from './backup-schema.ts'
import { isBareName, listIndistinctProjects } from './restore-legacy-projects.ts'

/** Maps a backup project to its local directory, or to null if it does not exist on this host. */
export type ProjectMapping = ReadonlyMap<string, string | null>

export function listBackupProjects({ roots, trees }: BackupIndex): string[] {
  const projects = trees.map(({ location }) => (location.kind === 'root' ? roots[location.root] : location)?.project)
  return [...new Set(projects.filter((project) => project !== undefined))]
}

/**
 * A project matches only by its full path. A basename-only match is returned in `questions`, unless `choices` resolves
 * it.
 */
export function matchProjects({ state, host }: Library, backup: BackupIndex, choices: ProjectMapping = new Map()) {
  const projects = listBackupProjects(backup)
  const mapping = new Map(choices)
  for (const project of listIndistinctProjects(backup)) mapping.set(project, null)
  for (const project of projects.filter((project) => !choices.has(project) && !isBareName(project))) {
    const directory = resolvePortablePath(host.home, project)
    if (!fs.existsSync(directory) || !fs.statSync(directory).isDirectory()) continue
    mapping.set(
      project,
      state.projects.find((localProject) => resolveSymlink(localProject) === resolveSymlink(directory)) ?? directory,
    )
  }
  const matchedDirectories = new Set(mapping.values())
  const questions = projects.flatMap((project): ProjectQuestion[] => {
    const name = path.posix.basename(project)
    const candidates = state.projects.filter(
      (localProject) =>
        path.basename(localProject) === name &&
        (isBareName(project) || !matchedDirectories.has(localProject)) &&
        fs.existsSync(localProject),
    )
    if (mapping.has(project) || candidates.length === 0) return []
    const skills = backup.skills.filter((skill) => skill.project === project).map(({ folderName }) => folderName)
    return [{ project, candidates, skills }]
  })
  return { mapping, questions }
}
