import type { AgentRoot, AgentSettings, AgentSetup } from '../../../shared/agents/agent.ts'
import { applySelectedModel } from '../../../shared/agents/models.ts'
import type { PathResolver } from './locations.ts'
import { readSelectedModel } from './selected-models.ts'
import { SettingsFiles } from './settings-files.ts'
import { CONFIGURATION_READERS } from './settings/readers.ts'

/** Merges the agent's user and project settings files into `agent`. `watchedPaths` lists the files that were probed. */
export function applyAgentConfiguration(
  agent: AgentSetup,
  locations: PathResolver,
  projects: readonly string[],
): { agent: AgentSetup; watchedPaths: string[] } {
  const reader = CONFIGURATION_READERS[agent.id]
  const watchedPaths: string[] = []
  if (!reader) return { agent, watchedPaths }

  const readConfiguration = (project?: string) => {
    const files = new SettingsFiles()
    const { settings, extraRoots = [], ...rest } = reader({ locations, files, project })
    const selectedModel = readSelectedModel(locations.host, files, agent.id)
    watchedPaths.push(...files.watchedPaths)
    return {
      ...rest,
      extraRoots,
      settings: { ...applySelectedModel(settings, selectedModel), unreadableFiles: [...new Set(files.unreadable)] },
    }
  }
  const { settings, extraRoots: moreRoots, isIgnored, adjustRoots, switchFile } = readConfiguration()
  const tableRoots = agent.roots.filter((root) => !isIgnored?.(root.path))
  const roots = [...(adjustRoots?.(tableRoots) ?? tableRoots), ...moreRoots]
  const projectSettings: Record<string, AgentSettings> = {}
  for (const project of projects) {
    const projectConfiguration = readConfiguration(project)
    const createMissingRootFilter = (otherRoots: readonly AgentRoot[]) => (root: AgentRoot) =>
      !otherRoots.some(({ path }) => path === root.path)
    roots.push(
      ...projectConfiguration.extraRoots
        .filter(createMissingRootFilter(moreRoots))
        .map((root) => ({ ...root, project })),
    )
    const disabledRootPaths = moreRoots
      .filter(createMissingRootFilter(projectConfiguration.extraRoots))
      .flatMap((root) => (root.plugin ? root.path : []))
    projectSettings[project] = { ...projectConfiguration.settings, disabledRootPaths }
  }
  return { agent: { ...agent, roots, settings, projectSettings, switchFile }, watchedPaths }
}
