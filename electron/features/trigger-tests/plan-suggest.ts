import type { JobRequest } from '../../../shared/ipc/trigger-tests.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { parseSuggestions, createSuggestionPrompt } from '../../../shared/trigger-tests/suggestions.ts'
import type { CaseDraft, CaseKind } from '../../../shared/trigger-tests/suite.ts'
import { addCost, estimateGenerationCost, ZERO_COST, type CostEstimate } from '../../../shared/skill/tokens.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { SuiteStore } from './suite-store.ts'
import type { PromptContextProvider } from './prompt-modes.ts'
import type { PromptContext } from './prompt-context.ts'
import type { TriggerTestRunner } from './test-runner.ts'
import { NEIGHBOR_COUNT, findNeighborEntries, toPromptSkill, type JobPlan, type JobPlanner } from './plan.ts'

const SINGLE_SKILL_SUGGESTION_COUNT = 20
const BULK_SUGGESTION_COUNT = 6

interface CaseSuggester {
  readonly cost: CostEstimate
  /** Returns an empty array if the reply contains no usable request, or none of `onlyKind`. */
  suggestCases(runner: TriggerTestRunner, onlyKind?: CaseKind): Promise<CaseDraft[]>
}

export function createCaseSuggester(
  { library, matcher }: { library: Library; matcher: Matcher },
  skill: Skill,
  promptContext: PromptContext,
  count: number,
  existingQueries: string[] = [],
): CaseSuggester {
  const promptSkill = toPromptSkill(skill)
  return {
    // Finding the neighbors is slow, so the estimate uses the first few entries, which have a similar length.
    cost: estimateGenerationCost(
      createSuggestionPrompt(
        promptSkill,
        promptContext.fullPrompt.entries.slice(0, NEIGHBOR_COUNT),
        count,
        existingQueries,
      ),
    ),
    async suggestCases(runner, onlyKind) {
      const neighbors = await findNeighborEntries(library, matcher, skill, promptContext)
      const skillIdByName = new Map(neighbors.map(({ name, skillId }) => [name, skillId]))
      const prompt = createSuggestionPrompt(promptSkill, neighbors, count, existingQueries)
      const parseDrafts = (reply: string) => {
        const drafts = parseSuggestions(reply, promptSkill.name, [...skillIdByName.keys()])
          .filter(({ query }) => !existingQueries.includes(query))
          .slice(0, count)
          .map(({ query, targetLabel }): CaseDraft => {
            const otherSkillId = skillIdByName.get(targetLabel)
            return {
              query,
              kind: targetLabel === 'this' ? 'trigger' : otherSkillId ? 'other' : 'avoid',
              other: otherSkillId,
            }
          })
          .filter(({ kind }) => kind === (onlyKind ?? kind))
        return drafts.length > 0 ? drafts : undefined
      }
      return (await runner.generateParsedText(prompt, parseDrafts)) ?? []
    },
  }
}

/** Returns the skills in `promptContext` that have no suite, excluding built-in skills. */
export function findUntestedSkills(library: Library, suites: SuiteStore, promptContext: PromptContext): Skill[] {
  const testedSkillIds = new Set(suites.getCases().map(({ skillId }) => skillId))
  return promptContext.fullPrompt.entries
    .flatMap(({ skillId = '' }) => library.state.byId.get(skillId) ?? [])
    .filter(({ id, locations }) => !testedSkillIds.has(id) && !locations.some(({ root }) => root.kind === 'built-in'))
}

export interface SuggestionPlannerDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly suites: SuiteStore
  readonly promptContexts: PromptContextProvider
}

export class SuggestionPlanner implements JobPlanner {
  private readonly dependencies: SuggestionPlannerDependencies

  constructor(dependencies: SuggestionPlannerDependencies) {
    this.dependencies = dependencies
  }

  private planSingleSkillSuggestions(skill: Skill, promptContext: PromptContext): JobPlan {
    const { library, matcher, suites } = this.dependencies
    const existingQueries = suites.getCases(skill.id).map(({ query }) => query)
    const suggester = createCaseSuggester(
      { library, matcher },
      skill,
      promptContext,
      SINGLE_SKILL_SUGGESTION_COUNT,
      existingQueries,
    )
    return {
      estimateCost: () => suggester.cost,
      async run(runner) {
        const suggestions = await suggester.suggestCases(runner)
        if (suggestions.length === 0) throw new UserFacingError('tests.noSuggestions')
        return { suggestions }
      },
    }
  }

  /**
   * With `skillId`, the suggestions are returned for the user to review. Without it, they are added directly to the empty
   * suites.
   */
  createPlan({ skillId, form: promptMode }: JobRequest): JobPlan {
    const { library, matcher, suites, promptContexts } = this.dependencies
    const promptContext = promptContexts.resolvePromptContext(promptMode)
    if (skillId) return this.planSingleSkillSuggestions(library.getSkill(skillId), promptContext)
    const tasks = findUntestedSkills(library, suites, promptContext).map((skill) => ({
      skill,
      ...createCaseSuggester({ library, matcher }, skill, promptContext, BULK_SUGGESTION_COUNT),
    }))
    return {
      estimateCost: () => tasks.map(({ cost }) => cost).reduce(addCost, ZERO_COST),
      async run(runner, onProgress) {
        let completedCount = 0
        const causes: Message[] = []
        onProgress(completedCount, tasks.length)
        const populateSuite = async ({ skill, suggestCases }: (typeof tasks)[number]) => {
          try {
            const drafts = await suggestCases(runner)
            if (library.state.byId.has(skill.id))
              suites.addCases(drafts.map((draft) => ({ ...draft, skillId: skill.id })))
            if (drafts.length === 0) causes.push(createMessage('tests.noSuggestions'))
            else onProgress(++completedCount, tasks.length)
          } catch (error) {
            if (!(error instanceof ModelFailure)) throw error
            causes.push(error.reason)
          }
        }
        const pendingTasks = tasks.values()
        const runWorker = async () => {
          for (const task of pendingTasks) if (!runner.stopReason) await populateSuite(task)
        }
        await Promise.all(Array.from({ length: runner.concurrency }, runWorker))
        const [cause] = causes
        return { stopReason: cause && createMessage('tests.suggestIncomplete', { count: causes.length, cause }) }
      },
    }
  }
}
