import { expect, test } from 'vitest'
import { mergeChangedEntries } from '../../../electron/storage/merge-entries.ts'

test('applies local changes and keeps the changes of another process', () => {
  const base = { group: { deletedLocally: 1, deletedRemotely: 1, changedRemotely: 1, conflicting: 1 } }
  const local = { group: { deletedRemotely: 1, changedRemotely: 1, conflicting: 2, addedLocally: 2 } }
  const stored = { group: { deletedLocally: 1, changedRemotely: 3, conflicting: 3 }, otherGroup: { addedRemotely: 3 } }
  expect(mergeChangedEntries<any>(stored, base, local, 2)).toEqual({
    group: { changedRemotely: 3, conflicting: 2, addedLocally: 2 },
    otherGroup: { addedRemotely: 3 },
  })
})
