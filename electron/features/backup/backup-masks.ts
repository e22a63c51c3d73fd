import { hasMask } from '../../../shared/secrets/mask.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'

/** Decodes a new view, because decoded text is cached for the lifetime of its byte array. */
const decodeText = (bytes: Uint8Array) => decodeBytes(bytes.subarray()).text

export const containsMask = (bytes: Uint8Array) => hasMask(decodeText(bytes))

/** Whether `redacted` is `original` with some text masked, by the secret detector of this or any other release. */
export function isRedactionOf(file: string, original: Uint8Array, redacted: Uint8Array): boolean {
  if (Buffer.compare(original, redacted) === 0) return false
  const bytes = redactFile(file, original)
  if (bytes && Buffer.compare(bytes, redacted) === 0) return true
  const [originalText, redactedText] = [decodeText(original), decodeText(redacted)]
  if (originalText.length !== redactedText.length || !hasMask(redactedText)) return false
  for (let index = 0; index < redactedText.length; index++) {
    if (redactedText[index] !== '•' && redactedText[index] !== originalText[index]) return false
  }
  return true
}
