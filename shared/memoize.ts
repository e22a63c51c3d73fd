/**
 * Memoizes `computeValue` by object identity. Skills are immutable, so a changed skill is a new key and the old entry
 * is garbage-collected.
 */
export function memoize<Key extends object, Value>(computeValue: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>()
  return (key) => {
    const cachedValue = cache.get(key)
    if (cachedValue !== undefined || cache.has(key)) return cachedValue as Value
    const value = computeValue(key)
    cache.set(key, value)
    return value
  }
}
