import { MAX_LABEL_CHARACTERS, toLabelKey } from '../../../shared/enablement/labels.ts'

interface StoredSet {
  readonly name: string
  readonly keys: string[]
}

/**
 * Converts each tag to a set. A tag whose name belongs to a set with different members becomes `NAME (2)`, because a
 * union would change which skills that set enables or exports.
 */
export function convertTagsToSets(
  sets: readonly StoredSet[],
  tagsByKey: readonly (readonly [key: string, tags: readonly string[]])[],
): StoredSet[] {
  const assignments = tagsByKey.flatMap(([key, tags]) => tags.map((name) => ({ key, name })))
  const assignmentsByTag = Map.groupBy(assignments, ({ name }) => toLabelKey(name))
  const setsByName = new Map(sets.map((set) => [toLabelKey(set.name), set]))
  const usedNames = new Set([...setsByName.keys(), ...assignmentsByTag.keys()])

  function claimUnusedName(name: string, index = 2): string {
    const suffix = ` (${index})`
    const candidate = name.slice(0, MAX_LABEL_CHARACTERS - suffix.length).toWellFormed() + suffix
    if (usedNames.has(toLabelKey(candidate))) return claimUnusedName(name, index + 1)
    usedNames.add(toLabelKey(candidate))
    return candidate
  }

  const convertedSets = [...assignmentsByTag].flatMap(([tagKey, tagAssignments]) => {
    const name = tagAssignments[0]?.name ?? tagKey
    const keys = new Set(tagAssignments.map(({ key }) => key))
    const existingSet = setsByName.get(tagKey)
    if (existingSet && keys.symmetricDifference(new Set(existingSet.keys)).size === 0) return []
    return { name: existingSet ? claimUnusedName(name) : name, keys: [...keys] }
  })
  return [...sets, ...convertedSets]
}
