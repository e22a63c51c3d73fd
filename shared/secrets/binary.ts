import { Gunzip, Unzip, UnzipInflate } from 'fflate'

/** Deflate expands at most about 1,000 times, so each chunk adds a bounded amount of output. */
const CHUNK_BYTES = 16_384

export interface ArchiveEntry {
  readonly file: string
  readonly bytes: Uint8Array
}

/** The work that remains for one file, shared with the archives nested in it. */
export interface ExtractionBudget {
  remainingBytes: number
}

/** Charged for each entry in addition to its size, which bounds the entry count. */
const ENTRY_COST_BYTES = 2_000

function concatenateChunks(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0))
  let offset = 0
  for (const chunk of chunks) {
    bytes.set(chunk, offset)
    offset += chunk.length
  }
  return bytes
}

/** Decompresses a zip or gzip file until `budget` is negative. Returns no entries for any other format. */
export function extractEntries(file: string, bytes: Uint8Array, budget: ExtractionBudget): ArchiveEntry[] {
  const entries: { file: string; chunks: Uint8Array[] }[] = []
  function addEntry(name: string) {
    const chunks: Uint8Array[] = []
    entries.push({ file: name, chunks })
    budget.remainingBytes -= ENTRY_COST_BYTES
    return (chunk: Uint8Array | null) => {
      if (chunk) budget.remainingBytes -= chunk.length
      if (chunk) chunks.push(chunk)
    }
  }
  const signature = String.fromCharCode(...bytes.subarray(0, 4))
  let stream: Gunzip | Unzip
  if (signature.startsWith('\x1f\x8b')) stream = new Gunzip(addEntry(file.replace(/\.gz$/i, '')))
  else if (signature === 'PK\x03\x04') {
    stream = new Unzip((entry) => {
      if (entry.name.endsWith('/') || (entry.compression !== 0 && entry.compression !== 8)) return
      const addChunk = addEntry(entry.name)
      entry.ondata = (_error, chunk) => addChunk(chunk)
      entry.start()
    })
    stream.register(UnzipInflate)
  } else return []
  try {
    for (let offset = 0; offset < bytes.length && budget.remainingBytes >= 0; offset += CHUNK_BYTES)
      stream.push(bytes.subarray(offset, offset + CHUNK_BYTES), offset + CHUNK_BYTES >= bytes.length)
  } catch {
    // The entries that precede the corruption are still searched.
  }
  return entries.map((entry) => ({ file: entry.file, bytes: concatenateChunks(entry.chunks) }))
}

/** Returns the printable runs of `bytes`, in ASCII and UTF-16, like the `strings` program. */
export function extractStrings(bytes: Uint8Array): string {
  const text = new TextDecoder('latin1').decode(bytes)
  // oxlint-disable-next-line no-control-regex
  const runs = text.match(/[ -~\t\r\n]{5,65536}|(?:[ -~\r\n]\0){8,4096}/g) ?? []
  // A database stores adjacent columns without a separator.
  return runs
    .join(' ')
    .replaceAll('\0', '')
    .replace(/(?:api_?key|token|secret|password)(?=[A-Za-z\d]{20})/gi, '$& ')
}

/** Returns the text of an Office or OpenDocument part, where formatting can split one word across elements. */
export const extractXmlText = (xml: string) =>
  xml
    .replace(/<\/(?:\w+:p|si|c)>/g, '\n')
    .replace(/<[^<>]*>/g, '')
    .replaceAll('&amp;', '&')
