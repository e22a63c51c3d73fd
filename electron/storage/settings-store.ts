import path from 'node:path'
import { getLanguageForLocale, type Language, type Message } from '../../shared/messages/message.ts'
import { settingsSchema, type Settings } from '../../shared/settings.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { StoredFile, type StoredFormat } from './stored-file.ts'
import { getExamplesDirectory } from './examples-directory.ts'

const SETTINGS_FORMAT: StoredFormat<Settings> = {
  version: 1,
  schema: settingsSchema,
  initial: {
    language: 'system',
    theme: 'system',
    showExamples: false,
    systemNotices: false,
    projects: [],
    folders: [],
    dismissed: [],
  },
}

export class SettingsStore {
  private readonly host: HostEnvironment
  private readonly systemLocale: string
  private readonly file: StoredFile<Settings>
  private readonly listeners: (() => void)[] = []
  current: Settings

  constructor(host: HostEnvironment, systemLocale: string, notify: (notice: Message) => void) {
    this.host = host
    this.systemLocale = systemLocale
    this.file = new StoredFile(path.join(host.dataDir, 'settings.json'), SETTINGS_FORMAT, notify)
    this.current = this.file.readOrInitial()
  }

  get language(): Language {
    const { language } = this.current
    return language === 'system' ? getLanguageForLocale(this.systemLocale) : language
  }

  /** The library scope that the settings select. */
  get scope() {
    const { projects, folders: directories, homes, showExamples } = this.current
    return { projects, directories, homes, examples: showExamples ? getExamplesDirectory(this.host) : undefined }
  }

  update(getChanges: (settings: Settings) => Partial<Settings>): void {
    this.current = this.file.update((settings) => ({ ...settings, ...getChanges(settings) }))
    for (const listener of this.listeners) listener()
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener)
  }
}
