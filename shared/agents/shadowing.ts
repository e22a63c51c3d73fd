import { compareByCodeUnit } from '../name-order.ts'
import type { SkillLocation } from '../skill/skill.ts'
import type { AgentId } from './agent.ts'
import { getHermesCategory } from './styles/hermes.ts'
import { compareAlphabetically } from './styles/style.ts'
import { getAgentTraits } from './traits.ts'
import { getAgentKind } from '../agent-id.ts'

/** Where an agent found a skill. `rank` is the index of the root. */
interface RankedLocation {
  readonly location: SkillLocation
  readonly rank: number
}

type LocationComparator = (a: SkillLocation, b: SkillLocation) => number

const compareByPath: LocationComparator = (a, b) => compareByCodeUnit(a.path, b.path)

/** Orders the skills of one root so that, of two with the same name, the winner is first. */
const PRECEDENCE_IN_ROOT: Readonly<Record<AgentId, LocationComparator>> = {
  'hermes-agent': (a, b) => compareByCodeUnit(`${a.path}/`, `${b.path}/`),
  'kimi-code-cli': (a, b) => Number(a.segments.length > 1) - Number(b.segments.length > 1) || compareByPath(a, b),
  openclaw: (a, b) => compareAlphabetically(b.path, a.path),
  'qwen-code': compareByPath,
}

export const createPrecedenceComparator = (agent: AgentId) => (a: RankedLocation, b: RankedLocation) =>
  a.rank - b.rank || (PRECEDENCE_IN_ROOT[getAgentKind(agent)]?.(a.location, b.location) ?? 0)

/** Returns the key under which `agent` compares skill names. */
export const getNameKey = (agent: AgentId, name: string) =>
  getAgentKind(agent) === 'kimi-code-cli' ? name.toLowerCase() : name

/** Whether `earlier` hides `later`, which has the same name. `isExcluded` means that `earlier` is disabled or ineligible. */
export function isShadowing(
  agent: AgentId,
  earlier: RankedLocation,
  later: RankedLocation,
  isExcluded: boolean,
): boolean {
  // Kimi Code keeps one skill of a name for the user and one for the project, and applies switches after that.
  if (getAgentKind(agent) === 'kimi-code-cli' && isExcluded)
    return earlier.location.root.kind === later.location.root.kind
  if (getAgentKind(agent) !== 'hermes-agent') return getAgentTraits(agent).duplicateNamePolicy !== 'all-listed'
  if (isExcluded) return false
  // Hermes lists a name once for each category of its own directory, which is the first root.
  return later.rank > 0 || getHermesCategory(earlier.location.segments) === getHermesCategory(later.location.segments)
}
