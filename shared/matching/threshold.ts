const SMALL_LIBRARY_SIZE = 10
const LARGE_LIBRARY_SIZE = 100

/** Chance matches increase with `skillCount`, so the threshold rises logarithmically from `few` to `many`. */
export function interpolateThreshold(skillCount: number, { few, many }: { few: number; many: number }): number {
  const ratio = Math.log(skillCount / SMALL_LIBRARY_SIZE) / Math.log(LARGE_LIBRARY_SIZE / SMALL_LIBRARY_SIZE)
  return few + (many - few) * Math.min(1, Math.max(0, ratio))
}
