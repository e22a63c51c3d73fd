import {
  SKILL_FILE_NAME,
  type SkillLocation,
  type Skill,
  type SkillFiles,
  type SkillId,
  type InvalidPluginEntry,
} from '../skill/skill.ts'
import { getAgentSettings, type AgentId, type AgentRoot, type AgentSettings, type AgentSetup } from './agent.ts'
import { readCodexFiles } from './codex-files.ts'
import { findToolDenyRule } from './deny-rules.ts'
import { findOpenClawSkillKey, findUnmetRequirement, isHiddenFromUser, type UnmetRequirement } from './eligibility.ts'
import { truncateTextLikeClaude } from './loaders/claude-code.ts'
import { findReachabilityProblem, type ReachabilityProblem } from './reachability.ts'
import { createPrecedenceComparator, getNameKey, isShadowing } from './shadowing.ts'
import { compareAlphabetically, type ListingItem } from './styles/style.ts'
import { findEffectiveSwitch } from './switches.ts'
import { getAgentTraits } from './traits.ts'
import { getLoadResult, type SuccessfulLoad, type FailedLoad } from './load-result.ts'
import { getAgentKind } from '../agent-id.ts'

export type OmissionReason =
  | { readonly reason: 'out-of-reach'; readonly problem: ReachabilityProblem }
  | { readonly reason: 'cannot-load'; readonly loadResult: FailedLoad }
  /**
   * Another skill has the same name. If `getAgentTraits(agent).duplicateNamePolicy` is `unpredictable`, either may win.
   */
  | { readonly reason: 'shadowed'; readonly by: SkillId }
  /** `by` is the path of the settings file. */
  | { readonly reason: 'switched-off'; readonly by: string }
  /** The permission rule `rule` in the settings file `by` removes the tool that loads skills. */
  | { readonly reason: 'denied'; readonly by: string; readonly rule: string }
  | { readonly reason: 'unmet-requirement'; readonly requirement: UnmetRequirement }
  | { readonly reason: 'plugin-entry'; readonly invalidEntry: InvalidPluginEntry }
  /** Hidden from both the model and the user. */
  | { readonly reason: 'no-invoker' }
  /** `no-room` means that even the name exceeded the remaining budget. */
  | { readonly reason: 'manual-only' | 'until-paths-match' | 'untrusted-project' | 'no-room' }

/** A skill in one of the agent's roots that is not sent to the model. */
export type OmittedSkill = {
  readonly skillId: SkillId
  readonly name: string
  readonly switchName?: string
} & OmissionReason

export interface SelectionOptions {
  readonly project?: string
  /** Treats each skill as a direct child of the agent's user root, regardless of its actual location. */
  readonly assumeInstalled?: boolean
  /** Codex also reads files next to SKILL.md, such as the invocation policy in `agents/openai.yaml`. */
  readonly files?: SkillFiles
}

export interface SkillItem extends ListingItem {
  readonly kind: 'skill'
  readonly skillId: SkillId
  readonly root: AgentRoot
}

interface DiscoveredSkill {
  readonly skill: Skill
  readonly location: SkillLocation
  readonly root: AgentRoot
  readonly rank: number
  readonly problem?: ReachabilityProblem
}

const isReachable = ({ problem, root }: DiscoveredSkill) => !problem && !root.invalidEntry

function findRootsWithLooseFile(skills: readonly Skill[]): string[] {
  return skills
    .filter(
      ({ isStandaloneFile, source }) =>
        isStandaloneFile && source.kind === 'file' && source.fileName === SKILL_FILE_NAME,
    )
    .flatMap(({ locations }) => locations.map(({ root }) => root.path))
}

