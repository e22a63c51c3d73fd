/** A prompt has room for about 100 skills. The margin keeps a library slightly above that in one prompt. */
export const MAX_PROMPT_SKILLS = 130
const MAX_BATCH_TARGETS = 100
/** Below `MAX_BATCH_TARGETS`, so that several clusters pack into a batch. */
const MAX_CLUSTER_TARGETS = 50

export interface ReviewBatch<Item> {
  readonly targets: readonly Item[]
  /** The nearest neighbors of `targets` outside the batch, listed for comparison. */
  readonly context: readonly Item[]
}

/**
 * Assigns each of `targets` to exactly one batch, keeping similar targets together. `neighborPairs` must be sorted by
 * descending similarity, and may include items that are not targets.
 */
export function computeReviewBatches<Item>(
  targets: readonly Item[],
  neighborPairs: readonly (readonly [Item, Item])[],
): ReviewBatch<Item>[] {
  const clusterByTarget = new Map(targets.map((target) => [target, [target]]))
  for (const pair of neighborPairs) {
    const [a, b] = pair.map((item) => clusterByTarget.get(item))
    if (!a || !b || a === b || a.length + b.length > MAX_CLUSTER_TARGETS) continue
    for (const target of b) clusterByTarget.set(target, a)
    a.push(...b)
  }

  const batches: { targets: Item[]; context: Set<Item> }[] = []
  for (const cluster of [...new Set(clusterByTarget.values())].sort((x, y) => y.length - x.length)) {
    const batch = batches.find((candidate) => candidate.targets.length + cluster.length <= MAX_BATCH_TARGETS)
    if (batch) batch.targets.push(...cluster)
    else batches.push({ targets: cluster, context: new Set() })
  }

  const batchByTarget = new Map(batches.flatMap((batch) => batch.targets.map((target) => [target, batch])))
  function tryAddContext(target: Item, neighbor: Item): boolean {
    const batch = batchByTarget.get(target)
    if (!batch) return false
    if (batch === batchByTarget.get(neighbor) || batch.context.has(neighbor)) return true
    if (batch.targets.length + batch.context.size >= MAX_PROMPT_SKILLS) return false
    batch.context.add(neighbor)
    return true
  }
  for (const [a, b] of neighborPairs) if (!tryAddContext(a, b)) tryAddContext(b, a)
  return batches.map((batch) => ({ targets: batch.targets, context: [...batch.context] }))
}
