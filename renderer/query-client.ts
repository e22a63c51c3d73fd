import { QueryClient, type QueryFilters } from '@tanstack/react-query'
import type { IpcEvents, RequestName } from '../shared/ipc/contract.ts'

/** `refreshOn` is part of the key, so that two callers with different events never share a cache entry. */
export type IpcQueryKey = readonly [name: RequestName, input: unknown, refreshOn: readonly (keyof IpcEvents)[]]

/** Requests are local IPC calls: the network state and the window's focus are irrelevant, and failures are final. */
export const createQueryClient = () =>
  new QueryClient({
    defaultOptions: {
      queries: {
        retry: false,
        networkMode: 'always',
        refetchOnWindowFocus: false,
        refetchOnReconnect: false,
        // An unobserved response would be outdated when next shown, and a preview's id is released on unmount.
        gcTime: 0,
        // A response can hold tens of thousands of items, which are not worth a deep comparison.
        structuralSharing: false,
      },
    },
  })

/** Invalidates the queries that match `filters`, and refetches those that are observed. */
export async function refetchQueries(client: QueryClient, filters: QueryFilters): Promise<void> {
  // Invalidation alone reuses a first fetch that is in flight, whose response may already be outdated.
  await client.cancelQueries(filters)
  await client.invalidateQueries(filters)
}

export const invalidateQueriesForEvent = (client: QueryClient, eventName: string) =>
  refetchQueries(client, {
    predicate: ({ queryKey }) => (queryKey as IpcQueryKey)[2].some((name) => name === eventName),
  })
