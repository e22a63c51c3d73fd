import { computeListing, type Listing } from '../../../shared/agents/listing.ts'
import { createAmountMessage, createBudgetMessage, createOmissionMessage } from '../../../shared/agents/messages.ts'
import type { CheckContext } from '../../../shared/checks/finding.ts'
import type { BudgetCost } from '../../../shared/ipc/install.ts'
import { memoize } from '../../../shared/memoize.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { LibraryState } from '../../library/state.ts'
import {
  checkInMemorySkill,
  findDangersInLinkedFiles,
  createInMemoryOverlay,
  type SkillCheckResult,
} from '../../library/in-memory-skill.ts'
import type { SkillPackage } from './skill-package.ts'
import { listLinkedFiles } from './inner-links.ts'
import type { Addition, AddPlan } from './plan-add.ts'

const MAX_OVERLAPS_PER_SKILL = 3

const getCheckCache = memoize((_skillPackage: SkillPackage) => new Map<string, SkillCheckResult>())

/** Cached per install location, because the renderer repeats the request whenever a checkbox is toggled. */
export function checkAddition(
  { skillPackage, skill, sharedFilePlan }: Addition,
  context: CheckContext,
): SkillCheckResult {
  const cacheKey = JSON.stringify([
    getSkillDocument(skill).name,
    skill.locations.map(({ path, root }) => [path, root.readers]),
    sharedFilePlan.installed,
  ])
  const cachedResult = getCheckCache(skillPackage).get(cacheKey)
  if (cachedResult) return cachedResult
  const { dangers, findings } = checkInMemorySkill(skill, context)
  const sharedFiles = [...skillPackage.sharedFiles].filter(([file]) => sharedFilePlan.installed.includes(file))
  const linkedFiles = new Map([...listLinkedFiles(skillPackage), ...sharedFiles])
  const result = { dangers: [...dangers, ...findDangersInLinkedFiles(skill, linkedFiles, context)], findings }
  getCheckCache(skillPackage).set(cacheKey, result)
  return result
}

export interface ListingProjection {
  readonly plan: AddPlan
  readonly skillsById: ReadonlyMap<string, Skill>
  /** One entry per agent that would discover the new skills. */
  readonly listings: readonly { before: Listing; after: Listing }[]
}

/**
 * Computes the agents' listings after `plan` is applied. A skill with an unresolved name conflict counts as a
 * replacement.
 */
export function computeListingProjection(state: LibraryState, plan: AddPlan, project?: string): ListingProjection {
  const replacedSkills = new Set(
    plan.additions.flatMap((addition) =>
      addition.hasUnresolvedConflict ? addition.conflictingSkills : addition.replacedSkills,
    ),
  )
  const addedSkills = plan.additions.map(({ skill }) => skill)
  const skills = [...state.skills.filter((skill) => !replacedSkills.has(skill)), ...addedSkills]
  const readers = new Set(plan.placement.targets.flatMap((target) => target.readers))
  const options = { project, files: createInMemoryOverlay(state.checkContext.files) }
  const listings = state.agents
    .filter(({ id }) => readers.has(id))
    .map((agent) => ({
      before: computeListing(agent, state.skills, options),
      after: computeListing(agent, skills, options),
    }))
  return { plan, listings, skillsById: new Map(skills.map((skill) => [skill.id, skill])) }
}

export function computeBudgetCosts({ plan, listings, skillsById }: ListingProjection): BudgetCost[] {
  const addedSkillIds = new Set(plan.additions.map(({ skill }) => skill.id))
  const listFullyShownIds = ({ entries }: Listing) =>
    entries.filter(({ shown }) => shown === 'full').map(({ skillId }) => skillId)
  return listings.map(({ before, after }) => {
    const { agent, budget } = after
    const amount = Math.max(0, budget.required - before.budget.required)
    const fullyShownIds = new Set(listFullyShownIds(after))
    return {
      agent,
      amount,
      unit: budget.unit,
      adds: createAmountMessage(amount, budget.unit),
      afterwards: createBudgetMessage(after),
      required: budget.required,
      limit: budget.limit,
      crowdedOut: listFullyShownIds(before).filter((id) => skillsById.has(id) && !fullyShownIds.has(id)).length,
      unseen: after.omitted
        .filter(({ skillId }) => addedSkillIds.has(skillId))
        .map((exclusion) => ({
          name: exclusion.name,
          why: createOmissionMessage(
            agent,
            exclusion,
            exclusion.reason === 'shadowed' ? skillsById.get(exclusion.by)?.path : undefined,
          ),
        })),
    }
  })
}

/** Returns every skill that any of the projected listings contains, and the additions. */
function listProjectedSkills({ listings, skillsById, plan }: ListingProjection): Skill[] {
  const listedSkills = listings.flatMap(({ after }) =>
    after.entries.flatMap(({ skillId }) => skillsById.get(skillId) ?? []),
  )
  return [...new Set([...listedSkills, ...plan.additions.map(({ skill }) => skill)])]
}

/** Returns, for each addition, the skills that overlap with it, most similar first. */
export async function findOverlappingSkills(projection: ListingProjection, matcher: Matcher): Promise<Skill[][]> {
  const { plan, skillsById } = projection
  const pairs = await matcher.findOverlaps([{ skills: listProjectedSkills(projection) }])
  const directedPairs = pairs.flatMap(({ a, b }) => [
    { skillId: a, otherSkillId: b },
    { skillId: b, otherSkillId: a },
  ])
  const pairsBySkillId = Map.groupBy(directedPairs, ({ skillId }) => skillId)
  return plan.additions.map(({ skill }) =>
    (pairsBySkillId.get(skill.id) ?? [])
      .flatMap(({ otherSkillId }) => skillsById.get(otherSkillId) ?? [])
      .slice(0, MAX_OVERLAPS_PER_SKILL),
  )
}
