/** Labels, not sentence openings, so that a noun, a clause or a negative sentence can follow unchanged. */
export const EXCLUSION_PREFIXES = { en: 'When not to use: ', zh: '不适用的情况：' } as const

const PREFIX_PATTERN =
  /(?:when not to use:|不适用的情况：)(?<=(?:^|[.!?][)"'”’]?\s{1,8}|[。！？\n]\s{0,8})(?:when not to use:|不适用的情况：))\s*(?=\S)/i

/** A hand-written description can list more triggers after the exclusions. */
const TRIGGER_START_PATTERN =
  /(?<=[.!?]\s|[。！？\n])(?:use (?:this skill |this |it )?when(?:ever)? |(?:when to use|triggers?|适用的情况|适用场景|何时使用|触发词)[:：])/i

export interface ExclusionSection {
  /** Offset of the prefix. */
  readonly from: number
  /** Offset of the text after the prefix. */
  readonly contentFrom: number
  readonly to: number
}

/** Finds the first exclusion prefix that starts a sentence, and the text that it applies to. */
export function findExclusionSection(description: string): ExclusionSection | undefined {
  const match = PREFIX_PATTERN.exec(description)
  if (!match) return undefined
  const contentFrom = match.index + match[0].length
  const contentLength = description.slice(contentFrom).search(TRIGGER_START_PATTERN)
  return { from: match.index, contentFrom, to: contentLength < 0 ? description.length : contentFrom + contentLength }
}

export function removeExclusionSection(description: string): string {
  const section = findExclusionSection(description)
  return section ? (description.slice(0, section.from) + description.slice(section.to)).trim() : description
}
