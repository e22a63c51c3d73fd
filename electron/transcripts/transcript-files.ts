import { createReadStream } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import type { TranscriptFormat } from '../../shared/usage/transcript-format.ts'
import type { PathResolver } from '../library/agents/locations.ts'
import { isNotFoundError } from '../platform/file-errors.ts'
import { computeSkillId } from '../platform/paths.ts'
import { decompressZstd } from './zstd.ts'

/** Subagent transcripts are nested deepest, at five directory levels. */
const MAX_DEPTH = 6
const CHUNK_BYTES = 2 ** 20

export interface TranscriptFile {
  /** A hash, so that no project's name is stored. */
  readonly key: string
  readonly path: string
  readonly size: number
  readonly modifiedMs: number
  readonly isCompressed: boolean
}

/** `failureCount` counts the files and directories that exist but could not be accessed. */
export async function listTranscriptFiles(format: TranscriptFormat, pathResolver: PathResolver) {
  const files = new Map<string, TranscriptFile>()
  let failureCount = 0
  function countFailure(error: unknown): undefined {
    if (!isNotFoundError(error)) failureCount++
  }
  async function visitDirectory(directory: string, depth: number): Promise<void> {
    for (const entry of (await fs.readdir(directory, { withFileTypes: true }).catch(countFailure)) ?? []) {
      const location = path.join(directory, entry.name)
      const isTranscript = /\.jsonl(\.zst)?$/.test(entry.name)
      const stats = isTranscript || entry.isSymbolicLink() ? await fs.stat(location).catch(countFailure) : undefined
      if ((stats ?? entry).isDirectory() && depth < MAX_DEPTH) await visitDirectory(location, depth + 1)
      if (!isTranscript || !stats?.isFile()) continue
      const key = computeSkillId(format.movesFiles ? entry.name : location)
      files.set(key, {
        key,
        path: location,
        size: stats.size,
        modifiedMs: stats.mtimeMs,
        isCompressed: entry.name.endsWith('.zst'),
      })
    }
  }
  for (const directory of format.directories) await visitDirectory(pathResolver.resolveOrHome(directory), 0)
  return { files: [...files.values()], failureCount }
}

/** Yields the content of `file` from `startOffset`, which must be 0 for a compressed file. */
export async function* readTranscriptChunks(file: TranscriptFile, startOffset: number): AsyncGenerator<Buffer> {
  if (startOffset >= file.size) return
  const chunks = createReadStream(file.path, { start: startOffset, end: file.size - 1, highWaterMark: CHUNK_BYTES })
  yield* file.isCompressed ? decompressZstd(chunks) : chunks
}
