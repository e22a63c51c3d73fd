import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import writeFileAtomic from 'write-file-atomic'
import { createMessage, toErrorMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import { getErrorCode, isNotFoundError } from '../platform/file-errors.ts'
import { acquireFileLock } from './file-lock.ts'
import { renamePath, removePath, retryWhileLockedSync } from '../platform/retry-locked.ts'

export interface StoredFormat<Value> {
  /** Increment on every schema change that older files cannot satisfy, and add a migration. */
  readonly version: number
  /** `migrations[n]` converts the content of version `n` to version `n + 1`. It throws if the content is invalid. */
  readonly migrations?: Readonly<Record<number, (content: unknown) => unknown>>
  readonly schema: { parse(stored: unknown): Value }
  readonly initial: Value
}

/** Renames a corrupt `file` and reports it through `notify`. */
export function quarantineFile(file: string, notify: (notice: Message) => void): void {
  const quarantinePath = `${file}.damaged-${Date.now()}`
  renamePath(file, quarantinePath)
  notify(createMessage('store.damaged', { file: path.basename(file), kept: quarantinePath }))
}

/**
 * A versioned JSON file in the data directory. An older file is migrated, a corrupt one is quarantined, and one from a
 * newer release is never modified.
 */
export class StoredFile<Value extends object> {
  readonly path: string
  readonly format: StoredFormat<Value>
  private readonly notify: (notice: Message) => void

  constructor(path: string, format: StoredFormat<Value>, notify: (notice: Message) => void) {
    this.path = path
    this.format = format
    this.notify = notify
  }

  /**
   * Always reads from disk, because the app and the CLI can run concurrently. Takes no lock and writes nothing, except
   * to quarantine a corrupt file.
   */
  read(): Value {
    const content = this.parseFile()
    if (content) return content.value
    // Another process may have replaced the corrupt file, so it is parsed again under the lock.
    using _lock = acquireFileLock(this.path)
    return this.readOrQuarantine()
  }

  /** For startup, which must continue even if the file is unusable. */
  readOrInitial(): Value {
    try {
      return this.read()
    } catch (error) {
      this.notify(toErrorMessage(error))
      return this.format.initial
    }
  }

  /** Runs read, `transform` and write under an inter-process lock. Derive the result from the argument of `transform`. */
  update(transform: (value: Value) => Value, { deletesIfInitial = false } = {}): Value {
    fs.mkdirSync(path.dirname(this.path), { recursive: true, mode: 0o700 })
    using _lock = acquireFileLock(this.path)
    const value = transform(this.readOrQuarantine())
    if (deletesIfInitial && isDeepStrictEqual(value, this.format.initial)) removePath(this.path, { force: true })
    else
      retryWhileLockedSync(() =>
        writeFileAtomic.sync(this.path, JSON.stringify({ version: this.format.version, ...value }, null, 2)),
      )
    return value
  }

  /** Rewrites an older file in the current version. */
  migrate(): void {
    if (this.parseFile()?.isMigrated) this.update((value) => value)
  }

  /** Requires the lock. */
  private readOrQuarantine(): Value {
    const content = this.parseFile()
    if (!content) quarantineFile(this.path, this.notify)
    return content?.value ?? this.format.initial
  }

  /** Returns undefined if the file is corrupt. */
  private parseFile(): { value: Value; isMigrated: boolean } | undefined {
    let text: string
    try {
      // Unlike `toString`, `TextDecoder` strips the byte order mark that Notepad may add.
      text = new TextDecoder().decode(fs.readFileSync(this.path))
    } catch (error) {
      if (isNotFoundError(error)) return { value: this.format.initial, isMigrated: false }
      throw new UserFacingError('store.unreadable', { file: this.path, detail: getErrorCode(error) ?? '' })
    }
    try {
      const { version = 1, ...content } = JSON.parse(text) as { version?: number }
      if (version > this.format.version) throw new UserFacingError('store.newer', { file: this.path })
      if (!Number.isInteger(version) || version < 1) return undefined
      const value = this.format.schema.parse(this.applyMigrations(content, version))
      return { value, isMigrated: version < this.format.version }
    } catch (error) {
      if (error instanceof UserFacingError) throw error
      return undefined
    }
  }

  private applyMigrations(content: unknown, version: number): unknown {
    if (version === this.format.version) return content
    const migration = this.format.migrations?.[version]
    // The file may be valid, so it is not quarantined.
    if (!migration) throw new UserFacingError('store.unreadable', { file: this.path, detail: `version ${version}` })
    return this.applyMigrations(migration(content), version + 1)
  }
}
