import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import { computeSkillId } from '../../platform/paths.ts'
import type { SettingsStore } from '../../storage/settings-store.ts'

/** Updates the settings and the renderer's selection when a change moves a skill. */
export class SkillMoveHandler {
  private readonly library: Library
  private readonly settings: SettingsStore
  private readonly events: EventBus

  constructor(library: Library, settings: SettingsStore, events: EventBus) {
    this.library = library
    this.settings = settings
    this.events = events
  }

  createHooks(source: string, destination: string) {
    return {
      onApplied: () => this.handleMove(source, destination),
      onUndone: () => this.handleMove(destination, source),
    }
  }

  private handleMove(from: string, to: string): void {
    if (from === to) return
    // A custom directory added in Settings may be the skill directory itself.
    if (this.settings.current.folders.includes(from)) {
      this.settings.update(({ folders: directories }) => ({
        folders: directories.map((directory) => (directory === from ? to : directory)),
      }))
      this.library.setScope(this.settings.scope)
    }
    this.events.emit('skillMoved', { from: computeSkillId(from), to: computeSkillId(to) })
  }
}
