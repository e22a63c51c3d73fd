import type { AgentId } from '../../agents/agent.ts'
import { findReachabilityProblem, type ReachabilityProblem } from '../../agents/reachability.ts'
import { memoize } from '../../memoize.ts'
import { createMessage } from '../../messages/message.ts'
import {
  isReadOnly,
  getSkillReaders,
  type SkillLocation,
  type Root,
  type Skill,
  type SkillFiles,
} from '../../skill/skill.ts'
import type { Fix } from '../rule.ts'
import { getTargetAgents, resolveAncestorPath, TESTED_AGENT_IDS } from '../rule-context.ts'

export interface UnreachableSkill {
  readonly skill: Skill
  readonly location: SkillLocation
  /** The agents that scan the skill's root but find it at none of its locations. */
  readonly agents: readonly AgentId[]
}

const isAgentDirectory = ({ path }: Root) => /[\\/](?:\.[\w-]+|opencode)[\\/]skills$/.test(path)

export const isNestedTwice = ({ segments }: SkillLocation) =>
  segments.length === 2 && segments[0]?.toLowerCase() === segments[1]?.toLowerCase()

/** Returns the agents that scan this location's root. If no agent reads the skill, returns all tested agents. */
const getScanningAgents = (skill: Skill, { root }: SkillLocation) =>
  getSkillReaders(skill).length > 0 ? root.readers : TESTED_AGENT_IDS

const getReachabilityFailures = memoize((skill: Skill) =>
  getTargetAgents(skill).flatMap((agent) => {
    const locations = skill.locations.filter((location) => getScanningAgents(skill, location).includes(agent))
    const [location] = locations
    const reason = location && findReachabilityProblem(agent, location, skill)
    return location &&
      reason &&
      locations.every((otherLocation) => findReachabilityProblem(agent, otherLocation, skill))
      ? [{ agent, location, reason }]
      : []
  }),
)

/**
 * A repository may nest its skills freely. A root with at least half of its skills at the top level is treated as a
 * skills directory.
 */
const getFlatRoots = memoize((skills: readonly Skill[]) => {
  const locations = skills.flatMap((skill) => (skill.source.kind === 'file' ? skill.locations : []))
  const isFlat = (rootLocations: SkillLocation[]) =>
    rootLocations.filter(({ segments }) => segments.length === 1).length * 2 >= rootLocations.length
  return new Set(
    [...Map.groupBy(locations, ({ root }) => root)].flatMap(([root, rootLocations]) =>
      isFlat(rootLocations) ? [root] : [],
    ),
  )
})

/** Returns the writable skills that some agent does not find because of `reason`. */
export function findUnreachableSkills(reason: ReachabilityProblem, skills: readonly Skill[]): UnreachableSkill[] {
  const isReportable = (location: SkillLocation) =>
    location.root.readers.length > 0 ||
    location.segments.length === 1 ||
    isNestedTwice(location) ||
    isAgentDirectory(location.root) ||
    getFlatRoots(skills).has(location.root)
  return skills.flatMap((skill) => {
    const failures = getReachabilityFailures(skill).filter((failure) => failure.reason === reason)
    const location = failures[0]?.location
    if (!location || skill.source.kind !== 'file' || isReadOnly(skill) || !isReportable(location)) return []
    return [{ skill, location, agents: failures.map(({ agent }) => agent) }]
  })
}

/**
 * Returns the fix that moves a skill to the top level of its root, unless it is reached through a symlink or `name`
 * exists.
 */
export function createMoveToRootFixes({ skill, location }: UnreachableSkill, name: string, files: SkillFiles): Fix[] {
  const depth = location.segments.length
  const isDirect = skill.path.replaceAll('\\', '/').endsWith(`/${location.segments.join('/')}`) && !location.isLink
  if (!isDirect || !name || files.exists(skill, '../'.repeat(depth) + name)) return []
  const targetPath = resolveAncestorPath(skill, depth, name)
  return [
    {
      label: createMessage('check.fix.move', { path: targetPath }),
      steps: [{ kind: 'move-folder', directory: skill.path, to: targetPath }],
    },
  ]
}
