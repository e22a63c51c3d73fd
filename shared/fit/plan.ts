import { getAgentSettings, type AgentSettings, type AgentSetup, type SkillSwitch } from '../agents/agent.ts'
import {
  computeListing,
  isOverBudget,
  overrideAgentSettings,
  type ListedSkill,
  type Listing,
  type ListingOptions,
} from '../agents/listing.ts'
import { computeSum, findLowerBound, isBuiltIn } from '../agents/styles/style.ts'
import { findEffectiveSwitch, isSwitchedByPath } from '../agents/switches.ts'
import type { Skill, SkillId } from '../skill/skill.ts'
import { getAgentLevers, type BudgetSettings } from './levers.ts'
import { getAgentKind } from '../agent-id.ts'

/** The share of the context that a plan gives the listing before it removes any description. */
export const DEFAULT_BUDGET_PERCENT = 10
/** The share that pinned skills may require when nothing else can be removed, as with skills of plugins. */
export const MAX_BUDGET_PERCENT = 25
/** An unused budget costs nothing, and the built-in skills differ among versions and accounts. */
const HEADROOM_TOKENS = 400

export interface FitOptions extends ListingOptions {
  /** If empty, the goal is as many full descriptions as possible. */
  readonly pinnedIds: readonly SkillId[]
  /** The names of skills that lose their description only after all others. */
  readonly preferredNames?: readonly string[]
  /** The largest share of the context to which the budget may be raised. */
  readonly maxPercent?: number
  /** Allows disabling skills that are not pinned, in an agent that cannot list them by name only. */
  readonly allowsDisabling?: boolean
  /** Whether the plan may edit the settings file `file`. */
  canEditFile(file: string): boolean
}

export type FitEntry = Pick<ListedSkill, 'skillId' | 'name' | 'switchName'>

export interface FitPlan {
  readonly before: Listing
  readonly after: Listing
  readonly enablesDescriptions: boolean
  readonly budgetSettings?: BudgetSettings
  /** Pinned skills whose `name-only` override is removed. */
  readonly restoredSkills: readonly FitEntry[]
  readonly nameOnlySkills: readonly FitEntry[]
  readonly disabledSkills: readonly FitEntry[]
  /** Pinned skills that lack a full description after the plan, under at least one allocation rule. */
  readonly unmetIds: readonly SkillId[]
}

/** Returns the size that the listing needs so that the budget removes nothing. */
export const computeRequiredSize = ({ rows }: Listing) =>
  computeSum(rows.map((row) => (row.nameOnlyBySwitch ? row.cost : row.fullCost)))

/**
 * Returns the plan that loses least: it first enables descriptions, then raises the budget, and only then removes the
 * descriptions of skills that are not pinned, the unused and longest first.
 */
