import { useEffect, useEffectEvent, useMemo } from 'react'
import { create } from 'zustand'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import type { ListHeader } from '../components/virtual-list.tsx'
import { groupSkillsBySource } from './source-groups.ts'
import { SourceHeader } from './source-header.tsx'

/** A module-level store, so groups stay collapsed when the user navigates to another screen. */
const useCollapsedGroups = create<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }))

const toggleGroup = (id: string) =>
  useCollapsedGroups.setState(({ ids }) => ({ ids: ids.symmetricDifference(new Set([id])) }))

/** Returns the list's rows. Search results are ranked, so they pass `isGrouped` as false. */
export function useSourceSections(skills: readonly SkillSummary[], isGrouped: boolean, selectedId?: SkillId) {
  const collapsedIds = useCollapsedGroups(({ ids }) => ids)
  const groups = useMemo(() => (isGrouped ? groupSkillsBySource(skills) : undefined), [skills, isGrouped])

  const expandSelectedGroup = useEffectEvent(() => {
    const group = groups?.find(
      ({ id, skills: members }) => collapsedIds.has(id) && members.some((skill) => skill.id === selectedId),
    )
    if (group) toggleGroup(group.id)
  })
  useEffect(() => expandSelectedGroup(), [selectedId])

  return useMemo(() => {
    if (!groups) return { items: skills, headers: undefined }
    const items: SkillSummary[] = []
    const headers = groups.map((group): ListHeader => {
      const [itemIndex, isCollapsed] = [items.length, collapsedIds.has(group.id)]
      if (!isCollapsed) for (const skill of group.skills) items.push(skill)
      return {
        id: group.id,
        itemIndex,
        render: () => <SourceHeader group={group} isCollapsed={isCollapsed} onToggle={() => toggleGroup(group.id)} />,
      }
    })
    return { items, headers }
  }, [skills, groups, collapsedIds])
}
