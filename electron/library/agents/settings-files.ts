import fs from 'node:fs'
import { memoize } from '../../../shared/memoize.ts'
import { parseSettings, type Fields } from './settings-text.ts'

/** Claude Code's own state file can grow to tens of megabytes. */
const MAX_SETTINGS_BYTES = 50_000_000

type FileParser<Value> = (file: string, text: string) => Value | undefined

export interface SettingsLayer {
  readonly file: string
  readonly data: Fields
}

/** Discovery runs on every skill change, so a file is parsed again only if its fingerprint has changed. */
const getParseCache = memoize(
  (_parse: FileParser<unknown>) => new Map<string, { fingerprint: string; value: unknown }>(),
)

/** Reads one agent's settings files, and records which paths were probed and which failed to parse. */
export class SettingsFiles {
  readonly watchedPaths: string[] = []
  readonly unreadable: string[] = []

  read<Value>(file: string, parse: FileParser<Value>, { watch = true } = {}): Value | undefined {
    if (watch) this.watchedPaths.push(file)
    const parseCache = getParseCache(parse)
    let value: Value | undefined
    try {
      const stats = fs.statSync(file, { throwIfNoEntry: false })
      if (!stats) return undefined
      const fingerprint = `${stats.ino} ${stats.size} ${stats.ctimeMs}`
      const cachedEntry = parseCache.get(file)
      if (cachedEntry?.fingerprint === fingerprint) value = cachedEntry.value as Value | undefined
      else if (stats.isFile() && stats.size <= MAX_SETTINGS_BYTES) value = parse(file, fs.readFileSync(file, 'utf8'))
      parseCache.set(file, { fingerprint, value })
    } catch {
      value = undefined
    }
    if (value === undefined && fs.existsSync(file)) this.unreadable.push(file)
    return value
  }

  readFields(file: string): Fields | undefined {
    return this.read(file, parseSettings)
  }

  /** Returns a layer for each of `files` that exists and parses, in order. */
  readLayers(files: readonly string[], parse = parseSettings): SettingsLayer[] {
    return [...new Set(files)].flatMap((file) => {
      const data = this.read(file, parse)
      return data ? [{ file, data }] : []
    })
  }

  /** Registers `directory` as a watched path, because its entries affect the settings. */
  watch(directory: string): string {
    this.watchedPaths.push(directory)
    return directory
  }
}
