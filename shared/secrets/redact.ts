import { decodeBytes } from '../skill/decode.ts'
import { extractEntries, extractStrings, extractXmlText, type ExtractionBudget } from './binary.ts'
import { isKeyFile } from './files.ts'
import { findSecretsInFile } from './find.ts'
import { applyMasks, getMaskStart } from './mask.ts'

/** Secrets are ASCII, so Latin-1 finds them in any legacy encoding. The others add labels written in Chinese. */
const LEGACY_ENCODINGS = ['latin1', 'gb18030', 'big5']

/** The offset in `bytes` of the last byte of each UTF-16 unit of the decoded text. */
function mapByteOffsets(bytes: Uint8Array, encoding: string): number[] {
  const decoder = new TextDecoder(encoding)
  const offsets: number[] = []
  for (let offset = 0; offset < bytes.length; offset++) {
    const { length } = decoder.decode(bytes.subarray(offset, offset + 1), { stream: true })
    for (let unit = 0; unit < length; unit++) offsets.push(offset)
  }
  return offsets
}

function redactLegacyText(file: string, bytes: Uint8Array): Uint8Array {
  let redacted: Uint8Array | undefined
  for (const encoding of LEGACY_ENCODINGS) {
    const secrets = findSecretsInFile(file, new TextDecoder(encoding).decode(redacted ?? bytes))
    if (secrets.length === 0) continue
    redacted ??= new Uint8Array(bytes)
    const offsets = mapByteOffsets(redacted, encoding)
    for (const secret of secrets) {
      redacted.fill('*'.charCodeAt(0), offsets[getMaskStart(secret)], (offsets[secret.to - 1] ?? bytes.length) + 1)
    }
  }
  return redacted ?? bytes
}

function encodeUtf16(text: string, isLittleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * text.length))
  for (let index = 0; index < text.length; index++) view.setUint16(2 * index, text.charCodeAt(index), isLittleEndian)
  return new Uint8Array(view.buffer)
}

const MAX_EXTRACTED_BYTES = 200_000_000
const MAX_ARCHIVE_DEPTH = 4

/** Whether a binary file or an archive entry contains a secret. An archive that exceeds the limits is assumed to. */
function containsSecret(file: string, bytes: Uint8Array, budget: ExtractionBudget, depth = 0): boolean {
  const { text, encoding } = decodeBytes(bytes)
  const isBinary = encoding === 'binary' || text.includes('\0')
  if (depth > MAX_ARCHIVE_DEPTH || isKeyFile(file, isBinary ? undefined : text)) return true
  const hasSecret = (content: string) => findSecretsInFile(file, content).length > 0
  if (!isBinary) return hasSecret(text) || (file.endsWith('.xml') && hasSecret(extractXmlText(text)))
  if (hasSecret(extractStrings(bytes))) return true
  const entries = extractEntries(file, bytes, budget)
  return (
    budget.remainingBytes < 0 || entries.some((entry) => containsSecret(entry.file, entry.bytes, budget, depth + 1))
  )
}

/**
 * Returns `bytes` itself if the file contains no secret, and undefined if the entire file is a secret or is a binary
 * file that contains one, since masking would corrupt it. Otherwise returns a copy in the same encoding with only the secrets masked.
 */
export function redactFile(file: string, bytes: Uint8Array): Uint8Array | undefined {
  // Decode a new view, because decoded text is cached for the lifetime of its byte array.
  const { text, encoding } = decodeBytes(bytes.subarray())
  if (encoding === 'binary' || text.includes('\0\0'))
    return containsSecret(file, bytes.subarray(), { remainingBytes: MAX_EXTRACTED_BYTES }) ? undefined : bytes
  if (isKeyFile(file, text)) return undefined
  if (encoding === 'unknown') return redactLegacyText(file, bytes)
  const masked = applyMasks(text, findSecretsInFile(file, text))
  if (masked === text) return bytes
  return encoding === 'utf-8' ? new TextEncoder().encode(masked) : encodeUtf16(masked, encoding === 'utf-16le')
}
