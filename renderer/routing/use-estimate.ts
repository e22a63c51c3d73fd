import { useEffect, useRef, useState } from 'react'
import type { RequestEstimate } from '../../shared/ipc/routing.ts'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useOverlaps } from '../overlaps/overlaps.ts'
import { translateMessage } from '../translate.ts'

/**
 * At most one request is in flight, and only the latest `request` is pending, so fast typing never builds a backlog.
 */
export function useRequestEstimate(request: string): RequestEstimate | undefined {
  const [estimate, setEstimate] = useState<RequestEstimate>()
  const queueRef = useRef<{ pendingRequest?: string; isInFlight: boolean }>({ isInFlight: false })
  const library = useLibrary()
  const matcherState = useOverlaps(({ status }) => status.kind)
  // A warm-up request in the user's language triggers the loading and indexing that would otherwise delay the first
  // keystroke.
  useEffect(() => void invokeRequest('estimateRequest', { request: translateMessage('try.placeholder') }), [])

  useEffect(() => {
    const { current } = queueRef
    async function drainQueue() {
      current.isInFlight = true
      try {
        for (let nextRequest; (nextRequest = current.pendingRequest);) {
          current.pendingRequest = undefined
          setEstimate(await invokeRequest('estimateRequest', { request: nextRequest }))
        }
      } finally {
        current.isInFlight = false
      }
    }
    current.pendingRequest = request
    if (!current.isInFlight) void drainQueue()
  }, [request, library, matcherState])

  return request ? estimate : undefined
}
