import { keepPreviousData, notifyManager, useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { IpcEvents, RequestInput, RequestOutput, RequestName } from '../shared/ipc/contract.ts'
import { toErrorMessage, type Message } from '../shared/messages/message.ts'
import { invokeRequest, subscribeToAllEvents } from './ipc-client.ts'
import { createQueryClient, invalidateQueriesForEvent, refetchQueries, type IpcQueryKey } from './query-client.ts'

// The default scheduler is a timer, which lets input reach controls of an outdated response before the next render.
notifyManager.setScheduler((notify) => queueMicrotask(notify))

const queryClient = createQueryClient()
subscribeToAllEvents((eventName) => void invalidateQueriesForEvent(queryClient, eventName))

export interface IpcQueryOptions {
  /** The events that invalidate the response. The default is `libraryChanged`. */
  readonly refreshOn?: readonly (keyof IpcEvents)[]
  /** Returns the previous input's response until the new one arrives, for inputs that change as the user edits. */
  readonly keepsPreviousData?: boolean
  /** Caches the response after unmount, and refetches it only after an event in `refreshOn`. */
  readonly isRetained?: boolean
  /** Throws a failure to the nearest error boundary instead of returning it as `error`. */
  readonly throwsOnError?: boolean
}

export interface IpcQueryResult<Value> {
  /** The latest response for the input, retained during a refetch. It is undefined after a failure. */
  readonly data?: Value
  readonly error?: Message
  /** Whether `data` belongs to a previous input (see `keepsPreviousData`). No action may be based on such data. */
  readonly isPreviousData?: boolean
  reload(): void
}

/** Sends the IPC request `name`, and resends it whenever `input` changes or an event in `refreshOn` is emitted. */
export function useIpcQuery<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name>,
  { refreshOn = ['libraryChanged'], keepsPreviousData, isRetained, throwsOnError }: IpcQueryOptions = {},
): IpcQueryResult<RequestOutput<Name>> {
  const queryKey: IpcQueryKey = [name, input, refreshOn]
  const { data, error, isPlaceholderData } = useQuery(
    {
      queryKey,
      // Wraps the response, because TanStack Query rejects `undefined` as data.
      queryFn: async () => ({ response: await invokeRequest(name, input) }),
      placeholderData: keepsPreviousData ? keepPreviousData : undefined,
      throwOnError: throwsOnError,
      ...(isRetained && { gcTime: Infinity, staleTime: Infinity }),
    },
    queryClient,
  )
  const errorMessage = useMemo(() => (error ? toErrorMessage(error) : undefined), [error])
  return {
    data: error ? undefined : data?.response,
    error: errorMessage,
    isPreviousData: isPlaceholderData,
    reload: () => void refetchQueries(queryClient, { queryKey, exact: true }),
  }
}
