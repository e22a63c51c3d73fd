import type { AgentId } from '../agents/agent.ts'
import { getAgentName } from '../agents/catalog.ts'
import type { ListedSkill, OmittedSkill } from '../agents/listing.ts'
import { createMessage } from '../messages/message.ts'
import type { Cause, CauseFinding, Cure } from './diagnosis.ts'
import { getAgentKind } from '../agent-id.ts'

type Classification = { readonly cause: Cause; readonly cure: Cure }

const CLASSIFICATIONS: Partial<Record<OmittedSkill['reason'], Classification>> = {
  'out-of-reach': { cause: 'not-loadable', cure: 'fix' },
  'cannot-load': { cause: 'not-loadable', cure: 'fix' },
  shadowed: { cause: 'not-loadable', cure: 'rename' },
  'unmet-requirement': { cause: 'not-loadable', cure: 'open-skill' },
  'plugin-entry': { cause: 'not-loadable', cure: 'fix' },
  'no-invoker': { cause: 'disabled', cure: 'allow-automatic-use' },
  'manual-only': { cause: 'disabled', cure: 'allow-automatic-use' },
  'until-paths-match': { cause: 'disabled', cure: 'edit-skill' },
  'untrusted-project': { cause: 'disabled', cure: 'move' },
  'no-room': { cause: 'description-hidden', cure: 'fit' },
}

/** A skill that loads and is omitted for any other reason is blocked by a setting. */
export const classifyOmission = ({ reason }: OmittedSkill): Classification =>
  CLASSIFICATIONS[reason] ?? { cause: 'disabled', cure: 'enable' }

const normalizeDescription = (text: string) =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replace(/\s+/g, ' ').trim()

/** How a recorded listing showed a skill, compared with its current description. */
export type RecordedState = 'absent' | 'name-only' | 'shortened' | 'full' | 'different'

export function compareRecordedDescription(recordedText: string | undefined, description: string): RecordedState {
  if (!recordedText) return recordedText === undefined ? 'absent' : description ? 'name-only' : 'full'
  const [recorded, current] = [normalizeDescription(recordedText), normalizeDescription(description)]
  if (recorded === current) return 'full'
  // An edit can extend a description too, so a prefix that ends a sentence is not taken for a truncation.
  const isTruncated = !/[^.][.!?。！？]$/.test(recorded) && current.startsWith(recorded.replace(/(?:…|\.{3})$/, ''))
  return isTruncated ? 'shortened' : 'different'
}

/** A shortened description is harmless if most of it remains and the matcher still selects the skill by it. */
export const isTruncationHarmless = (shownText: string, { description }: ListedSkill, isPicked: boolean) =>
  isPicked && shownText.length * 2 >= description.length

const MIN_DECISIVE_SCORE = 0.5
const MIN_DECISIVE_MARGIN = 0.1

/**
 * Whether the best of `scores`, in descending order, is evidence for a cause. In a small library the matcher also picks
 * an unrelated skill that barely leads the others.
 */
export const isDecisiveRanking = ([bestScore = 0, secondScore = 0]: readonly number[]) =>
  bestScore >= MIN_DECISIVE_SCORE || bestScore - secondScore >= MIN_DECISIVE_MARGIN

const MAX_QUOTED_CHARACTERS = 60

/** Returns the finding for a listed skill whose description the model does not receive in full. */
export function createHiddenFinding(agentId: AgentId, entry: ListedSkill, namesOnly: boolean): CauseFinding {
  const reason = namesOnly
    ? 'namesOnly'
    : entry.nameOnlyBySwitch
      ? 'bySetting'
      : entry.shownDescription
        ? 'shortened'
        : 'noRoom'
  const message = createMessage(`diagnosis.hidden.${reason}`, {
    agent: getAgentName(agentId),
    name: entry.name,
    text: entry.shownDescription.slice(-MAX_QUOTED_CHARACTERS),
  })
  const cure =
    namesOnly && getAgentKind(agentId) === 'codex' ? 'show-descriptions' : entry.nameOnlyBySwitch ? 'enable' : 'fit'
  return { cause: 'description-hidden', evidence: 'files', message, cure }
}
