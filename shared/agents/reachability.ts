import type { Root, Skill, SkillLocation } from '../skill/skill.ts'
import type { AgentId } from './agent.ts'
import { getAgentTraits } from './traits.ts'
import { getAgentKind } from '../agent-id.ts'

export type ReachabilityProblem = 'too-deep' | 'dot-folder' | 'inside-skill' | 'reserved-name' | 'link-refused'

const SHARED_ROOT_PATTERN = /[\\/]\.(claude|agents)[\\/]skills$/
const RESERVED_BY_CLAUDE = /^(synced|anthropic-skills(:.*)?)$/i

const SKIPPED_BY_HERMES = /^(\.(github|hub|archive|tox|nox|(pytest|mypy|ruff)_cache)|site-packages)$/
const HERMES_SUPPORT_DIRECTORIES = ['references', 'templates', 'assets', 'scripts']
const QWEN_INSTALL_ARTIFACT = /\.(backup|installing)-\d+-\d+$/

/** Whether `agent` refuses a link from `root` to the real directory `skillPath`. */
export function isLinkRefused(agent: AgentId, { linkScope }: Root, skillPath: string): boolean {
  const containsSkill = (directory: string) =>
    skillPath.startsWith(directory) && /^[\\/]?$/.test(skillPath.charAt(directory.length))
  return linkScope?.agent === agent && !linkScope.realPaths.some(containsSkill)
}

function findHermesProblem({ segments, insideSkill }: SkillLocation): ReachabilityProblem | undefined {
  const skippedSegment = segments.find((segment) => SKIPPED_BY_HERMES.test(segment))
  if (skippedSegment) return skippedSegment.startsWith('.') ? 'dot-folder' : 'reserved-name'
  const isInSupportDirectory = segments.slice(1).some((segment) => HERMES_SUPPORT_DIRECTORIES.includes(segment))
  return insideSkill && isInSupportDirectory ? 'inside-skill' : undefined
}

/** Returns why an agent that scans the root of `location` would not find `skill` there, or undefined if it would. */
export function findReachabilityProblem(
  agent: AgentId,
  location: SkillLocation,
  skill: Pick<Skill, 'path'>,
): ReachabilityProblem | undefined {
  const { root, segments, insideSkill } = location
  const { maxDepth, dotDirectories, loadsInsideSkills } = getAgentTraits(agent)
  if (insideSkill && !loadsInsideSkills) return 'inside-skill'
  const entersDotDirectories = dotDirectories === 'borrowed' ? SHARED_ROOT_PATTERN.test(root.path) : dotDirectories
  const restrictedSegments =
    entersDotDirectories === 'last' ? segments.slice(0, -1) : entersDotDirectories ? [] : segments
  if (restrictedSegments.some((segment) => segment.startsWith('.'))) return 'dot-folder'
  if (segments.length > maxDepth) return 'too-deep'
  if (getAgentKind(agent) === 'claude-code' && !root.plugin && RESERVED_BY_CLAUDE.test(segments[0] ?? ''))
    return 'reserved-name'
  if (getAgentKind(agent) === 'qwen-code' && QWEN_INSTALL_ARTIFACT.test(segments[0] ?? '')) return 'reserved-name'
  if (isLinkRefused(agent, root, skill.path)) return 'link-refused'
  return getAgentKind(agent) === 'hermes-agent' ? findHermesProblem(location) : undefined
}
