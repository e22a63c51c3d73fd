import { useEffect } from 'react'
import { create } from 'zustand'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { OverlapsSummary } from '../../shared/ipc/overlaps.ts'
import type { MatcherStatus } from '../../shared/matching/matching.ts'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'

const MAX_AGENT_NAMES = 5

/** Only a summary. The pairs stay on the background thread, because there can be tens of thousands. */
interface OverlapsState extends OverlapsSummary {
  readonly status: MatcherStatus
}

const useOverlapsStore = create<OverlapsState>(() => ({ count: 0, topGroups: [], status: { kind: 'ready' } }))
let isSubscribed = false

export const setOverlapsSummary = (summary: OverlapsSummary) => useOverlapsStore.setState(summary)

function subscribeToOverlaps(): void {
  if (isSubscribed) return
  isSubscribed = true
  subscribeToEvent('overlapsChanged', setOverlapsSummary)
  subscribeToEvent('matcherStatusChanged', (status) => useOverlapsStore.setState({ status }))
  subscribeToEvent('workerRestarted', () => void invokeRequest('subscribeToOverlaps', {}))
  void invokeRequest('subscribeToOverlaps', {})
}

/** Matching starts when the first component that uses this hook mounts, so it never delays the first paint. */
export const useOverlapsSubscription = () => useEffect(subscribeToOverlaps, [])

export function useOverlaps<Slice>(selector: (overlaps: OverlapsState) => Slice): Slice {
  useOverlapsSubscription()
  return useOverlapsStore(selector)
}

export const getOverlapCards = () => useOverlapsStore.getState().topGroups

export function useAgentNameLookup(): (ids: readonly AgentId[]) => string[] {
  const t = useT()
  const agents = useLibrary((view) => view.agents)
  return (ids) => {
    const names = agents.filter(({ id }) => ids.includes(id)).map(({ name }) => name)
    if (names.length <= MAX_AGENT_NAMES) return names
    return [...names.slice(0, MAX_AGENT_NAMES - 1), t('overlaps.others', { count: names.length - MAX_AGENT_NAMES + 1 })]
  }
}
