import type { changesRequests } from '../../../shared/ipc/changes.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'
import { createHistoryHandlers } from './history.ts'

export function createChangesHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof changesRequests> {
  const pendingChanges = services.getPendingChanges()
  const writer = services.getWriter()
  return {
    ...createHistoryHandlers(services, mainProcess),
    applyChange: ({ changeId }) => pendingChanges.applyChange(changeId),
    undoChange: ({ changeId }) => pendingChanges.undoChange(changeId),
    listInterruptedChanges: () => writer.listInterruptedChanges(),
    recoverChange: ({ changeId, choice }) =>
      writer.recoverChange(changeId, choice).finally(() => services.events.emit('historyChanged', null)),
  }
}
