import { computeReviewBatches, MAX_PROMPT_SKILLS, type ReviewBatch } from '../../../shared/overlaps/review-batches.ts'
import { createReviewPrompt, createSkillLabels } from '../../../shared/overlaps/review-prompt.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { SkillGroup } from '../../library/state.ts'
import { createPortablePrompt, type PortablePrompt } from '../../llm/portable-prompt.ts'
import type { Matcher } from '../../matching/matcher.ts'
import { getSkillMetadata } from '../../matching/skill-metadata.ts'
import { findReviewedDigests, getReviewDigest, type IssuedPrompt, type StoredReviews } from './review-store.ts'

/** Up to this many targets, a neighbor search for each is cheaper than comparing the whole scope. */
const MAX_INDIVIDUAL_SEARCHES = 20

/** Skills that are reviewed against each other, by digest, so that identical copies are listed once. */
export type ReviewScope = ReadonlyMap<string, Skill>

export type PlannedPrompt = PortablePrompt & IssuedPrompt

/**
 * Returns one scope for each of `groups`, except that groups share a scope if one contains the other, or if their union
 * fits in one prompt. Agents mostly load the same skills, which would otherwise be sent once for each.
 */
export function computeReviewScopes(groups: readonly SkillGroup[]): ReviewScope[] {
  const scopes: Map<string, Skill>[] = []
  for (const { skills } of groups.toSorted((x, y) => y.skills.length - x.skills.length)) {
    const describedSkills = skills.filter((skill) => getSkillMetadata(skill).description.trim())
    const skillsByDigest = new Map(describedSkills.map((skill) => [getReviewDigest(skill), skill]))
    if (skillsByDigest.size < 2) continue
    const digests = new Set(skillsByDigest.keys())
    const scope =
      scopes.find((candidate) => digests.isSubsetOf(candidate)) ??
      scopes.find((candidate) => digests.union(candidate).size <= MAX_PROMPT_SKILLS)
    if (scope) for (const [digest, skill] of skillsByDigest) scope.set(digest, skill)
    else scopes.push(skillsByDigest)
  }
  return scopes
}

/** Returns the skills of `scope` that are new or changed since its last review. */
export function findUnreviewedSkills(reviews: StoredReviews, scope: ReviewScope): Skill[] {
  const reviewedDigests = findReviewedDigests(reviews, new Set(scope.keys()))
  return [...scope].filter(([digest]) => !reviewedDigests.has(digest)).map(([, skill]) => skill)
}

const getSortKey = (skill: Skill) => `${getSkillMetadata(skill).name}\0${getReviewDigest(skill)}`
const compareByName = (x: Skill, y: Skill) => (getSortKey(x) < getSortKey(y) ? -1 : 1)

/** Returns pairs of similar `skills`, by descending score, which include the nearest neighbors of `targets`. */
async function findNeighborPairs(matcher: Matcher, skills: readonly Skill[], targets: readonly Skill[]) {
  const scoredPairs: { a: string; b: string; score: number }[] = []
  if (targets.length > MAX_INDIVIDUAL_SEARCHES) {
    scoredPairs.push(...(await matcher.findOverlaps([{ skills }], { top: 2 * skills.length })))
  } else {
    for (const target of targets) {
      const otherSkills = skills.filter((skill) => skill !== target).map(getSkillMetadata)
      const neighbors = await matcher.findNeighbors(getSkillMetadata(target), otherSkills)
      scoredPairs.push(...neighbors.map(({ skill, score }) => ({ a: target.id, b: skill.skillId, score })))
    }
  }
  const skillsById = new Map(skills.map((skill) => [skill.id, skill]))
  return scoredPairs
    .sort((x, y) => y.score - x.score)
    .map(({ a, b }) => [skillsById.get(a), skillsById.get(b)] as [Skill, Skill])
}

function createBatchPrompt({ targets, context }: ReviewBatch<Skill>): PlannedPrompt {
  const skills = [...targets, ...context].sort(compareByName)
  const labels = createSkillLabels(skills.map(getSkillMetadata))
  const entries = skills.map((skill, i) => ({
    label: labels[i] as string,
    digest: getReviewDigest(skill),
    description: getSkillMetadata(skill).description,
    isTarget: targets.includes(skill),
  }))
  const members = entries.map(({ label, digest, isTarget }) => ({ label, digest, isTarget }))
  return { ...createPortablePrompt(createReviewPrompt(entries)), members }
}

/** Returns the prompts that compare `targets` with the rest of `scope`. Only a large scope uses `matcher`. */
export async function planReviewPrompts(
  matcher: Matcher,
  scope: ReviewScope,
  targets: readonly Skill[],
): Promise<PlannedPrompt[]> {
  if (targets.length === 0) return []
  const skills = [...scope.values()].sort(compareByName)
  if (skills.length <= MAX_PROMPT_SKILLS)
    return [createBatchPrompt({ targets, context: skills.filter((skill) => !targets.includes(skill)) })]
  const neighborPairs = await findNeighborPairs(matcher, skills, targets)
  return computeReviewBatches(targets.toSorted(compareByName), neighborPairs).map(createBatchPrompt)
}
