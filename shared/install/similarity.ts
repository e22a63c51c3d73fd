/** Below this fraction of common lines, two skill files with one name may be unrelated skills. */
export const MIN_SIMILARITY = 0.3

export const toLineSet = (text: string) =>
  new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  )

/** Excludes the lines that any two skill files with one name have in common. */
const toContentLines = (text: string) => new Set([...toLineSet(text)].filter((line) => !/^(---$|name:)/.test(line)))

/** Returns the fraction of the shorter skill file's lines that the other one contains. */
export function computeLineSimilarity(a: string, b: string): number {
  const [linesA, linesB] = [toContentLines(a), toContentLines(b)]
  return linesA.intersection(linesB).size / Math.max(1, Math.min(linesA.size, linesB.size))
}
