const ANY_TEXT = '<text>'
const ANY_NUMBER = '<number>'
const ANY_TIME = '<time>'

/** Keys whose strings are prose, which a release may reword. `cause` is an enum when it has no space. */
const PROSE_KEYS = new Set(
  'message title advice adds afterwards why cause adjustments notes diff text instructions excerpt'.split(' '),
)
/** Keys whose numbers are measurements or estimates, which a release may refine. */
const MEASURED_KEYS = new Set(
  'score cost used wanted builtIn amount crowdedOut bytes inputTokens outputTokens tokens seconds warnings tips'.split(
    ' ',
  ),
)
/** Arrays with a documented order. Others break ties by skill id, which is a hash of the temporary path. */
const ORDERED_ARRAY = /\.(versions|results|ranked|picks|content)$/
const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/

const getType = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value)

/** Replaces prose, measurements and times in `value` with wildcards. Enums, ids, names and counts stay literal. */
export function toPattern(value, key = '') {
  if (Array.isArray(value)) return value.map((item) => toPattern(item, key))
  if (getType(value) === 'object') {
    return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, toPattern(child, name)]))
  }
  if (typeof value === 'number') return MEASURED_KEYS.has(key) ? ANY_NUMBER : value
  if (typeof value !== 'string') return value
  if (ISO_TIME.test(value)) return ANY_TIME
  return PROSE_KEYS.has(key) && !/^[a-z\d-]+$/.test(value) ? ANY_TEXT : value
}

/** Each element of `pattern` must match a distinct element of `actual`, which may have additional elements. */
function findArrayMismatches(pattern, actual, keyPath) {
  let remaining = actual
  return pattern.flatMap((item, index) => {
    const itemPath = `${keyPath}[${index}]`
    const candidates = remaining.map((candidate) => findMismatches(item, candidate, itemPath))
    const matchIndex = candidates.findIndex((mismatches) => mismatches.length === 0)
    if (matchIndex >= 0) {
      remaining = ORDERED_ARRAY.test(keyPath) ? remaining.slice(matchIndex + 1) : remaining.toSpliced(matchIndex, 1)
    }
    return candidates.toSorted((a, b) => a.length - b.length)[0] ?? [`${itemPath}: missing ${JSON.stringify(item)}`]
  })
}

/** Lists every key path at which `actual` violates `pattern`. `actual` may have additional keys. */
export function findMismatches(pattern, actual, keyPath = '$'): string[] {
  const mismatch = () => [`${keyPath}: expected ${JSON.stringify(pattern)}, received ${JSON.stringify(actual)}`]
  if (pattern === ANY_NUMBER) return typeof actual === 'number' ? [] : mismatch()
  if (getType(pattern) !== getType(actual)) return mismatch()
  if (pattern === ANY_TEXT) return actual !== '' && !/{{\w+}}/.test(actual) ? [] : mismatch()
  if (pattern === ANY_TIME) return ISO_TIME.test(actual) ? [] : mismatch()
  if (Array.isArray(pattern)) return findArrayMismatches(pattern, actual, keyPath)
  if (getType(pattern) !== 'object') return pattern === actual ? [] : mismatch()
  return Object.entries(pattern).flatMap(([key, child]) => findMismatches(child, actual[key], `${keyPath}.${key}`))
}
