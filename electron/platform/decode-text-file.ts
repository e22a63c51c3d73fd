import iconv from 'iconv-lite'
import { chardet } from 'jschardet'
import { detectBomEncoding } from '../../shared/skill/decode.ts'

/** Decodes a file that the user imports, whose encoding is not known. Returns undefined if it is not text. */
export function decodeTextFile(bytes: Buffer): string | undefined {
  const detection = chardet.detect(bytes, { encodingEra: chardet.EncodingEra.MODERN_WEB, maxBytes: bytes.length || 1 })
  // chardet and iconv name encodings with a BOM differently, and iconv treats `UTF-16` as little-endian.
  const encoding =
    detection.encoding === 'UTF-16' ? detectBomEncoding(bytes) : detection.encoding?.replace(/-sig$/i, '')
  return encoding && iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : undefined
}
