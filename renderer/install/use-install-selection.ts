import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { SkillInstallView, NameConflictPolicy, SourceView } from '../../shared/ipc/install.ts'
import { subscribeToEvent } from '../ipc-client.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

/** Holds the user's selection within `source`, and the preview of installing it. */
export function useInstallSelection(source: SourceView) {
  const [agents, setAgents] = useState<readonly AgentId[]>(
    source.agents.flatMap(({ id, isSuggested }) => (isSuggested ? id : [])),
  )
  const [projectId, setProjectId] = useState<string>()
  const [selectionOverrides, setSelectionOverrides] = useState<Readonly<Record<number, boolean>>>({})
  const [conflictResolutions, setConflictResolutions] = useState<Readonly<Record<number, NameConflictPolicy>>>({})
  const isCollection = source.skills.length > 1
  const installableIndexes = source.skills.flatMap(({ problem }, index) => (problem ? [] : index))
  const createInstallRequest = (indexes: readonly number[]) => ({
    sourceId: source.id,
    agents: [...agents],
    projectId,
    picks: indexes.map((index) => ({ index, conflictPolicy: conflictResolutions[index] })),
  })

  // Previews every installable skill, selected or not, so that the list can show each one's status before it is
  // selected.
  const fullPreview = useIpcQuery('assessInstall', createInstallRequest(installableIndexes), {
    keepsPreviousData: true,
  })
  const allAdditionsByIndex = useMemo(
    () => new Map(fullPreview.data?.additions.map((addition) => [addition.index, addition])),
    [fullPreview.data],
  )
  const hasMultipleSuggestions = source.skills.filter(({ isSuggested }) => isSuggested).length > 1
  const requiresReview = (addition?: SkillInstallView) =>
    hasMultipleSuggestions && Boolean(addition?.nameConflict || addition?.dangers.length)
  const selectedIndexes = installableIndexes.filter(
    (index) =>
      selectionOverrides[index] ??
      (source.skills[index]?.isSuggested && !requiresReview(allAdditionsByIndex.get(index))),
  )
  const installRequest = createInstallRequest(selectedIndexes)
  const preview = useIpcQuery('assessInstall', installRequest, { keepsPreviousData: true })
  const overlapsQuery = useIpcQuery('getInstallOverlaps', createInstallRequest(installableIndexes), {
    refreshOn: [],
    keepsPreviousData: true,
  })
  const reloadOverlaps = useEffectEvent(() => overlapsQuery.reload())
  useEffect(() => subscribeToEvent('matcherStatusChanged', ({ kind }) => kind !== 'indexing' && reloadOverlaps()), [])

  const selectedIndexSet = new Set(selectedIndexes)
  const selectedAdditionsByIndex = new Map(preview.data?.additions.map((addition) => [addition.index, addition]))
  return {
    installRequest,
    isCollection,
    installableIndexes,
    selectedIndexes,
    preview,
    overlaps: overlapsQuery.data,
    getAddition: (index: number) =>
      (selectedIndexSet.has(index) && selectedAdditionsByIndex.get(index)) || allAdditionsByIndex.get(index),
    conflictPolicies: conflictResolutions,
    setAgents,
    setProjectId,
    setSelected: (indexes: readonly number[], isSelected: boolean) =>
      setSelectionOverrides((previous) => ({
        ...previous,
        ...Object.fromEntries(indexes.map((index) => [index, isSelected])),
      })),
    resolveNameConflict(index: number, resolution: NameConflictPolicy) {
      setConflictResolutions((previous) => ({ ...previous, [index]: resolution }))
      setSelectionOverrides((previous) => ({ ...previous, [index]: true }))
    },
  }
}

export type InstallSelection = ReturnType<typeof useInstallSelection>
