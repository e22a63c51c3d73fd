/**
 * Calls `cancelJob` on Ctrl+C, a termination request or a closed terminal. An installed agent runs in its own process
 * group, so it would outlive a command that the signal's default action ends. A repeated signal has that action.
 */
export function cancelOnTerminationSignal(cancelJob: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => cancelJob())
}
