import { crc32, deflateRawSync } from 'node:zlib'

const HOST_SYSTEM_WINDOWS = 0
const HOST_SYSTEM_UNIX = 3

function packFields(...values: [bytes: 2 | 4, value: number][]) {
  const buffer = Buffer.alloc(values.reduce((total, [byteLength]) => total + byteLength, 0))
  let offset = 0
  for (const [byteLength, value] of values) offset = buffer.writeUIntLE(value, offset, byteLength)
  return buffer
}

/**
 * Serializes `{ name: text | bytes | { content, mode, flags, size, crc } }` manually, because zip libraries refuse to
 * create the nonstandard archives that other programs produce. `encode` converts entry names to bytes, and clears the
 * UTF-8 flag.
 */
export function buildZipArchive(tree, { encode = undefined as any, fromWindows = false } = {}) {
  const localRecords: Buffer[] = []
  const centralRecords: Buffer[] = []
  let offset = 0
  const entries: [string, any][] = Array.isArray(tree) ? tree : Object.entries(tree)
  for (const [name, entryInput] of entries) {
    const entry =
      typeof entryInput === 'string' || entryInput instanceof Uint8Array ? { content: entryInput } : entryInput
    const content = Buffer.from(entry.content ?? '')
    const {
      mode = name.endsWith('/') ? 0o040755 : 0o100644,
      flags = 0,
      size = content.length,
      crc = crc32(content),
    } = entry
    const nameBytes = encode ? encode(name) : Buffer.from(name)
    const compressedContent = deflateRawSync(content)
    // prettier-ignore
    const commonHeaderFields = packFields([2, 20], [2, flags | (encode ? 0 : 0x800)], [2, 8], [2, 0], [2, 33], [4, crc],
      [4, compressedContent.length], [4, size], [2, nameBytes.length], [2, 0])
    const localRecord = Buffer.concat([packFields([4, 0x04034b50]), commonHeaderFields, nameBytes, compressedContent])
    const centralHeaderStart = packFields(
      [4, 0x02014b50],
      [2, ((fromWindows ? HOST_SYSTEM_WINDOWS : HOST_SYSTEM_UNIX) << 8) | 20],
    )
    const end = packFields([2, 0], [2, 0], [2, 0], [4, fromWindows ? 0x20 : mode * 0x10000], [4, offset])
    centralRecords.push(Buffer.concat([centralHeaderStart, commonHeaderFields, end, nameBytes]))
    localRecords.push(localRecord)
    offset += localRecord.length
  }
  const centralDirectory = Buffer.concat(centralRecords)
  const entryCount = entries.length
  const end = packFields(
    [4, 0x06054b50],
    [4, 0],
    [2, entryCount],
    [2, entryCount],
    [4, centralDirectory.length],
    [4, offset],
    [2, 0],
  )
  return Buffer.concat([...localRecords, centralDirectory, end])
}

export const createExecutableEntry = (content) => ({ content, mode: 0o100755 })
export const createSymlinkEntry = (target) => ({ content: target, mode: 0o120777 })
