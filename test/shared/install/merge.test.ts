import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeSha256 } from '../../../electron/changes/history/tree.ts'
import { createMergeBase } from '../../../electron/features/install/source-store.ts'
import { mergeText, mergeUpdate } from '../../../shared/install/merge.ts'
import { createSkillMarkdown } from '../../support/environment.ts'

const createFileSet = (tree) =>
  new Map(Object.entries<string>(tree).map(([file, text]) => [file, { bytes: Buffer.from(text), executable: false }]))

function mergeTrees(base, mine, theirs, { takeTheirs = [] as string[], otherEntries = [] as string[] } = {}) {
  const merged = mergeUpdate({
    base: base && createMergeBase(createFileSet(base)),
    mine: { files: createFileSet(mine), otherEntries },
    theirs: createFileSet(theirs),
    takeTheirs,
    computeHash: computeSha256,
  })
  const files = Object.fromEntries([...merged.files].map(([file, { bytes }]) => [file, Buffer.from(bytes).toString()]))
  return { ...merged, files, conflicts: merged.conflicts.map(({ file, kind }) => `${file} ${kind}`) }
}

test('each side keeps its own additions, edits and removals', () => {
  const base = { a: '1\n2\n3\n', gone: 'x', dropped: 'x', edited: 'x' }
  const mine = { a: 'one\n2\n3\n', gone: 'x', edited: 'mine', added: 'mine' }
  const theirs = { a: '1\n2\nthree\n', dropped: 'x', edited: 'x', new: 'theirs' }
  expect(mergeTrees(base, mine, theirs)).toEqual({
    files: { a: 'one\n2\nthree\n', edited: 'mine', added: 'mine', new: 'theirs' },
    merged: ['a'],
    kept: ['edited', 'added'],
    conflicts: [],
  })
})

test('conflicting lines keep the local side unless takeTheirs lists the file, and the rest of the update is applied either way', () => {
  const sides = [
    { a: '1\n2\n3\n4\n5\n' },
    { a: 'mine\n2\nalso mine\n4\n5\n' },
    { a: 'theirs\n2\n3\n4\nfive\n' },
  ] as const
  expect(mergeTrees(...sides)).toMatchObject({ files: { a: 'mine\n2\nalso mine\n4\nfive\n' }, conflicts: ['a lines'] })
  expect(mergeTrees(...sides, { takeTheirs: ['a'] }).files.a).toBe('theirs\n2\nalso mine\n4\nfive\n')
})

test('files that cannot be merged keep the local version', () => {
  const mine = { edited: 'mine', picture: '\0mine', both: 'mine', notes: 'mine', 'Read.md': 'mine' }
  const theirs = {
    removed: 'new',
    picture: '\0theirs',
    both: 'theirs',
    'notes/a': 'new',
    'read.md': 'new',
    link: 'new',
  }
  const { files, conflicts } = mergeTrees({ edited: 'x', removed: 'x', picture: '\0x' }, mine, theirs, {
    otherEntries: ['link'],
  })
  expect(files).toEqual(mine)
  expect(conflicts).toEqual([
    'edited removed-there',
    'picture whole',
    'both whole',
    'removed removed-here',
    'notes/a in-the-way',
    'read.md in-the-way',
    'link in-the-way',
  ])
})

test('without a base, only new files are added automatically', () => {
  expect(mergeTrees(undefined, { a: 'mine', b: 'mine' }, { a: 'theirs', c: 'new' })).toMatchObject({
    files: { a: 'mine', b: 'mine', c: 'new' },
    conflicts: ['a no-base'],
  })
})

test('a file saved by Notepad merges, and keeps its byte-order mark and line endings', () => {
  expect(mergeText('\uFEFFone\r\n2\r\n3\r\n', '1\n2\n3\n', '1\n2\nthree\n', 'mine')).toEqual({
    text: '\uFEFFone\r\n2\r\nthree\r\n',
    conflicts: false,
  })
})

test('a renamed skill gets the new description and keeps its name', () => {
  const [base, mine, theirs] = [
    createSkillMarkdown('a', 'Old.'),
    createSkillMarkdown('a-2', 'Old.'),
    createSkillMarkdown('a', 'New.'),
  ]
  expect(mergeTrees({ 'SKILL.md': base }, { 'SKILL.md': mine }, { 'SKILL.md': theirs })).toMatchObject({
    files: { 'SKILL.md': createSkillMarkdown('a-2', 'New.') },
    conflicts: [],
  })
})

test('no local line is ever lost, and an unmodified copy becomes the upstream version', async () => {
  const createTreeArbitrary = (sideName) => {
    const text = fc
      .array(fc.constantFrom('a', 'b', 'c', '', `${sideName} 1`, `${sideName} 2`))
      .map((lines) => lines.join('\n'))
    return fc.dictionary(fc.constantFrom('x', 'y', 'z/z'), text, { noNullPrototype: true })
  }
  await fc.assert(
    fc.property(
      createTreeArbitrary('base'),
      createTreeArbitrary('mine'),
      createTreeArbitrary('theirs'),
      fc.boolean(),
      (base, mine, theirs, hasBase) => {
        const { files } = mergeTrees(hasBase ? base : undefined, mine, theirs)
        for (const [file, text] of Object.entries(mine)) {
          expect(files[file]?.match(/mine \d/g) ?? []).toEqual(text.match(/mine \d/g) ?? [])
        }
        expect(mergeTrees(base, base, theirs).files).toEqual(theirs)
        expect(mergeTrees(base, mine, base).files).toEqual(mine)
      },
    ),
    { numRuns: 500 },
  )
})