export function computeFitPlan(agent: AgentSetup, skills: readonly Skill[], options: FitOptions): FitPlan {
  const { project, pinnedIds, maxPercent, canEditFile } = options
  const settings = getAgentSettings(agent, project)
  const { switchFile = '' } = agent
  const levers = getAgentLevers(agent.id)
  const predictListing = (changes: Partial<AgentSettings>) =>
    computeListing(overrideAgentSettings(agent, changes, project), skills, options)
  const findUnmetIds = (changes: Partial<AgentSettings>) => {
    const listings = levers.ruleVersions.map((version) => predictListing({ ...changes, version }))
    const fullIdSets = listings.map(
      ({ entries }) => new Set(entries.filter(({ shown }) => shown === 'full').map(({ skillId }) => skillId)),
    )
    return pinnedIds.filter((skillId) => fullIdSets.some((fullIds) => !fullIds.has(skillId)))
  }
  const skillPaths = new Map(skills.map(({ id, path }) => [id, path]))
  const createSwitches = (entries: readonly FitEntry[], state: SkillSwitch['state']) =>
    entries.map(({ skillId, name, switchName = name }): SkillSwitch =>
      isSwitchedByPath(agent.id)
        ? { matchBy: 'path', value: skillPaths.get(skillId) ?? '', state, file: switchFile }
        : { matchBy: 'name', value: switchName, state, file: switchFile },
    )
  const canOverride = ({ skillId, name, switchName, root }: ListedSkill) => {
    const file =
      findEffectiveSwitch(agent.id, settings, name, skillPaths.get(skillId), switchName)?.file ?? agent.switchFile
    return file !== undefined && canEditFile(file) && !(getAgentKind(agent.id) === 'claude-code' && root.plugin)
  }

  const before = predictListing({})
  const pinnedIdSet = new Set(pinnedIds)
  const restoredSkills = before.entries.filter(
    (entry) => entry.nameOnlyBySwitch && pinnedIdSet.has(entry.skillId) && canOverride(entry),
  )
  const baseSwitches = [...settings.switches, ...createSwitches(restoredSkills, 'on')]
  const baseChanges = { showsDescriptions: true, switches: baseSwitches }
  const unlimitedListing = predictListing({
    ...baseChanges,
    budgetLimit: Number.MAX_SAFE_INTEGER,
    countLimit: Infinity,
    rootLimit: Infinity,
  })

  const { contextTokens = 0, limit: currentLimit = Infinity } = before.budget
  const unitsPerToken = levers.getUnitsPerToken(settings, contextTokens)
  const toLimit = (percent: number) => (contextTokens * unitsPerToken * percent) / 100
  const requiredLimit = computeRequiredSize(unlimitedListing) + HEADROOM_TOKENS * unitsPerToken
  function createBudgetSettings(percent: number): BudgetSettings | undefined {
    if (settings.budgetFile && !canEditFile(settings.budgetFile)) return undefined
    const limit = Math.min(requiredLimit, toLimit(percent))
    const sizeSettings =
      limit > currentLimit ? levers.createBudgetSettings?.(limit, settings, contextTokens) : undefined
    const isLarger = sizeSettings && (predictListing(sizeSettings).budget.limit ?? 0) > currentLimit
    const countSettings = levers.createCountSettings?.(unlimitedListing, settings)
    return isLarger ? { ...sizeSettings, ...countSettings } : countSettings
  }

  const removalState = levers.supportsNameOnly ? 'name-only' : options.allowsDisabling ? 'off' : undefined
  const rankedNames = new Set([...(options.preferredNames ?? []), ...(settings.mostUsedNames ?? [])])
  const ranks = new Map([...rankedNames].map((name, rank) => [name, rank]))
  const getRank = ({ name }: FitEntry) => ranks.get(name) ?? ranks.size
  const lastPinnedIndex = unlimitedListing.entries.findLastIndex(({ skillId }) => pinnedIdSet.has(skillId))
  const removalCandidates = unlimitedListing.entries
    .slice(0, levers.allocatesInOrder && lastPinnedIndex >= 0 ? lastPinnedIndex : undefined)
    .filter((entry) => removalState && !pinnedIdSet.has(entry.skillId) && !entry.nameOnlyBySwitch)
    .filter((entry) => !isBuiltIn(entry) && canOverride(entry))
    .sort((a, b) => getRank(b) - getRank(a) || b.fullCost - a.fullCost)
  const createChanges = (budgetSettings: BudgetSettings | undefined, removalCount: number) => ({
    ...baseChanges,
    ...budgetSettings,
    switches: [...baseSwitches, ...createSwitches(removalCandidates.slice(0, removalCount), removalState ?? 'on')],
  })
  const isGoalMet = (changes: Partial<AgentSettings>) =>
    pinnedIds.length > 0 ? findUnmetIds(changes).length === 0 : !isOverBudget(predictListing(changes))

  function createPlan(budgetSettings: BudgetSettings | undefined, removalCount: number): FitPlan {
    const changes = createChanges(budgetSettings, removalCount)
    const removedSkills = removalCandidates.slice(0, removalCount)
    return {
      before,
      after: predictListing(changes),
      enablesDescriptions: before.namesOnly && unlimitedListing.entries.length > 0,
      budgetSettings,
      restoredSkills,
      nameOnlySkills: removalState === 'name-only' ? removedSkills : [],
      disabledSkills: removalState === 'off' ? removedSkills : [],
      unmetIds: findUnmetIds(changes),
    }
  }

  if (!isOverBudget(predictListing(baseChanges))) return createPlan(undefined, 0)
  const preferredPercent = maxPercent ?? DEFAULT_BUDGET_PERCENT
  const isReachable = (percent: number) =>
    isGoalMet(createChanges(createBudgetSettings(percent), removalCandidates.length))
  const largestPercent = maxPercent ?? (pinnedIds.length > 0 ? MAX_BUDGET_PERCENT : preferredPercent)
  // A removal that does not reach the goal would only lose descriptions.
  const percent = [preferredPercent, largestPercent].find(isReachable)
  if (percent === undefined) return createPlan(createBudgetSettings(preferredPercent), 0)

  const budgetSettings = createBudgetSettings(findLowerBound(preferredPercent, percent, isReachable))
  if (isGoalMet(createChanges(budgetSettings, 0))) return createPlan(budgetSettings, 0)
  // A listing that fits with headroom keeps the pinned descriptions when usage reorders it. Disabling is kept minimal.
  const fitsWithHeadroom = (changes: Partial<AgentSettings>) => {
    const listing = predictListing(changes)
    const requiredSize = computeRequiredSize(listing) + HEADROOM_TOKENS * unitsPerToken
    return requiredSize <= (listing.budget.limit ?? Infinity) && isGoalMet(changes)
  }
  const canFit = levers.supportsNameOnly && fitsWithHeadroom(createChanges(budgetSettings, removalCandidates.length))
  const isSufficient = (count: number) => (canFit ? fitsWithHeadroom : isGoalMet)(createChanges(budgetSettings, count))
  return createPlan(budgetSettings, findLowerBound(1, removalCandidates.length, isSufficient))
}