/** Returns each skill in the agent's roots once, preferring reachable locations and then the earliest root. */
function discoverSkills(
  agent: AgentSetup,
  skills: readonly Skill[],
  { project, assumeInstalled }: SelectionOptions,
): DiscoveredSkill[] {
  const { disabledRootPaths = [], pluginDisabledBy = {} } = getAgentSettings(agent, project)
  const roots = new Map<string, { root: AgentRoot; rank: number }>()
  for (const [rank, root] of agent.roots.entries()) {
    const isApplicable =
      (root.project ?? project) === project && (root.path in pluginDisabledBy || !disabledRootPaths.includes(root.path))
    if (isApplicable && !roots.has(root.path)) roots.set(root.path, { root, rank })
  }
  const maskedRootPaths = getAgentTraits(agent.id).looseFile === 'hides-the-rest' ? findRootsWithLooseFile(skills) : []
  const discoveredSkills: DiscoveredSkill[] = []
  for (const skill of skills) {
    let best: DiscoveredSkill | undefined
    for (const location of skill.locations) {
      const rankedRoot = assumeInstalled
        ? { root: { path: location.root.path, kind: 'user' as const }, rank: 0 }
        : roots.get(location.root.path)
      if (!rankedRoot) continue
      const isMasked = !skill.isStandaloneFile && maskedRootPaths.includes(location.root.path)
      const problem = assumeInstalled
        ? undefined
        : isMasked
          ? 'inside-skill'
          : findReachabilityProblem(agent.id, location, skill)
      const candidate: DiscoveredSkill = { skill, location, problem, root: rankedRoot.root, rank: rankedRoot.rank }
      const isBetter =
        !best || (isReachable(candidate) === isReachable(best) ? candidate.rank < best.rank : isReachable(candidate))
      if (isBetter) best = candidate
    }
    if (best) discoveredSkills.push(best)
  }
  return discoveredSkills.sort(createPrecedenceComparator(agent.id))
}

/** Claude Code, Cowork, Codex and Qwen Code prefix the names of a plugin's skills with the plugin name. */
function getQualifiedName(
  agent: AgentId,
  { name, alias }: SuccessfulLoad,
  location: SkillLocation,
  plugin?: string,
): Pick<ListingItem, 'name' | 'alias'> {
  if (!plugin || !['claude-code', 'claude-desktop', 'codex', 'qwen-code'].includes(getAgentKind(agent)))
    return { name, alias }
  if (location.segments.length === 0) return { name: `${plugin}:${alias ?? name}` }
  return { name: `${plugin}:${name}`, alias: alias && `${plugin}:${alias}` }
}

function getListedDescription(loadResult: SuccessfulLoad, { descriptionCap }: AgentSettings): string {
  if (descriptionCap) return truncateTextLikeClaude(loadResult.fullDescription, descriptionCap)
  return loadResult.description + (loadResult.descriptionSuffix ?? '')
}

function formatSkillFile({ skill, location, root }: DiscoveredSkill, { homeDirectory }: AgentSettings): string {
  const base = homeDirectory && !root.linkScope ? skill.path : location.path
  const separator = base.startsWith('/') ? '/' : '\\'
  const file = skill.isStandaloneFile ? base : `${base}${separator}${SKILL_FILE_NAME}`
  return homeDirectory && file.startsWith(homeDirectory + separator)
    ? `~${file.slice(homeDirectory.length).replaceAll(separator, '/')}`
    : file
}

/** Returns the skills that are past the first `rootLimit` loadable ones of their root, in alphabetical order. */
function findSkillsPastRootLimit(agent: AgentId, skills: readonly DiscoveredSkill[], rootLimit = Infinity): Set<Skill> {
  const candidates =
    skills.length > rootLimit
      ? skills.filter((found) => isReachable(found) && getLoadResult(agent, found.skill).loads)
      : []
  candidates.sort((a, b) => compareAlphabetically(a.location.path, b.location.path))
  const groups = [...Map.groupBy(candidates, ({ rank }) => rank).values()]
  return new Set(groups.flatMap((group) => group.slice(rootLimit).map(({ skill }) => skill)))
}

/**
 * Returns the skills that an agent lists before the budget is applied, and the reason why each other skill is omitted.
 */
