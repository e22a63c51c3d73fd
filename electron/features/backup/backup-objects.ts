import fs from 'node:fs'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { History } from '../../changes/history/history.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'

function readFile(location: string): Uint8Array {
  try {
    return fs.readFileSync(location)
  } catch (error) {
    throw toUserFacingWriteError(error, location)
  }
}

/** The file contents of a backup in progress, by hash. Each is read again when it is written, to bound memory. */
export class BackupObjects {
  private readonly history: History
  private readonly objects = new Map<string, { size: number; read(): Uint8Array }>()

  constructor(history: History) {
    this.history = history
  }

  addFile(location: string): string {
    const bytes = readFile(location)
    const hash = computeSha256(bytes)
    this.registerFile(hash, bytes.length, location)
    return hash
  }

  /** Returns false if the history object for `hash` is missing or corrupt. */
  addFromHistory(hash: string, file: string): boolean {
    if (this.objects.has(hash)) return true
    const size = this.history.objects.findObject(hash)?.length
    if (size !== undefined) this.objects.set(hash, { size, read: () => this.history.objects.readObject(hash, file) })
    return size !== undefined
  }

  addBytes(bytes: Uint8Array): string {
    const hash = computeSha256(bytes)
    this.objects.set(hash, { size: bytes.length, read: () => bytes })
    return hash
  }

  getSize(hash: string): number {
    return this.objects.get(hash)?.size ?? 0
  }

  read(hash: string): Uint8Array {
    const object = this.objects.get(hash)
    if (!object) throw new Error(`No backup object has the hash ${hash}`)
    return object.read()
  }

  /** Separate from `addFile`, so that the closure retains no file contents. */
  private registerFile(hash: string, size: number, location: string): void {
    const read = () => {
      const currentBytes = fs.existsSync(location) ? readFile(location) : undefined
      const bytes =
        currentBytes && computeSha256(currentBytes) === hash ? currentBytes : this.history.objects.findObject(hash)
      if (!bytes) throw new UserFacingError('backup.fileChanged', { file: location })
      return bytes
    }
    this.objects.set(hash, { size, read })
  }
}
