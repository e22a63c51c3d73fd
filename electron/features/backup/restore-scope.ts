import type { RestorePlan } from './restore-plan.ts'
import type { SettingsStore } from '../../storage/settings-store.ts'

/** Adds the projects and directories in `scope` to `settings`. Returns a rollback function. */
export function addRestoredScope(settings: SettingsStore, scope: RestorePlan['scope']): () => void {
  const projects = new Set(scope.projects).difference(new Set(settings.current.projects))
  const directories = new Set(scope.directories).difference(new Set(settings.current.folders))
  if (projects.size + directories.size === 0) return () => {}
  settings.update((previous) => ({
    projects: [...previous.projects, ...projects],
    folders: [...previous.folders, ...directories],
  }))
  return () =>
    settings.update((previous) => ({
      projects: previous.projects.filter((project) => !projects.has(project)),
      folders: previous.folders.filter((directory) => !directories.has(directory)),
    }))
}