export function selectSkills(agent: AgentSetup, skills: readonly Skill[], options: SelectionOptions) {
  const settings = getAgentSettings(agent, options.project)
  const allowsDuplicateNames = getAgentTraits(agent.id).duplicateNamePolicy === 'all-listed'
  const toolDenyRule = findToolDenyRule(settings)
  const selected: SkillItem[] = []
  const omitted: OmittedSkill[] = []
  const skillsByName = new Map<string, DiscoveredSkill>()
  const excludedSkills = new Set<DiscoveredSkill>()
  const discoveredSkills = discoverSkills(agent, skills, options)
  const skillsPastRootLimit = findSkillsPastRootLimit(agent.id, discoveredSkills, settings.rootLimit)

  function evaluateSkill(discoveredSkill: DiscoveredSkill): SkillItem | OmittedSkill {
    const { skill, location, root, rank, problem } = discoveredSkill
    const skillId = skill.id
    // Only Codex uses the name of the target directory when it reaches a skill through a symlink.
    const linkName = skill.isStandaloneFile || getAgentKind(agent.id) === 'codex' ? undefined : location.segments.at(-1)
    const directoryName = linkName ?? skill.directoryName
    const loadResult = getLoadResult(agent.id, skill, directoryName)
    const codexFiles = getAgentKind(agent.id) === 'codex' && options.files ? readCodexFiles(skill, options.files) : {}
    const { name, alias } = loadResult.loads
      ? getQualifiedName(agent.id, loadResult, location, root.plugin ?? codexFiles.plugin)
      : { name: directoryName, alias: undefined }
    const switchName =
      getAgentKind(agent.id) === 'openclaw'
        ? findOpenClawSkillKey(skill, options.files)
        : getAgentKind(agent.id) === 'hermes-agent'
          ? directoryName
          : undefined
    const createOmittedSkill = (omissionReason: OmissionReason): OmittedSkill => ({
      skillId,
      name,
      ...(switchName && { switchName }),
      ...omissionReason,
    })
    if (problem) return createOmittedSkill({ reason: 'out-of-reach', problem })
    if (root.invalidEntry) return createOmittedSkill({ reason: 'plugin-entry', invalidEntry: root.invalidEntry })
    if (!loadResult.loads) return createOmittedSkill({ reason: 'cannot-load', loadResult })
    if (root.kind === 'project' && settings.untrusted) return createOmittedSkill({ reason: 'untrusted-project' })
    const rootDisabledBy = settings.rootKindDisabledBy?.[root.kind]
    if (rootDisabledBy) return createOmittedSkill({ reason: 'switched-off', by: rootDisabledBy })
    if (skillsPastRootLimit.has(skill)) return createOmittedSkill({ reason: 'no-room' })

    const earlierSkill = skillsByName.get(getNameKey(agent.id, name))
    if (earlierSkill && isShadowing(agent.id, earlierSkill, discoveredSkill, excludedSkills.has(earlierSkill)))
      return createOmittedSkill({ reason: 'shadowed', by: earlierSkill.skill.id })
    skillsByName.set(getNameKey(agent.id, name), discoveredSkill)

    const isClaudePlugin = getAgentKind(agent.id) === 'claude-code' && root.plugin !== undefined
    if (isClaudePlugin && loadResult.origin !== 'field') {
      return createOmittedSkill({ reason: 'cannot-load', loadResult: { loads: false, cause: 'no-description' } })
    }
    const matchingSwitch = isClaudePlugin
      ? undefined
      : findEffectiveSwitch(agent.id, settings, name, skill.path, switchName)
    const groupDisabledBy =
      settings.allDisabledBy ??
      settings.pluginDisabledBy?.[root.path] ??
      (root.kind === 'built-in' ? settings.builtInsDisabledBy : undefined)
    const disabledBy = matchingSwitch?.state === 'off' ? matchingSwitch.file : groupDisabledBy
    if (disabledBy) return createOmittedSkill({ reason: 'switched-off', by: disabledBy })
    const requirement = findUnmetRequirement(agent.id, skill, settings.capabilities, switchName ?? name)
    if (requirement) return createOmittedSkill({ reason: 'unmet-requirement', requirement })
    if (loadResult.hidden === 'manual-only' || matchingSwitch?.state === 'manual-only' || codexFiles.isManual)
      return createOmittedSkill({ reason: isHiddenFromUser(agent.id, skill) ? 'no-invoker' : 'manual-only' })
    if (toolDenyRule) return createOmittedSkill({ reason: 'denied', by: toolDenyRule.file, rule: toolDenyRule.rule })
    if (loadResult.hidden) return createOmittedSkill({ reason: loadResult.hidden })
    const file = formatSkillFile(discoveredSkill, settings)
    const suffixLength = loadResult.descriptionSuffix?.length
    const description = getListedDescription(loadResult, settings)
    const nameOnlyBySwitch = matchingSwitch?.state === 'name-only'
    return {
      kind: 'skill',
      skillId,
      name,
      alias,
      switchName,
      description,
      suffixLength,
      root,
      rank,
      file,
      nameOnlyBySwitch,
    }
  }

  for (const discoveredSkill of discoveredSkills) {
    const outcome = evaluateSkill(discoveredSkill)
    if ('reason' in outcome && ['switched-off', 'unmet-requirement'].includes(outcome.reason))
      excludedSkills.add(discoveredSkill)
    if ('reason' in outcome) omitted.push(outcome)
    else selected.push(outcome)
  }
  return { selected, omitted, usedNames: new Set(allowsDuplicateNames ? [] : skillsByName.keys()) }
}
