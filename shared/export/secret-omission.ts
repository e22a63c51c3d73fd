import { findSecretsInFile } from '../secrets/find.ts'
import { decodeBytes } from '../skill/decode.ts'
import { getLineNumber } from '../skill/lines.ts'
import type { ExportOmission } from './export.ts'

/** Describes what `redactFile` removed from `bytes` to produce `redacted`. */
export function createSecretOmission(
  file: string,
  bytes: Uint8Array,
  redacted: Uint8Array | undefined,
): ExportOmission {
  if (!redacted) return { file, why: 'keys' }
  const { text } = decodeBytes(bytes)
  return {
    file,
    why: 'masked',
    lines: [...new Set(findSecretsInFile(file, text).map(({ from }) => getLineNumber(text, from)))],
  }
}
