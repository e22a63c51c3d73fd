import type { Span } from '../skill/text-edit.ts'

/**
 * Keywords, one of which must occur for a rule to report. A single pass over a text finds the keywords of every rule.
 */
export interface KeywordSet {
  readonly words: readonly string[]
}

/** The spans at which each set's keywords occur, in ascending order. */
export type KeywordMatches = ReadonlyMap<KeywordSet, readonly Span[]>

interface KeywordPattern {
  readonly keywords: KeywordSet
  readonly bytes: Uint8Array
  /** In UTF-16 code units. */
  readonly length: number
  /** The offset in `bytes` of the quad (four-byte window) that is indexed. */
  readonly quadOffset: number
}

const HASH_BITS = 18
const CHARACTERS_BY_FREQUENCY = ' etaoinsrlcdhupmfg'
/**
 * The compared bits of a quad: excludes the letter-case bit, and keeps only the low four bits of the outer two bytes.
 */
const QUAD_MASK = 0x0fdfdf0f

const hashQuad = (quad: number) => Math.imul(quad & QUAD_MASK, 0x9e3779b1 | 0) >>> (32 - HASH_BITS)

const encoder = new TextEncoder()
const hashFilter = new Uint8Array(2 ** HASH_BITS)
const patternsByQuad = new Map<number, KeywordPattern[]>()

/** Returns the offset of the keyword's rarest five bytes, which yield the fewest false positives. */
function findRarestOffset(bytes: Uint8Array): number {
  let [bestOffset, maxRarity, rarity] = [-1, -1, 0]
  const getRarity = (index: number) => CHARACTERS_BY_FREQUENCY.indexOf(String.fromCharCode(bytes[index] ?? 32)) & 31
  for (let end = 0; end < bytes.length; end++) {
    rarity += getRarity(end) - getRarity(end - 5)
    if (end >= 4 && rarity > maxRarity) [bestOffset, maxRarity] = [end - 4, rarity]
  }
  return bestOffset
}

function registerPattern(pattern: KeywordPattern): void {
  const { bytes, quadOffset } = pattern
  const isShort = quadOffset < 0 || quadOffset + 4 > bytes.length
  // A keyword too short to fill the quad is registered with each of the 16 masked padding values.
  for (let padding = 0; padding < (isShort ? 16 : 1); padding++) {
    let quad = 0
    for (let index = 0; index < 4; index++) quad |= (bytes[quadOffset + index] ?? padding) << (8 * index)
    hashFilter[hashQuad(quad)] = 1
    const bucket = patternsByQuad.get(quad & QUAD_MASK)
    if (bucket) bucket.push(pattern)
    else patternsByQuad.set(quad & QUAD_MASK, [pattern])
  }
}

let keywordSetCount = 0

/** Each word must be at least three bytes in UTF-8. Latin letters match case-insensitively. */
export function registerKeywords(...words: string[]): KeywordSet {
  const keywords = { words }
  keywordSetCount++
  for (const word of words) {
    const bytes = encoder.encode(word)
    const start = findRarestOffset(bytes)
    // The search tests only even offsets, so exactly one of these two patterns matches.
    registerPattern({ keywords, bytes, length: word.length, quadOffset: start })
    registerPattern({ keywords, bytes, length: word.length, quadOffset: start + 1 })
  }
  return keywords
}

/** Increases when a lazily loaded rule registers keywords, which invalidates earlier search results. */
export const getKeywordSetCount = () => keywordSetCount

/**
 * Padding around the text in the buffer, which is read four bytes at a time, so that a keyword can match at either end.
 */
const MARGIN = 8
const DEFAULT_BUFFER = new Int32Array(2 ** 18)
let quadBuffer = DEFAULT_BUFFER
let byteBuffer = new Uint8Array(quadBuffer.buffer)

function resizeBuffer(byteCount: number): void {
  const nextBuffer = byteCount > DEFAULT_BUFFER.byteLength ? new Int32Array(Math.ceil(byteCount / 4)) : DEFAULT_BUFFER
  if (nextBuffer === quadBuffer) return
  quadBuffer = nextBuffer
  byteBuffer = new Uint8Array(quadBuffer.buffer)
}

