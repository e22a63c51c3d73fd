import { createReversibleHooks, type ChangeHooks } from '../../changes/pending-changes.ts'
import type { EventBus } from '../../platform/events.ts'

/** Returns hooks that call `writeRecords` on apply and its rollback function on undo, and emit `labelsChanged`. */
export function createSharingRecordHooks(
  events: EventBus,
  writeRecords: Parameters<typeof createReversibleHooks>[0],
  onSettled?: (isUndone: boolean) => void,
): ChangeHooks {
  return createReversibleHooks(writeRecords, (isUndone) => {
    events.emit('labelsChanged', null)
    onSettled?.(isUndone)
  })
}
