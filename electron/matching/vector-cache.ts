import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { DIMENSIONS } from '../../shared/matching/vector.ts'
import type { Message } from '../../shared/messages/message.ts'
import { quarantineFile } from '../storage/stored-file.ts'
import { removePath, retryWhileLockedSync } from '../platform/retry-locked.ts'

const KEY_BYTES = 12
const RECORD_BYTES = KEY_BYTES + DIMENSIONS
const SEGMENT_NAME = /^\d+-([0-9a-f]{40})\.vectors$/
const MAX_SEGMENTS = 16
/** About 40 MB: twice what 10,000 skills need. */
const MAX_VECTORS = 100_000

export const computeVectorCacheKey = (content: string) => hash('sha1', content).slice(0, KEY_BYTES * 2)

/**
 * Content-addressed vectors in immutable segment files, so the app and the CLI can share them without a lock. Lost
 * entries are recomputed, so I/O errors are ignored.
 */
export class VectorCache {
  private readonly directory: string
  private readonly notify: (notice: Message) => void
  private readonly maxVectors: number
  /** In LRU order, least recently used first. */
  private readonly vectors = new Map<string, Int8Array>()
  private readonly segments = new Set<string>()
  private unsavedKeys: string[] = []

  constructor(directory: string, notify: (notice: Message) => void, maxVectors = MAX_VECTORS) {
    this.directory = directory
    this.notify = notify
    this.maxVectors = maxVectors
  }

  /** Reads the segment files that this process has not loaded yet. */
  load(): void {
    for (const name of runIgnoringErrors(() => fs.readdirSync(this.directory))?.sort() ?? []) {
      const checksum = SEGMENT_NAME.exec(name)?.[1]
      if (!checksum || this.segments.has(name)) continue
      this.segments.add(name)
      const file = path.join(this.directory, name)
      const bytes = runIgnoringErrors(() => fs.readFileSync(file))
      if (!bytes) continue
      if (hash('sha1', bytes) !== checksum) {
        runIgnoringErrors(() => quarantineFile(file, this.notify))
        continue
      }
      for (let offset = 0; offset < bytes.length; offset += RECORD_BYTES)
        this.vectors.set(bytes.toString('hex', offset, offset + KEY_BYTES), getRecordVector(bytes, offset))
    }
  }

  get(key: string): Int8Array | undefined {
    const values = this.vectors.get(key)
    if (values && this.vectors.delete(key)) this.vectors.set(key, values)
    return values
  }

  set(key: string, values: Int8Array): void {
    this.vectors.set(key, values)
    this.unsavedKeys.push(key)
  }

  /** Writes a new segment or, if there are too many segments or vectors, compacts the loaded segments into one. */
  save(): void {
    if (this.unsavedKeys.length === 0) return
    const isMerging = this.segments.size >= MAX_SEGMENTS || this.vectors.size > this.maxVectors
    for (const key of this.vectors.keys()) {
      if (!isMerging || this.vectors.size <= this.maxVectors * 0.8) break
      this.vectors.delete(key)
    }
    const keys = isMerging ? [...this.vectors.keys()] : this.unsavedKeys
    this.unsavedKeys = []
    const bytes = Buffer.alloc(keys.length * RECORD_BYTES)
    for (const [i, key] of keys.entries()) {
      bytes.write(key, i * RECORD_BYTES, 'hex')
      bytes.set(this.vectors.get(key) ?? [], i * RECORD_BYTES + KEY_BYTES)
      // A separate buffer per vector would use more memory than the vector itself.
      this.vectors.set(key, getRecordVector(bytes, i * RECORD_BYTES))
    }
    const name = `${Date.now()}-${hash('sha1', bytes)}.vectors`
    runIgnoringErrors(() => {
      fs.mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      retryWhileLockedSync(() => writeFileAtomic.sync(path.join(this.directory, name), bytes))
      for (const mergedSegment of isMerging ? this.segments : []) {
        if (mergedSegment !== name) removePath(path.join(this.directory, mergedSegment), { force: true })
        this.segments.delete(mergedSegment)
      }
      this.segments.add(name)
    })
  }
}

const getRecordVector = (bytes: Buffer, recordOffset: number) =>
  new Int8Array(bytes.buffer, bytes.byteOffset + recordOffset + KEY_BYTES, DIMENSIONS)

function runIgnoringErrors<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}
