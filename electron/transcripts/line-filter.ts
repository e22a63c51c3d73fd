const NEWLINE = 10
/** A longer line contains an image or tool output. */
const MAX_LINE_BYTES = 8 * 2 ** 20

/** Extracts the complete lines that contain one of `markers` from a byte stream, without decoding the other lines. */
export class LineFilter {
  private readonly onLine: (line: string) => void
  /** Number of bytes before the current incomplete line. */
  consumedBytes = 0
  private readonly markers: readonly Buffer[]
  private pendingChunks: Buffer[] = []
  private pendingBytes = 0

  constructor(markers: readonly string[], onLine: (line: string) => void) {
    this.onLine = onLine
    this.markers = markers.map((marker) => Buffer.from(marker))
  }

  /** The caller may reuse `chunk` afterwards. */
  push(chunk: Buffer): void {
    const end = chunk.lastIndexOf(NEWLINE) + 1
    if (end > 0) {
      const firstLineEnd = chunk.indexOf(NEWLINE) + 1
      if (this.pendingBytes + firstLineEnd <= MAX_LINE_BYTES)
        this.emitMatchingLines(Buffer.concat([...this.pendingChunks, chunk.subarray(0, firstLineEnd)]))
      this.emitMatchingLines(chunk.subarray(firstLineEnd, end))
      this.consumedBytes += this.pendingBytes + end
      this.pendingChunks = []
      this.pendingBytes = 0
    }
    this.pendingBytes += chunk.length - end
    if (this.pendingBytes <= MAX_LINE_BYTES) this.pendingChunks.push(Buffer.from(chunk.subarray(end)))
  }

  private emitMatchingLines(lines: Buffer): void {
    const endByLineStart = new Map<number, number>()
    for (const marker of this.markers) {
      for (let matchIndex = lines.indexOf(marker); matchIndex >= 0;) {
        const end = lines.indexOf(NEWLINE, matchIndex)
        endByLineStart.set(lines.lastIndexOf(NEWLINE, matchIndex) + 1, end)
        matchIndex = lines.indexOf(marker, end)
      }
    }
    for (const [start, end] of [...endByLineStart].sort(([a], [b]) => a - b))
      this.onLine(lines.toString('utf8', start, end))
  }
}
