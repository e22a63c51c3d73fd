import type { JobRequest, JobView } from '../../../shared/ipc/trigger-tests.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { createOpenModeEntries, type PromptEntry } from '../../../shared/trigger-tests/skill-prompt.ts'
import type { PromptSkill } from '../../../shared/trigger-tests/suggestions.ts'
import type { TestCase, CaseDraft } from '../../../shared/trigger-tests/suite.ts'
import type { CostEstimate } from '../../../shared/skill/tokens.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { PromptContext } from './prompt-context.ts'
import type { TriggerTestRunner } from './test-runner.ts'

export const NEIGHBOR_COUNT = 4

type JobOutcome = Partial<Pick<JobView, 'changedCases' | 'improvement' | 'stopReason'>> & { suggestions?: CaseDraft[] }

/** A job that is prepared but not started. */
export interface JobPlan {
  estimateCost(runner: TriggerTestRunner): CostEstimate
  /** `previousChanges` are the cases whose outcome changed before this job was resumed. */
  run(
    runner: TriggerTestRunner,
    onProgress: (completedCount: number, totalCount: number) => void,
    previousChanges: readonly TestCase[],
  ): Promise<JobOutcome>
}

/** Prepares one kind of job. */
export interface JobPlanner {
  createPlan(request: JobRequest): JobPlan | Promise<JobPlan>
}

/** Returns the fields of `skill` that rewrite and suggestion prompts include. */
export function toPromptSkill(skill: Skill): PromptSkill {
  const { name, description, body } = getSkillDocument(skill)
  return { name, description, body }
}

/** Returns the skills in `promptContext` that are most similar to `skill`, with untruncated descriptions. */
export async function findNeighborEntries(
  library: Library,
  matcher: Matcher,
  skill: Skill,
  promptContext: PromptContext,
): Promise<PromptEntry[]> {
  const { byId } = library.state
  const otherSkills = promptContext.fullPrompt.entries.flatMap(({ skillId = '' }) =>
    skillId === skill.id ? [] : (byId.get(skillId) ?? []),
  )
  const neighbors = await matcher.findNeighbors(getSkillDocument(skill), createOpenModeEntries(otherSkills), {
    limit: NEIGHBOR_COUNT,
  })
  return neighbors.map((neighbor) => neighbor.skill)
}
