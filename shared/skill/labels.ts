/** A field's key and separator at the start of a line, possibly mistyped. */
export interface FieldLabel {
  /** The intended key, with typos corrected. */
  readonly key: string
  /** The number of characters from the start of the line to the value. */
  readonly length: number
  readonly isWellFormed: boolean
}

const REQUIRED_KEY_PATTERNS = {
  name: /^(name|skill[ _-]?name|名称|名字)$/i,
  description: /^(d[ei]s?cr?i?pt?i?ons?|descritpion|descr?|描述)$/i,
}

const WELL_FORMED_LABEL = /^("[^"]{1,80}"|'[^']{1,80}'|[^\s#"'[{*`|>:：-][^:：]{0,80}):(?:[ \t]+|$)/
const MALFORMED_LABEL = /^(?:\*\*)?([\w-]{1,40}|名称|名字|描述)(?:\*\*)? ?([:：=])(?:\*\*)?(?!\/\/)\s*/

const toRequiredKey = (rawKey: string) =>
  Object.entries(REQUIRED_KEY_PATTERNS).find(([, pattern]) => pattern.test(rawKey))?.[0]

/** `text` is a line without its indent. */
export function parseFieldLabel(text: string): FieldLabel | undefined {
  const lenientMatch = MALFORMED_LABEL.exec(text)
  const strictMatch = WELL_FORMED_LABEL.exec(text)
  // In `description:Use when: hungry` the label ends at the first colon.
  if (strictMatch && !(lenientMatch?.[2] === '=' && toRequiredKey(lenientMatch[1] ?? ''))) {
    const rawKey = (strictMatch[1] ?? '').trim().replace(/^["']|["']$/g, '')
    const key = toRequiredKey(rawKey) ?? rawKey
    return { key, length: strictMatch[0].length, isWellFormed: key === rawKey }
  }
  if (!lenientMatch) return undefined
  const [{ length }, rawKey = '', separator] = lenientMatch
  const key = toRequiredKey(rawKey) ?? (separator !== '=' && /^[a-z]/.test(rawKey) ? rawKey : undefined)
  return key === undefined ? undefined : { key, length, isWellFormed: false }
}

export const isRequiredKey = (key: string | undefined) => key === 'name' || key === 'description'
