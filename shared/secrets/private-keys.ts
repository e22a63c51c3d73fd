import type { Secret } from './secret.ts'

const HEADER = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----|Private-Lines: \d+/g
/** What lies between two lines of a key: line breaks, their escapes, quoting, and PEM or PGP header fields. */
const SEPARATOR =
  /(?:\\{1,2}[rn]|[\s"'`,>#\\]|\+(?=\s)|\/\/ |(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,100}){0,200}/y
const BASE64_LINE = /(?:[A-Za-z\d+/=]|\\\/)+/y
const MIN_LINE_LENGTH = 40

function skipPattern(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index
  return pattern.test(text) ? pattern.lastIndex : index
}

/** One span for each line of key material, so that the quoting around the lines is not altered. */
export function findPrivateKeys(text: string): Secret[] {
  const secrets: Secret[] = []
  if (!text.includes('PRIVATE KEY') && !text.includes('Private-Lines')) return secrets
  for (const header of text.matchAll(HEADER)) {
    for (let index = header.index + header[0].length, lineCount = 0; ; lineCount++) {
      const from = skipPattern(SEPARATOR, text, index)
      index = skipPattern(BASE64_LINE, text, from)
      const isShort = index - from < MIN_LINE_LENGTH
      if (index === from || (isShort && lineCount === 0)) break
      // A short line is the key's last line only if a footer follows it.
      if (isShort && !/^(?:-----|=|Private-MAC)/.test(text.slice(skipPattern(SEPARATOR, text, index)).slice(0, 11)))
        break
      secrets.push({ from, to: index, kind: 'private-key' })
    }
  }
  return secrets
}
