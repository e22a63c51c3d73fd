import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import { findUnaffectedAgents, getDecisionSkills, type RewordingService } from './reword.ts'
import { listTemplateSentences } from './sentence-provenance.ts'

/**
 * Plans each of `decisions` on the result of the earlier ones. Throws `UserFacingError` if one cannot be expressed, or
 * would remove the sentence of an earlier one.
 */
export function planBatchRewordings(
  library: Library,
  rewordingService: RewordingService,
  decisions: readonly RoutingDecision[],
) {
  const pendingDescriptions = new Map<SkillId, string>()
  const addedSentences: { skillId: SkillId; text: string; names: string[] }[] = []
  const warnings: Message[] = []
  for (const decision of decisions) {
    const names = getDecisionSkills(library, decision).allSkills.map((skill) => getSkillDocument(skill).name)
    const plan = rewordingService.planRewordings(decision, { pendingDescriptions })
    if (!plan.isExpressed) throw new UserFacingError('batch.notExpressed', { names })
    warnings.push(
      ...plan.opposingSentences.map((values) => createMessage('resolve.opposingSentence', values)),
      ...plan.warnings.map((warning) => createMessage('batch.warning', { names, warning })),
    )
    for (const { skillId, before, after } of plan.rewordings) {
      const [sentencesBefore, sentencesAfter] = [listTemplateSentences(before), listTemplateSentences(after)]
      const removed = addedSentences.find((added) => added.skillId === skillId && !sentencesAfter.includes(added.text))
      if (removed) throw new UserFacingError('batch.contradiction', { names, otherNames: removed.names })
      for (const text of sentencesAfter)
        if (!sentencesBefore.includes(text)) addedSentences.push({ skillId, text, names })
      pendingDescriptions.set(skillId, after)
    }
  }
  const rewordings = [...pendingDescriptions].map(([skillId, after]): Rewording => ({
    skillId,
    before: getSkillDocument(library.getSkill(skillId)).description,
    after,
  }))
  const { sourceWarnings, untrackedNames } = rewordingService.describeSources(rewordings)
  for (const rewording of rewordings) {
    const agents = findUnaffectedAgents(library, rewording).map(getAgentName)
    const names = [getSkillDocument(library.getSkill(rewording.skillId)).name]
    if (agents.length > 0)
      warnings.push(createMessage('batch.warning', { names, warning: createMessage('settle.unseen', { agents }) }))
  }
  warnings.push(...sourceWarnings)
  if (untrackedNames.length > 0) warnings.push(createMessage('resolve.unknownSource', { names: untrackedNames }))
  return { rewordings, warnings }
}
