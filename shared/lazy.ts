/** Returns a getter that calls `create` on first use, and returns that same value from then on. */
export function createLazyGetter<Value>(create: () => Value): () => Value {
  let cached: { value: Value } | undefined
  return () => (cached ??= { value: create() }).value
}
