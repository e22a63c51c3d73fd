import fs from 'node:fs'
import type { RequestInput } from '../../shared/ipc/contract.ts'
import type { DirectoryView } from '../../shared/ipc/library.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import type { SettingsStore } from '../storage/settings-store.ts'
import { computeDirectoryId } from './directory-id.ts'
import { writeExampleSkills } from './examples.ts'
import { createHomeName, discoverAddedHome } from './added-homes.ts'
import { isWithin } from '../platform/paths.ts'
import { resolveRealPath } from '../platform/real-path.ts'
import { UserFacingError } from '../../shared/messages/message.ts'

/** Edits the user's preferences and the directories that the library includes. */
export class PreferencesService {
  private readonly host: HostEnvironment
  private readonly settings: SettingsStore

  constructor(host: HostEnvironment, settings: SettingsStore) {
    this.host = host
    this.settings = settings
  }

  async setPreferences({
    language,
    theme,
    showExamples,
    systemNotices,
  }: RequestInput<'setPreferences'>): Promise<void> {
    if (showExamples) await writeExampleSkills(this.host)
    this.settings.update((currentSettings) => ({
      language: language ?? currentSettings.language,
      theme: theme ?? currentSettings.theme,
      showExamples: showExamples ?? currentSettings.showExamples,
      systemNotices: systemNotices ?? currentSettings.systemNotices,
    }))
  }

  addDirectory(kind: DirectoryView['kind'], directory: string): void {
    if (kind === 'home') return this.addHome(resolveRealPath(directory))
    const settingsKey = kind === 'project' ? 'projects' : 'folders'
    this.settings.update((currentSettings) => ({
      [settingsKey]: [...new Set([...currentSettings[settingsKey], directory])],
    }))
  }

  removeDirectory(directoryId: string): void {
    this.settings.update(({ projects, folders: directories, homes }) => ({
      ...(homes && { homes: homes.filter((home) => computeDirectoryId('home', home.path) !== directoryId) }),
      projects: projects.filter((directory) => computeDirectoryId('project', directory) !== directoryId),
      folders: directories.filter((directory) => computeDirectoryId('custom', directory) !== directoryId),
    }))
  }

  private addHome(directory: string): void {
    if (isWithin(directory, resolveRealPath(this.host.home)))
      throw new UserFacingError('homes.isOwn', { folder: directory })
    this.settings.update(({ homes = [] }) => {
      if (homes.some((home) => home.path === directory)) return {}
      const home = { name: createHomeName(directory, homes), path: directory }
      const { agents, roots } = discoverAddedHome(this.host, home)
      if (agents.length === 0 && !roots.some((root) => fs.existsSync(root.path)))
        throw new UserFacingError('homes.noAgents', { folder: directory })
      return { homes: [...homes, home] }
    })
  }
}
