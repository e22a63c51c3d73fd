import type { MessageId } from '../../shared/messages/message.ts'
import type { EventBus } from '../platform/events.ts'
import type { Cli } from './cli.ts'

const PROGRESS_INTERVAL_MS = 2000

/** Prints `messageId`, with the values `done` and `total`, while a job is running. */
export function reportJobProgress(cli: Cli, events: EventBus, messageId: MessageId): void {
  let lastProgressMs = Date.now()
  events.on('jobChanged', ({ status, completedCount, totalCount }) => {
    if (status !== 'running' || totalCount === 0 || Date.now() - lastProgressMs < PROGRESS_INTERVAL_MS) return
    lastProgressMs = Date.now()
    cli.writeStderr(cli.t(messageId, { done: completedCount, total: totalCount }))
  })
}
