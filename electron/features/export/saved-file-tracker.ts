import { toDisplayPath } from '../../platform/paths.ts'

/** Formats today's local date as YYYY-MM-DD, for a default file name. */
export const formatCurrentDate = () => new Date().toLocaleDateString('sv')

/** Retains the path of the last saved export, report or backup, so that the renderer can reveal it without a path. */
export class SavedFileTracker {
  private readonly home: string
  lastSavedPath?: string

  constructor(home: string) {
    this.home = home
  }

  /** Returns the display path of `location`. */
  recordSavedPath(location: string, revealPath = location): string {
    this.lastSavedPath = revealPath
    return toDisplayPath(this.home, location)
  }

  /** Returns the display path, or null if the save dialog was canceled, which leaves `file` undefined. */
  async saveFile(file: string | undefined, writeFile: (file: string) => Promise<unknown>): Promise<string | null> {
    if (!file) return null
    await writeFile(file)
    return this.recordSavedPath(file)
  }
}
