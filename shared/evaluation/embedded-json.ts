/** Bounds the search in a reply with many unbalanced brackets. */
const MAX_FAILED_CANDIDATES = 200

function findValueEnd(text: string, start: number): number | undefined {
  const tokenPattern = /"(?:[^"\\]|\\.)*"|[[\]{}]/gs
  tokenPattern.lastIndex = start
  let depth = 0
  for (const { 0: token, index } of text.matchAll(tokenPattern)) {
    if (token === '{' || token === '[') depth++
    else if (token.length === 1 && --depth === 0) return index + 1
  }
  return undefined
}

function tryParse(source: string): unknown {
  try {
    // Models put raw line breaks inside strings.
    return JSON.parse(source.replace(/[\n\r\t]/g, ' '))
  } catch {
    return undefined
  }
}

/** Returns the outermost JSON objects, and arrays of objects, in a reply that may also have prose and code fences. */
export function findEmbeddedJson(text: string): unknown[] {
  const values: unknown[] = []
  let [consumedTo, failedCount] = [0, 0]
  for (const { index } of text.matchAll(/\{(?=\s*")|\[(?=\s*\{)/g)) {
    if (index < consumedTo) continue
    const end = findValueEnd(text, index) ?? index
    const value = tryParse(text.slice(index, end))
    if (value === undefined && ++failedCount > MAX_FAILED_CANDIDATES) break
    if (value === undefined) continue
    values.push(value)
    consumedTo = end
  }
  return values
}

/** Returns `value` if it is an array, and otherwise its properties that are arrays. */
export const listArrays = (value: unknown): unknown[][] =>
  Array.isArray(value) ? [value] : Object.values(value as object).filter((property) => Array.isArray(property))
