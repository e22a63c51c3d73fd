import type { ModelStatus } from '../../shared/ipc/trigger-tests.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

/** Returns undefined while loading. `model` is undefined until a model is configured. */
export function useModelStatus(): ModelStatus | undefined {
  return useIpcQuery('getModelStatus', {}, { refreshOn: ['modelChanged'] }).data
}
