import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { computeDiffBlocks } from '../../../shared/changes/diff-blocks.ts'
import { createFileDiff } from '../../../shared/changes/file-diff.ts'
import { computeHunks, splitLines } from '../../../shared/changes/hunks.ts'
import { restoreHunk } from '../../../shared/changes/restore-hunk.ts'
import { diffWords } from '../../../shared/changes/word-diff.ts'

const linesArbitrary = fc.array(fc.constantFrom('a', 'b', 'c', '', '中文', 'd e'), { maxLength: 70, size: 'max' })
const createFileSide = (text, overrides = {}) => ({ bytes: Buffer.from(text), ...overrides })
const getChangedTexts = (segments) => segments.filter((segment) => segment.isChanged).map((segment) => segment.text)
const applyHunks = (before, after, hunks) =>
  hunks.reduceRight(
    (text, hunk) =>
      text.toSpliced(hunk.beforeFrom, hunk.beforeTo - hunk.beforeFrom, ...after.slice(hunk.afterFrom, hunk.afterTo)),
    before,
  )

test('the hunks transform before into after, and the blocks cover each side exactly once', async () => {
  await fc.assert(
    fc.property(linesArbitrary, linesArbitrary, (before, after) => {
      const hunks = computeHunks(before, after)
      expect(applyHunks(before, after, hunks)).toEqual(after)
      const blocks = computeDiffBlocks(hunks, before.length, new Set())
      expect(blocks.flatMap((block) => before.slice(block.beforeFrom, block.beforeTo))).toEqual(before)
      expect(blocks.flatMap((block) => after.slice(block.afterFrom, block.afterTo))).toEqual(after)
    }),
  )
})

test('a long file with edits throughout still gets one hunk per edit', () => {
  const before = Array.from({ length: 6_000 }, (_, i) => (i % 2 ? '' : `line ${i}`))
  const edited = before.map((line, i) => (i % 6 === 0 ? `${line}!` : line))
  expect(computeHunks(before, edited)).toHaveLength(1_000)
  const withoutBlankLines = before.filter(Boolean).concat('', 'end')
  expect(applyHunks(before, withoutBlankLines, computeHunks(before, withoutBlankLines))).toEqual(withoutBlankLines)
  expect(computeHunks(before, withoutBlankLines).length).toBeGreaterThan(2_000)
})

describe('word diff', () => {
  test.each([
    ['Use for meeting notes today.', 'Use for short call notes today.', ['meeting'], ['short call']],
    ['请先阅读会议记录，然后整理。', '请先阅读电话记录，然后整理。', ['会议'], ['电话']],
    ['nothing in common', '完全不同', [], []],
  ])('%s', (before, after, removed, added) => {
    const words = diffWords(before, after)
    expect([getChangedTexts(words.before), getChangedTexts(words.after)]).toEqual([removed, added])
  })

  test('the segments concatenate to the input texts, and split no surrogate pair', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '会议', '😀', '😁', '😀'.repeat(40)) })
    await fc.assert(
      fc.property(text, text, text, (common, a, b) => {
        const texts = [`${common}x${a}${common}`, `${common}x${b}${common}`]
        const { before, after } = diffWords(...texts)
        expect([before, after].map((segments) => segments.map((segment) => segment.text).join(''))).toEqual(texts)
        expect([...before, ...after].every((segment) => segment.text.isWellFormed())).toBe(true)
      }),
    )
  })
})

test.each([
  [createFileSide('\uFEFFa\n'), createFileSide('a\n'), 'diff.markRemoved'],
  [createFileSide('a\r\n'), createFileSide('a\n'), 'diff.lineEnds'],
  [createFileSide('a'), createFileSide('a\n'), 'diff.lastBreakAdded'],
  [{ bytes: Buffer.from('\uFEFFa\n', 'utf16le') }, createFileSide('a\n'), 'diff.encoding'],
  [{ mode: 0o644 }, { mode: 0o755 }, 'diff.executable'],
  [{ mode: 0o644 }, { mode: 0o600 }, 'diff.mode'],
  [createFileSide('\0a'), createFileSide('\0b'), 'diff.notText'],
  [{ size: 30e6 }, createFileSide('a'), 'diff.tooLarge'],
])('a change that a line diff cannot show is described in a note: %#', (before, after, id) => {
  const diff = createFileDiff('file', before, after)
  expect(diff.notes.map((note) => note.id)).toEqual([id])
  expect(splitLines(diff.before)).toEqual(splitLines(diff.after))
})

describe('restoring one hunk', () => {
  const getFileLines = (bytes) => splitLines(createFileDiff('file', undefined, { bytes }).after)
  const fileArbitrary = fc
    .tuple(
      fc.constantFrom('', '\uFEFF'),
      fc.array(fc.constantFrom('a', 'b', '中文'), { maxLength: 8 }),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
    )
    .map(([bom, fileLines, lineEnding, hasFinalLineEnding]) =>
      Buffer.from(bom + fileLines.join(lineEnding) + (hasFinalLineEnding ? lineEnding : '')),
    )

  test('changes only the lines of the hunk', async () => {
    await fc.assert(
      fc.property(fileArbitrary, fileArbitrary, fc.nat(), (before, after, hunkIndex) => {
        const hunks = computeHunks(getFileLines(before), getFileLines(after))
        fc.pre(hunks.length > 0)
        const hunk = hunks[hunkIndex % hunks.length]
        const expected = getFileLines(after).toSpliced(
          hunk.afterFrom,
          hunk.afterTo - hunk.afterFrom,
          ...getFileLines(before).slice(hunk.beforeFrom, hunk.beforeTo),
        )
        expect(getFileLines(restoreHunk(before, after, hunk))).toEqual(expected)
      }),
      { numRuns: 500 },
    )
  })

  test('preserves the file’s byte-order mark and line endings', () => {
    const hunk = { beforeFrom: 1, beforeTo: 2, afterFrom: 1, afterTo: 2 }
    const restored = restoreHunk(Buffer.from('a\nold\nz\n'), Buffer.from('\uFEFFA\r\nnew\r\nZ'), hunk)
    expect(Buffer.from(restored).toString()).toBe('\uFEFFA\r\nold\r\nZ')
  })
})
