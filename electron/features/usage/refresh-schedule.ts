const INITIAL_REFRESH_DELAY_MS = 10_000
const REFRESH_INTERVAL_MS = 30 * 60_000

/**
 * Agents delete old transcripts, so they are indexed even when usage is not displayed: once after startup, then
 * periodically. Errors are ignored here, because the requests that need the counts report them.
 */
export function scheduleUsageRefresh(refreshUsage: () => Promise<void>): Disposable {
  const startRefresh = () => void refreshUsage().catch(() => {})
  const timers = new DisposableStack()
  timers.use(setTimeout(startRefresh, INITIAL_REFRESH_DELAY_MS).unref())
  timers.use(setInterval(startRefresh, REFRESH_INTERVAL_MS).unref())
  return timers
}
