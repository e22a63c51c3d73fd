import type { Language } from '../../shared/messages/message.ts'
import { useLanguage } from '../translate.ts'

const DAY_MS = 86_400_000
const getStartOfDay = (date: Date) => new Date(date).setHours(0, 0, 0, 0)

/** Formats `time` as "today", "yesterday" or, for any other day, the date. */
export function formatDay(time: string, language: Language): string {
  const [date, now] = [new Date(time), new Date()]
  const dayOffset = Math.round((getStartOfDay(date) - getStartOfDay(now)) / DAY_MS)
  return dayOffset === 0 || dayOffset === -1
    ? new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(dayOffset, 'day')
    : date.toLocaleDateString(language, {
        month: 'short',
        day: 'numeric',
        year: date.getFullYear() === now.getFullYear() ? undefined : 'numeric',
      })
}

export function formatTimestamp(time: string, language: Language): string {
  return `${formatDay(time, language)} ${new Date(time).toLocaleTimeString(language, { timeStyle: 'short' })}`
}

export function Timestamp({ time }: { time: string }) {
  return <time dateTime={time}>{formatTimestamp(time, useLanguage())}</time>
}
