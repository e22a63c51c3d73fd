import { onlineManager, QueryObserver } from '@tanstack/react-query'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createQueryClient, invalidateQueriesForEvent } from '../../renderer/query-client.ts'

/** Observes a query that `labelsChanged` invalidates. `requests` holds one deferred response per fetch. */
function observeQuery() {
  const client = createQueryClient()
  const requests: PromiseWithResolvers<string>[] = []
  function queryFn() {
    requests.push(Promise.withResolvers())
    return requests.at(-1)!.promise
  }
  const observer = new QueryObserver(client, { queryKey: ['listLabels', {}, ['labelsChanged']], queryFn })
  const unsubscribe = observer.subscribe(() => {})
  onTestFinished(unsubscribe)
  return { client, requests, observer, unsubscribe }
}

test('an event during the first fetch discards its response and refetches', async () => {
  const { client, requests, observer } = observeQuery()
  const invalidation = invalidateQueriesForEvent(client, 'labelsChanged')
  await vi.waitFor(() => expect(requests).toHaveLength(2))
  requests[1].resolve('current')
  requests[0].resolve('outdated')
  await invalidation
  expect(observer.getCurrentResult()).toMatchObject({ data: 'current', error: null })
})

test('an event that the query does not list causes no refetch', async () => {
  const { client, requests } = observeQuery()
  await invalidateQueriesForEvent(client, 'libraryChanged')
  expect(requests).toHaveLength(1)
})

test('a query runs while offline, and a failure is not retried', async () => {
  onlineManager.setOnline(false)
  onTestFinished(() => onlineManager.setOnline(true))
  const { requests, observer } = observeQuery()
  requests[0].reject(new Error('failed'))
  await vi.waitFor(() => expect(observer.getCurrentResult().error?.message).toBe('failed'))
  expect(requests).toHaveLength(1)
})

test('a response is evicted once it has no observer', async () => {
  const { client, requests, observer, unsubscribe } = observeQuery()
  requests[0].resolve('preview')
  await vi.waitFor(() => expect(observer.getCurrentResult().data).toBe('preview'))
  unsubscribe()
  await vi.waitFor(() => expect(client.getQueryCache().getAll()).toEqual([]))
})
