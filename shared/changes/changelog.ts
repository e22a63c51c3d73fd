import { detectLineEnding } from '../skill/lines.ts'
import type { VersionLabel } from './change.ts'

/** `1.9` becomes `1.10`, and `v2.0.1-beta` becomes `v2.0.2`. */
export function incrementVersionNumber(current?: string): string {
  const match = /^(\D{0,20}(?:\d{1,9}\.){0,5})(\d{1,9})/.exec(current ?? '')
  return match ? `${match[1]}${Number(match[2]) + 1}` : '1.0.0'
}

/** Inserts the entry newest first: above the first released entry, and below any title and "Unreleased" section. */
export function addChangelogEntry(
  text: string,
  { name, note }: VersionLabel,
  date: string,
  versionNumber?: string,
): string {
  const lineEnding = detectLineEnding(text)
  const paragraphs = [`## ${versionNumber ?? name} - ${date}`, versionNumber ? name : '', note].filter(Boolean)
  const entry = paragraphs.join('\n\n').replace(/\r?\n/g, lineEnding) + lineEnding
  const insertionOffset = text.search(/(?<=^\uFEFF?)##[ \t]+(?![ \t]|\[?unreleased)/im)
  if (insertionOffset >= 0) return text.slice(0, insertionOffset) + entry + lineEnding + text.slice(insertionOffset)
  const existingText = text.trim() === '' ? `# Changelog${lineEnding}` : text
  return (
    existingText +
    (existingText.endsWith(lineEnding + lineEnding)
      ? ''
      : existingText.endsWith(lineEnding)
        ? lineEnding
        : lineEnding + lineEnding) +
    entry
  )
}
