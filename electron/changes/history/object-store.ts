import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { splitIntoChunks } from './chunking.ts'
import type { CorruptFileHandler } from './corrupt-file-handler.ts'
import { listDirectoryNames, readJsonRecord, writePrivateFile, writeJsonRecord } from '../../storage/private-file.ts'
import { computeSha256 } from './tree.ts'
import { removePath, appendToFile } from '../../platform/retry-locked.ts'

/** A larger file is stored in chunks, which its versions share. */
export const MAX_UNCHUNKED_BYTES = 262_144
export const CHUNK_INDEX_SUFFIX = '.chunks'

const chunkSchema = z.object({ hash: z.string().regex(/^[0-9a-f]{64}$/), size: z.int() })
const chunkIndexSchema = z.object({ chunks: z.array(chunkSchema) })

const getFileSize = (file: string) => fs.statSync(file, { throwIfNoEntry: false })?.size

/** Updates the modification time, which prevents garbage collection for as long as a change can be undone. */
function touchFile(file: string): void {
  const now = new Date()
  fs.utimesSync(file, now, now)
}

/**
 * Stores file contents verbatim under their SHA-256, so identical files are stored once and can be read without the
 * app.
 */
export class ObjectStore {
  readonly directory: string
  private readonly corruptFileHandler: CorruptFileHandler

  constructor(directory: string, corruptFileHandler: CorruptFileHandler) {
    this.directory = directory
    this.corruptFileHandler = corruptFileHandler
  }

  getObjectPath(hash: string): string {
    return path.join(this.directory, hash.slice(0, 2), hash.slice(2))
  }

  storeObject(hash: string, bytes: Uint8Array): void {
    const file = this.getObjectPath(hash)
    const stats = fs.statSync(file, { throwIfNoEntry: false })
    if (stats?.size === bytes.length) return touchFile(file)
    if (stats) this.corruptFileHandler.quarantineWithBulkNotice(file)
    if (bytes.length <= MAX_UNCHUNKED_BYTES) return writePrivateFile(file, bytes, false)
    const chunks = this.listChunks(hash)
    const isStored =
      chunks.length > 0 && chunks.every((chunk) => getFileSize(this.getObjectPath(chunk.hash)) === chunk.size)
    if (isStored) return touchFile(file + CHUNK_INDEX_SUFFIX)
    this.writeChunks(hash, bytes, false)
  }

  /** Verifies an object that a write depends on, and repairs it if it is corrupt. `flush` also syncs it to disk. */
  ensureObjectIntact(hash: string, loadBytes: () => Uint8Array, flush: boolean): void {
    const file = this.getObjectPath(hash)
    if (!this.findObject(hash)) {
      const bytes = loadBytes()
      if (fs.existsSync(file)) this.corruptFileHandler.quarantineWithBulkNotice(file)
      return bytes.length > MAX_UNCHUNKED_BYTES
        ? this.writeChunks(hash, bytes, flush)
        : writePrivateFile(file, bytes, flush)
    }
    const chunkFiles = this.listChunks(hash).map((chunk) => this.getObjectPath(chunk.hash))
    for (const storedFile of chunkFiles.length > 0 ? [...chunkFiles, file + CHUNK_INDEX_SUFFIX] : [file]) {
      touchFile(storedFile)
      if (flush) appendToFile(storedFile, '', { flush })
    }
  }

  /** Returns an empty array for an object that is unchunked or missing. */
  listChunks(hash: string): z.infer<typeof chunkSchema>[] {
    const indexFile = this.getObjectPath(hash) + CHUNK_INDEX_SUFFIX
    return (fs.existsSync(indexFile) && readJsonRecord(indexFile, chunkIndexSchema)?.chunks) || []
  }

  /** Writes the index last, so that it never references a chunk that does not exist yet. */
  private writeChunks(hash: string, bytes: Uint8Array, flush: boolean): void {
    const chunks = [...splitIntoChunks(bytes)].map((chunk) => {
      const chunkHash = computeSha256(chunk)
      this.ensureObjectIntact(chunkHash, () => chunk, flush)
      return { hash: chunkHash, size: chunk.length }
    })
    writeJsonRecord(this.getObjectPath(hash) + CHUNK_INDEX_SUFFIX, { chunks }, flush)
  }

  /** Also deletes any quarantined copies of the object. */
  deleteObject(hash: string): void {
    const { dir, base } = path.parse(this.getObjectPath(hash))
    for (const name of listDirectoryNames(dir)) if (name.startsWith(base)) removePath(path.join(dir, name))
  }

  /** Returns undefined when the object is missing or corrupt. */
  findObject(hash: string): Uint8Array | undefined {
    try {
      const parts = this.listChunks(hash).map((chunk) => fs.readFileSync(this.getObjectPath(chunk.hash)))
      const bytes = parts.length > 0 ? Buffer.concat(parts) : fs.readFileSync(this.getObjectPath(hash))
      return computeSha256(bytes) === hash ? bytes : undefined
    } catch {
      return undefined
    }
  }

  readObject(hash: string, file: string): Uint8Array {
    const bytes = this.findObject(hash)
    if (!bytes) throw new UserFacingError('history.damagedFile', { file })
    return bytes
  }
}
