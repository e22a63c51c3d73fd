import { LineFilter } from './line-filter.ts'
import { readTranscriptChunks, type TranscriptFile } from './transcript-files.ts'

export interface ReadLinesOptions {
  readonly markers: readonly string[]
  readonly startOffset?: number
  /** Called after each chunk, with the decompressed byte count so far. */
  shouldStop?(bytesRead: number): boolean | undefined
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}

/** Calls `onLine` with the JSON value of each complete line of `file` that has a marker, or undefined if invalid. */
export async function readTranscriptLines(
  file: TranscriptFile,
  { markers, startOffset = 0, shouldStop }: ReadLinesOptions,
  onLine: (line: unknown) => void,
): Promise<{ bytesRead: number; consumedBytes: number }> {
  const lineFilter = new LineFilter(markers, (line) => onLine(parseLine(line)))
  let bytesRead = 0
  for await (const chunk of readTranscriptChunks(file, startOffset)) {
    lineFilter.push(chunk)
    bytesRead += chunk.length
    if (shouldStop?.(bytesRead)) break
  }
  return { bytesRead, consumedBytes: lineFilter.consumedBytes }
}
