import type { SkillLabels } from '../shared/ipc/enablement.ts'
import { memoize } from '../shared/memoize.ts'
import type { SkillId } from '../shared/skill/skill.ts'
import { useIpcQuery } from './use-ipc-query.ts'

const EMPTY_LABELS: SkillLabels = { sets: [] }

export const useLabelsQuery = () => useIpcQuery('listLabels', {}, { refreshOn: ['libraryChanged', 'labelsChanged'] })
export const useLabels = (): SkillLabels => useLabelsQuery().data ?? EMPTY_LABELS

export const getSetNamesBySkill = memoize(({ sets }: SkillLabels) => {
  const namesBySkill = new Map<SkillId, string[]>()
  for (const { name, skillIds } of sets)
    for (const id of skillIds) namesBySkill.set(id, [...(namesBySkill.get(id) ?? []), name])
  return namesBySkill
})