function loadText(text: string, utf8?: Uint8Array): number {
  resizeBuffer((utf8?.length ?? 3 * text.length) + 2 * MARGIN)
  if (!utf8) return MARGIN + encoder.encodeInto(text, byteBuffer.subarray(MARGIN)).written
  byteBuffer.set(utf8, MARGIN)
  return MARGIN + utf8.length
}

function matchesAtOffset({ bytes }: KeywordPattern, from: number, end: number): boolean {
  if (from < MARGIN || from + bytes.length > end) return false
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] as number
    if (((byteBuffer[from + index] as number) ^ byte) & (byte < 128 ? ~32 : ~0)) return false
  }
  return true
}

const NO_PATTERNS: readonly KeywordPattern[] = []

interface PatternMatch {
  readonly pattern: KeywordPattern
  /** In bytes. */
  readonly from: number
}

/** Candidates (even offsets at which a keyword may occur) are collected one block of text at a time. */
const QUADS_PER_BLOCK = 4096
const candidateOffsets = new Int32Array(2 * QUADS_PER_BLOCK)

/** Hot loop over every byte of every skill. It is small so that the JIT compiles it early. */
function findCandidateOffsets(view: Int32Array, startIndex: number, endIndex: number): number {
  const [table, offsets, hash] = [hashFilter, candidateOffsets, hashQuad]
  let count = 0
  for (let index = startIndex, previous = view[startIndex - 1] as number; index < endIndex; index++) {
    const quad = view[index] as number
    offsets[count] = 4 * index - 2
    count += table[hash((previous >>> 16) | (quad << 16))] as number
    offsets[count] = 4 * index
    count += table[hash(quad)] as number
    previous = quad
  }
  return count
}

function verifyCandidate(offset: number, end: number, patternMatches: PatternMatch[]): void {
  const alignedQuad = quadBuffer[offset >> 2] as number
  const quad = offset & 2 ? (alignedQuad >>> 16) | ((quadBuffer[(offset >> 2) + 1] as number) << 16) : alignedQuad
  for (const pattern of patternsByQuad.get(quad & QUAD_MASK) ?? NO_PATTERNS) {
    const from = offset - pattern.quadOffset
    if (!matchesAtOffset(pattern, from, end)) continue
    let index = patternMatches.length
    for (; index > 0 && (patternMatches[index - 1] as PatternMatch).from > from; index--)
      patternMatches[index] = patternMatches[index - 1] as PatternMatch
    patternMatches[index] = { pattern, from }
  }
}

function findPatternMatches(end: number): PatternMatch[] {
  const patternMatches: PatternMatch[] = []
  const endIndex = (end >> 2) + 1
  for (let startIndex = 1; startIndex < endIndex; startIndex += QUADS_PER_BLOCK) {
    const count = findCandidateOffsets(quadBuffer, startIndex, Math.min(endIndex, startIndex + QUADS_PER_BLOCK))
    for (let index = 0; index < count; index++) verifyCandidate(candidateOffsets[index] as number, end, patternMatches)
  }
  return patternMatches
}

/** Returns the UTF-8 byte count minus the UTF-16 code unit count between offsets `from` and `to`. */
function countExtraBytes(view: Int32Array, bytes: Uint8Array, from: number, to: number): number {
  let count = 0
  for (let offset = from; offset < to; offset++) {
    while ((offset & 3) === 0 && offset + 4 < to && ((view[offset >> 2] as number) & 0x80808080) === 0) offset += 4
    const byte = bytes[offset] as number
    if (byte >= 0xf0) count--
    else if (byte >> 6 === 2) count++
  }
  return count
}

/** Finds every registered keyword in `text`. Pass `utf8`, if available, to avoid encoding the text again. */
export function searchKeywords(text: string, utf8?: Uint8Array): KeywordMatches {
  const end = loadText(text, utf8)
  const isAscii = end - MARGIN === text.length
  const matches = new Map<KeywordSet, Span[]>()
  let countedOffset = MARGIN
  let shift = MARGIN
  for (const { pattern, from } of findPatternMatches(end)) {
    if (!isAscii) shift += countExtraBytes(quadBuffer, byteBuffer, countedOffset, from)
    countedOffset = from
    const span = { from: from - shift, to: from - shift + pattern.length }
    const spans = matches.get(pattern.keywords)
    if (spans) spans.push(span)
    else matches.set(pattern.keywords, [span])
  }
  resizeBuffer(0)
  return matches
}
