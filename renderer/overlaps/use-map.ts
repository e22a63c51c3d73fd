import { useMemo } from 'react'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { OverlapMap } from '../../shared/ipc/overlaps.ts'
import { memoize } from '../../shared/memoize.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { computeMapLayout } from '../../shared/overlaps/layout.ts'
import { computeCardGroups, isReportedAsFinding } from '../../shared/overlaps/overlap-groups.ts'
import { groupPairsBySkill, needsAttention } from '../../shared/overlaps/pair.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { measureText } from './drawing.tsx'
import { useOverlapsSubscription } from './overlaps.ts'
import { matchesSearchTerms } from './search.ts'

const EMPTY_MAP: OverlapMap = { pairs: [], accepted: [], clusters: [] }

export type MapViewModel = ReturnType<typeof useMapViewModel>

/** `search` retains entire clusters, so that a matching skill is shown with its competitors. */
function computeMapViewModel(fullMap: OverlapMap, search: string, t: Translate) {
  // Not a subscription: a changed name or description produces a new map, and other library changes need no new layout.
  const { skills } = useLibrary.getState()
  const isMatch = (id: SkillId) => matchesSearchTerms(skills.get(id), search)
  const pairsBySkillId = groupPairsBySkill(fullMap.pairs)
  const matchedSkillIds = new Set(search ? [...pairsBySkillId.keys()].filter(isMatch) : [])
  const clusters = fullMap.clusters.filter(({ skillIds }) => !search || skillIds.some((id) => matchedSkillIds.has(id)))
  const intraClusterPairs = groupPairsBySkill(clusters.flatMap(({ pairs }) => pairs))
  const getLabel = (id: SkillId) => {
    const crossClusterCount = (pairsBySkillId.get(id)?.length ?? 0) - (intraClusterPairs.get(id)?.length ?? 0)
    return `${formatSkillLabel(skills.get(id) ?? { name: '' })}${crossClusterCount > 0 ? ` +${crossClusterCount}` : ''}`
  }
  const layout = computeMapLayout(
    clusters.map((cluster) => ({ ...cluster, topic: t(cluster.topic) })),
    getLabel,
    measureText,
  )
  const pairs = search ? fullMap.pairs.filter(({ a, b }) => layout.nodes.has(a) || layout.nodes.has(b)) : fullMap.pairs
  return {
    layout,
    pairs,
    counts: {
      cards: computeCardGroups(pairs).length,
      findings: pairs.filter(isReportedAsFinding).length,
      related: pairs.filter((pair) => !needsAttention(pair)).length,
    },
    pairsBySkillId,
    matchedSkillIds,
    acceptedPairs: fullMap.accepted.filter(({ a, b }) => isMatch(a) || isMatch(b)),
    hasCrossClusterPairs: pairs.length > clusters.reduce((count, cluster) => count + cluster.pairs.length, 0),
  }
}

const getUnfilteredViewModel = memoize((fullMap: OverlapMap) =>
  memoize((t: Translate) => computeMapViewModel(fullMap, '', t)),
)

/** The map for all agents is retained after unmount, so the map screen reopens immediately. */
function useFullMap(agent: AgentId | undefined) {
  useOverlapsSubscription()
  return useIpcQuery(
    'getOverlapMap',
    { agent },
    { refreshOn: ['overlapsChanged'], keepsPreviousData: true, isRetained: !agent, throwsOnError: true },
  ).data
}

/** Returns the data for the map and list views, for `agent`, or for all agents if it is undefined. */
export function useMapViewModel(agent: AgentId | undefined, search: string) {
  const skills = useLibrary((view) => view.skills)
  const t = useT()
  const map = useFullMap(agent)
  const fullMap = map ?? EMPTY_MAP
  const viewModel = useMemo(
    () => (search ? computeMapViewModel(fullMap, search, t) : getUnfilteredViewModel(fullMap)(t)),
    [fullMap, search, t],
  )
  const isolatedSkills = useMemo(() => {
    const acceptedPairsBySkillId = groupPairsBySkill(fullMap.accepted)
    const isIsolated = ({ id, hasFile, agents }: SkillSummary) =>
      hasFile &&
      !viewModel.pairsBySkillId.has(id) &&
      !acceptedPairsBySkillId.has(id) &&
      (!agent || agents.includes(agent))
    return [...skills.values()].filter((skill) => isIsolated(skill) && matchesSearchTerms(skill, search))
  }, [fullMap, viewModel, skills, agent, search])
  return { ...viewModel, isolatedSkills, isLoaded: Boolean(map) }
}
