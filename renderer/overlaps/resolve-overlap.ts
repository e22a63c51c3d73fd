import type { RoutingDecision } from '../../shared/ipc/overlaps.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { useNavigation } from '../navigation.ts'
import { getOverlapCards } from './overlaps.ts'

/**
 * Opens the resolution dialog for `skillIds`. Pass `decision` when the user has already chosen which skill should
 * handle the request. In the inbox, an answer opens the next card.
 */
export async function resolveOverlap(skillIds: readonly SkillId[], decision?: RoutingDecision): Promise<void> {
  const { showResolutionDialog } = await import('./resolution/resolution-dialog.tsx')
  // The cards are recomputed asynchronously, so one that involves an answered skill may be outdated.
  const answeredIds = new Set<SkillId>()
  let currentIds: readonly SkillId[] | undefined = skillIds
  while (currentIds && (await showResolutionDialog(currentIds, decision))) {
    if (decision || useNavigation.getState().screen !== 'inbox') return
    for (const id of currentIds) answeredIds.add(id)
    currentIds = getOverlapCards().find((card) => !card.skillIds.some((id) => answeredIds.has(id)))?.skillIds
  }
}
