import { getPairRequest, needsAttention } from '../../../shared/overlaps/pair.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { MergedPair } from '../../features/overlaps/evidence.ts'
import type { Library } from '../../library/library.ts'

/** Orders the two skills by name. An accepted pair is never flagged. */
export function serializeOverlap(library: Library, overlap: MergedPair, isAccepted: boolean) {
  const getSkillName = (id: SkillId) => getSkillDocument(library.getSkill(id)).name
  const { a, b } = overlap
  const [firstId, secondId] = getSkillName(b) < getSkillName(a) ? [b, a] : [a, b]
  return {
    a: getSkillName(firstId),
    b: getSkillName(secondId),
    score: overlap.score,
    flagged: overlap.flagged && !isAccepted,
    accepted: isAccepted,
    evidence: overlap.evidence,
    needsAttention: needsAttention(overlap) && !isAccepted,
    request: getPairRequest(overlap),
    reason: overlap.review?.reason,
    kind: overlap.kind,
    agents: overlap.agents,
    broad: overlap.broad && getSkillName(overlap.broad),
    paths: [library.getSkill(firstId).path, library.getSkill(secondId).path],
  }
}
