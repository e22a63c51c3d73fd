import { memoize } from '../memoize.ts'

/** `unknown` is text in some encoding that the file does not declare. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'unknown' | 'binary'

export interface DecodedText {
  readonly text: string
  readonly encoding: Encoding
}

/** Returns undefined unless all `bytes` are valid in `encoding`. A byte-order mark is retained. */
export function decodeBytesStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    return undefined
  }
}

const utf8Decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** Retains any byte-order mark and replaces invalid bytes. */
export const decodeUtf8 = (bytes: Uint8Array) => utf8Decoder.decode(bytes)

/** Memoized, so that the agent loaders and `getSkillDocument` share one string. */
export const decodeUtf8Cached = memoize(decodeUtf8)

export const isUtf8 = (bytes: Uint8Array, text: string) =>
  !text.includes('\uFFFD') || decodeBytesStrictly(bytes, 'utf-8') !== undefined

export function detectBomEncoding([first, second]: Uint8Array): Encoding | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le'
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined
}

/** Uses no heuristics: a file is UTF-8 unless its byte-order mark declares another encoding. */
export function decodeBytes(bytes: Uint8Array, toText = decodeUtf8): DecodedText {
  const bomEncoding = detectBomEncoding(bytes)
  const utf16Text = bomEncoding && decodeBytesStrictly(bytes, bomEncoding)
  if (bomEncoding && utf16Text && !utf16Text.includes('\0')) return { text: utf16Text, encoding: bomEncoding }
  const text = toText(bytes)
  const isValid = isUtf8(bytes, text)
  // A stray NUL byte late in a text file does not prevent an agent from reading it.
  if (text.slice(0, isValid ? 64 : undefined).includes('\0')) return { text: '', encoding: 'binary' }
  return { text, encoding: isValid ? 'utf-8' : 'unknown' }
}

export const stripBom = (text: string) => (text.startsWith('\uFEFF') ? text.slice(1) : text)
