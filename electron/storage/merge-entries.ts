import { isDeepStrictEqual } from 'node:util'

type Entries = Record<string, unknown>

/**
 * Three-way merge of records nested `depth` levels deep: applies the entries that `local` added, replaced or deleted
 * since `base` to a copy of `stored`. In a conflict, `local` wins.
 */
export function mergeChangedEntries<Value extends Entries>(
  stored: Value | undefined,
  base: Value | undefined,
  local: Value | undefined,
  depth: number,
): Value {
  const merged: Entries = { ...stored }
  for (const key of Object.keys({ ...base, ...local })) {
    const [storedEntry, baseEntry, localEntry] = [stored, base, local].map(
      (entries) => entries?.[key] as Entries | undefined,
    )
    if (isDeepStrictEqual(baseEntry, localEntry)) continue
    merged[key] = depth > 1 ? mergeChangedEntries(storedEntry, baseEntry, localEntry, depth - 1) : localEntry
    if (merged[key] === undefined) delete merged[key]
  }
  return merged as Value
}
