import fs from 'node:fs'
import path from 'node:path'
import { getAgentSettings, type AgentId, type AgentSetup } from '../../../shared/agents/agent.ts'
import { isOverBudget, type Listing } from '../../../shared/agents/listing.ts'
import type { AgentUsage, UnusedSkills } from '../../../shared/ipc/usage.ts'
import { memoize } from '../../../shared/memoize.ts'
import { isDisabledByMove, SKILL_FILE_NAME, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import { findSkillCalls } from '../../../shared/usage/calls.ts'
import { TRANSCRIPT_FORMATS } from '../../../shared/usage/formats.ts'
import { DAY_MS } from '../../../shared/usage/usage-counts.ts'
import type { LibraryState } from '../../library/state.ts'
import type { UsageIndex } from './usage-index.ts'

/**
 * A skill counts as unused only if, since its last modification, the agent was active on at least `activeDays` days
 * spanning at least `spanDays`.
 */
const UNUSED_THRESHOLDS = { activeDays: 5, spanDays: 14 }

const getDirectoryNames = ({ directoryName, locations }: Skill) => [
  ...new Set([directoryName, ...locations.flatMap(({ segments }) => segments.slice(-1))]),
]

/**
 * Returns the names by which the transcripts of `agent` refer to each current or former skill, and the occurrences of
 * each name.
 */
function buildNameIndex({ listings, skills }: LibraryState, agent: AgentId) {
  const listedEntries = listings
    .filter((listing) => listing.agent === agent)
    .flatMap(({ entries, omitted }) => [
      ...entries,
      ...omitted.filter(({ reason }) => reason !== 'shadowed' && reason !== 'out-of-reach'),
    ])
  const nameById = new Map(listedEntries.map(({ skillId, name }) => [skillId, name]))
  const isNamedByDirectory = TRANSCRIPT_FORMATS.get(agent)?.nameSource === 'folder'
  const bySkill = new Map<SkillId, string[]>()
  for (const skill of skills) {
    const name = nameById.get(skill.id)
    if (name !== undefined && !isNamedByDirectory) bySkill.set(skill.id, [name])
    else if (name !== undefined || isDisabledByMove(skill)) bySkill.set(skill.id, getDirectoryNames(skill))
  }
  return { bySkill, occurrencesByName: Map.groupBy([...bySkill.values()].flat(), (name) => name) }
}

const getNameIndexByAgent = memoize(
  (state: LibraryState) =>
    new Map([...TRANSCRIPT_FORMATS.keys()].map((agent) => [agent, buildNameIndex(state, agent)])),
)

/** Returns one entry for each agent that has `skill` and whose transcripts can be read. */
export function getSkillUsage(state: LibraryState, usageIndex: UsageIndex, skill: Skill): AgentUsage[] {
  return state.agents.flatMap(({ id: agent, name: agentName }) => {
    const [usageState, nameIndex] = [usageIndex.agentStates.get(agent), getNameIndexByAgent(state).get(agent)]
    const names = nameIndex?.bySkill.get(skill.id)
    if (!usageState || !names) return []
    const timestamps = usageState.counts.getUseTimes(names)
    if (timestamps.length === 0 && isDisabledByMove(skill)) return []
    const hasNameConflict = names.some((name) => (nameIndex?.occurrencesByName.get(name)?.length ?? 0) > 1)
    const estimateReason = usageState.format.isEstimate ? 'inferred' : hasNameConflict ? 'namesake' : null
    return {
      agent,
      agentName,
      uses: timestamps.length,
      lastUsed: toIsoTimestamp(timestamps.at(-1)),
      since: toIsoTimestamp(usageState.counts.activeDays[0]),
      estimate: usageState.failureCount > 0 ? 'unreadable' : estimateReason,
    }
  })
}

const toIsoTimestamp = (ms?: number) => (ms === undefined ? null : new Date(ms).toISOString())

function getLastModifiedMs(skill: Skill): number {
  const locations = [path.join(skill.path, SKILL_FILE_NAME), ...skill.locations.map((location) => location.path)]
  try {
    return Math.max(...locations.map((location) => fs.lstatSync(location).mtimeMs))
  } catch {
    return Infinity
  }
}

/** Returns `callers` and all their transitive required dependencies. */
function computeDependencyClosure({ skills }: LibraryState, callers: readonly Skill[]): Set<Skill> {
  const calls = Map.groupBy(findSkillCalls(skills, skills), ({ caller }) => caller)
  const reachableSkills = new Set(callers)
  for (const skill of reachableSkills)
    for (const { callee, isRequired } of calls.get(skill) ?? []) if (isRequired) reachableSkills.add(callee)
  return reachableSkills
}

/**
 * Returns the skills that could be disabled to free listing budget. Null if the listing fits its budget or usage data
 * is insufficient.
 */
export function findUnusedSkills(
  state: LibraryState,
  usageIndex: UsageIndex,
  agent: AgentSetup,
  listing: Listing,
): UnusedSkills | null {
  const usageState = usageIndex.agentStates.get(agent.id)
  if (!usageState || usageState.failureCount > 0 || !isOverBudget(listing)) return null
  const { activeDays } = usageState.counts
  const names = getNameIndexByAgent(state).get(agent.id)?.bySkill
  // Claude Code's own usage counter includes uses that predate the oldest transcript.
  const countedNames = new Set(getAgentSettings(agent, listing.project).mostUsedNames)
  const isUsed = (skillNames: readonly string[] = []) =>
    usageState.counts.getUseTimes(skillNames).length > 0 || skillNames.some((name) => countedNames.has(name))
  const requiredSkills = computeDependencyClosure(
    state,
    state.skills.filter(({ id }) => isUsed(names?.get(id))),
  )
  function hasEnoughEvidence(skill: Skill): boolean {
    const modifiedMs = getLastModifiedMs(skill)
    const days = activeDays.filter((day) => day > modifiedMs)
    return (
      days.length >= UNUSED_THRESHOLDS.activeDays &&
      (days.at(-1) ?? 0) - (days[0] ?? 0) >= UNUSED_THRESHOLDS.spanDays * DAY_MS
    )
  }
  // Transcripts do not record in which project a skill was available, and a plugin's skills are enabled and disabled
  // together.
  const isUserSkill = ({ locations }: Skill) =>
    locations.some(({ root }) => root.kind === 'user' && root.readers.includes(agent.id))
  const skills = [...listing.entries, ...listing.omitted.filter(({ reason }) => reason === 'no-room')]
    .filter(({ skillId, name }) => {
      const skill = state.byId.get(skillId)
      return (
        skill && !name.includes(':') && isUserSkill(skill) && !requiredSkills.has(skill) && hasEnoughEvidence(skill)
      )
    })
    .map((entry) => ({
      skillId: entry.skillId,
      name: entry.name,
      isTruncated: !('shown' in entry) || entry.shown !== 'full',
    }))
  const since = toIsoTimestamp(activeDays[0])
  return skills.length > 0 && since ? { since, activeDays: activeDays.length, skills } : null
}
