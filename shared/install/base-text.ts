import { hasSecretsFileName } from '../secrets/files.ts'
import { redactFile } from '../secrets/redact.ts'
import { decodeUtf8Text } from './files.ts'

/** A line of an installed file. A line that contains a secret is stored only as a digest. */
export type RedactedLine = string | { readonly digest: string }

type HashFunction = (content: string) => string

/** 32 bits distinguish the lines of one file, but cannot confirm a guessed key. */
const computeLineDigest = (line: string, computeHash: HashFunction) => computeHash(line).slice(0, 8)

/** Returns what a source record may store for `file`: `text` if it contains no secret, otherwise `redactedLines`. */
export function redactBaseText(
  file: string,
  bytes: Uint8Array,
  computeHash: HashFunction,
): { text?: string; redactedLines?: RedactedLine[] } {
  const text = decodeUtf8Text(bytes)
  if (text === undefined) return {}
  // Redacting a line does not affect merging, so a secrets file name alone is sufficient cause.
  const redacted = hasSecretsFileName(file) ? undefined : redactFile(file, bytes)
  if (redacted === bytes) return { text }
  const publicLines = new Set(decodeUtf8Text(redacted)?.split('\n'))
  return {
    redactedLines: text
      .split('\n')
      .map((line) => (publicLines.has(line) ? line : { digest: computeLineDigest(line, computeHash) })),
  }
}

/**
 * Returns the merge base, recovering each redacted line from any of `candidateTexts` that contains it. A line found in
 * none was changed on every side, so any unique placeholder merges the same way.
 */
export function recoverBaseText(
  redactedLines: readonly RedactedLine[],
  candidateTexts: readonly (string | undefined)[],
  computeHash: HashFunction,
): string {
  const candidateLines = candidateTexts
    .flatMap((text) => text?.split(/\r?\n/) ?? [])
    .flatMap((line) => [line, `${line}\r`])
  const linesByDigest = new Map(candidateLines.map((line) => [computeLineDigest(line, computeHash), line]))
  return redactedLines
    .map((line) => (typeof line === 'string' ? line : (linesByDigest.get(line.digest) ?? `# withheld ${line.digest}`)))
    .join('\n')
}
