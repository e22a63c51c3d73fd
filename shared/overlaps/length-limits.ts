import type { AgentId } from '../agents/agent.ts'
import type { Listing, ListingRow } from '../agents/listing.ts'
import { getAgentTraits } from '../agents/traits.ts'
import { getSkillDocument } from '../skill/document.ts'
import { MAX_DESCRIPTION_CHARACTERS } from '../skill/limits.ts'
import { getSkillReaders, type Skill } from '../skill/skill.ts'
import type { LengthLimits } from './sentence-templates.ts'

/** Below this many characters, a first sentence and an exclusion do not both fit, in either order. */
const MIN_USABLE_LENGTH = 200

/** Whether the model receives enough of the description for a rewording to reach it. */
export const isRewordingVisible = ({ shown, shownDescription }: ListingRow) =>
  shown === 'full' || shownDescription.length >= MIN_USABLE_LENGTH

/**
 * Returns how many characters of the skill's description each agent sends to its model, after truncation and budgeting.
 */
export function computeVisibleLengths(skill: Skill, listings: readonly Listing[]): Map<AgentId, number> {
  const lengths = new Map<AgentId, number>()
  for (const { agent, entries } of listings) {
    const entry = entries.find(({ skillId }) => skillId === skill.id)
    if (!entry) continue
    const length =
      entry.shown === 'full' ? (getAgentTraits(agent).descriptionCap ?? Infinity) : entry.shownDescription.length
    lengths.set(agent, Math.min(length, lengths.get(agent) ?? Infinity))
  }
  return lengths
}

/** Ignores limits that the description already exceeds, because a separate finding reports those. */
export function computeLengthLimits(skill: Skill, listings: readonly Listing[]): LengthLimits {
  const { length } = getSkillDocument(skill).description
  const limits = [
    MAX_DESCRIPTION_CHARACTERS,
    ...getSkillReaders(skill).flatMap((agent) => getAgentTraits(agent).descriptionLimit ?? []),
  ]
  const usableLengths = [...computeVisibleLengths(skill, listings).values()].filter(
    (visibleLength) => visibleLength >= MIN_USABLE_LENGTH,
  )
  return { limit: Math.min(...limits.filter((limit) => limit >= length)), visibleLength: Math.min(...usableLengths) }
}

/** Returns the agents for which `before` and `after` are identical after truncation to `lengths`. */
export function findAgentsUnaffectedByEdit(
  before: string,
  after: string,
  lengths: ReadonlyMap<AgentId, number>,
): AgentId[] {
  if (before === after) return []
  return [...lengths].filter(([, length]) => before.slice(0, length) === after.slice(0, length)).map(([agent]) => agent)
}
