import type { Version } from './version.ts'

/** Well above the size of the fonts, templates and images that skills contain. */
export const MAX_RETAINED_FILE_BYTES = 25_000_000
export const RETAINED_LATEST_COUNT = 50
export const FULL_RETENTION_DAYS = 30
export const DAILY_RETENTION_DAYS = 180
/**
 * The latest copies of a large log or database are always retained, and older ones while the total fits the byte
 * budget.
 */
export const RETAINED_GENERATED_COPIES = 3
export const RETAINED_GENERATED_BYTES = 15_000_000
const DAY_MS = 86_400_000

type RetentionFields = Pick<Version, 'id' | 'time' | 'reason' | 'label'>

/**
 * `versions` are sorted newest first. After `FULL_RETENTION_DAYS` the last version of each day is retained, and after
 * `DAILY_RETENTION_DAYS` the last of each month.
 */
export function selectVersionsToPrune<Item extends RetentionFields>(versions: readonly Item[], now: Date): Item[] {
  const coveredPeriods = new Set<string>()
  return versions.filter(({ time, reason, label }, index) => {
    const ageInDays = (now.getTime() - Date.parse(time)) / DAY_MS
    const period = time.slice(0, ageInDays <= DAILY_RETENTION_DAYS ? 'yyyy-mm-dd'.length : 'yyyy-mm'.length)
    const isLastOfPeriod = reason !== 'unsaved' && !coveredPeriods.has(period)
    if (isLastOfPeriod) coveredPeriods.add(period)
    const isProtected = index === versions.length - 1 || label !== undefined || reason === 'delete'
    return !(isProtected || isLastOfPeriod || index < RETAINED_LATEST_COUNT || ageInDays <= FULL_RETENTION_DAYS)
  })
}
