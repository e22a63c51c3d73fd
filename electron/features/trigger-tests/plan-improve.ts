import type { ProposedChange } from '../../../shared/changes/change.ts'
import type { JobRequest } from '../../../shared/ipc/trigger-tests.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { MAX_ROUNDS, MIN_CASES_TO_IMPROVE, createImprovementPrompt } from '../../../shared/trigger-tests/rewriting.ts'
import { getCaseExpectation, getExpectedSkillId } from '../../../shared/trigger-tests/suite.ts'
import { addCost, estimateGenerationCost, ZERO_COST } from '../../../shared/skill/tokens.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { SuiteStore } from './suite-store.ts'
import type { PromptContextProvider } from './prompt-modes.ts'
import { getPromptFingerprint } from './answer-cache.ts'
import { getMaxRounds, improveDescription } from './improve.ts'
import { filterListedCases, createTestQueries } from './prompt-context.ts'
import { createCaseSuggester } from './plan-suggest.ts'
import { findMostSimilarCases } from './plan-test.ts'
import { findNeighborEntries, toPromptSkill, type JobPlan, type JobPlanner } from './plan.ts'

/** Half of them are requests that should trigger the neighbor. */
const SUGGESTIONS_PER_NEIGHBOR = 6
/** Used instead of a real rewrite to estimate the cost. */
const PLACEHOLDER_DESCRIPTION = 'Any other description.'

export const replaceDescription = (skill: Skill, description: string) =>
  setField(getSkillDocument(skill).text, 'description', description, skill.directoryName)

export function createDescriptionChange(skill: Skill, description: string): ProposedChange {
  const { source, path: directory } = skill
  const { name, encoding } = getSkillDocument(skill)
  if (isReadOnly(skill) || source.kind !== 'file' || encoding !== 'utf-8')
    throw new UserFacingError('improve.cannotSave')
  const bytes = new TextEncoder().encode(replaceDescription(skill, description))
  const step = { kind: 'write' as const, directory, file: source.fileName, bytes, base: source.bytes }
  return { reason: 'improve', title: createMessage('improve.changeTitle', { name }), steps: [step] }
}

export interface ImprovementPlannerDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly suites: SuiteStore
  readonly promptContexts: PromptContextProvider
}

export class ImprovementPlanner implements JobPlanner {
  private readonly dependencies: ImprovementPlannerDependencies

  constructor(dependencies: ImprovementPlannerDependencies) {
    this.dependencies = dependencies
  }

  async createPlan({ skillId = '', form: promptMode }: JobRequest): Promise<JobPlan> {
    const { library, matcher, suites, promptContexts } = this.dependencies
    const { skills } = library.state
    const skill = library.getSkill(skillId)
    const promptSkill = toPromptSkill(skill)
    // Fail before any paid call if the result could not be saved.
    createDescriptionChange(skill, PLACEHOLDER_DESCRIPTION)
    if (promptContexts.getUnsavedDrafts(skillId).length > 0) throw new UserFacingError('improve.unsaved')
    const promptContext = promptContexts.resolvePromptContext(promptMode)
    const createPromptContext = (description: string) =>
      description === promptSkill.description
        ? promptContext
        : promptContexts.resolvePromptContext(
            promptMode,
            [{ skillId, text: replaceDescription(skill, description) }],
            skills,
          )
    const rewrittenContext = createPromptContext(PLACEHOLDER_DESCRIPTION)
    // The placeholder is short, so it can fit a budget that hides the real description.
    const isHidden = promptContext.fullPrompt.entries.some((entry) => entry.skillId === skillId && !entry.description)
    if (
      isHidden ||
      getPromptFingerprint(rewrittenContext.fullPrompt) === getPromptFingerprint(promptContext.fullPrompt)
    )
      throw new UserFacingError('improve.notShown')

    const listedCases = filterListedCases(promptContext, suites.getCases(), skillId)
    const cases = listedCases
      .filter((testCase) => testCase.skillId === skillId)
      .map((testCase) => ({
        query: testCase.query,
        expect: getCaseExpectation(testCase),
        shouldTrigger: testCase.kind === 'trigger',
      }))
    if (cases.length < MIN_CASES_TO_IMPROVE)
      throw new UserFacingError('improve.tooFew', { count: MIN_CASES_TO_IMPROVE })

    const otherSkillCases = listedCases.filter(
      (testCase) => testCase.skillId !== skillId && (getExpectedSkillId(testCase) ?? skillId) !== skillId,
    )
    const existingQueries = (await findMostSimilarCases(matcher, skill, otherSkillCases)).map(({ query }) => query)
    const neighbors = await findNeighborEntries(library, matcher, skill, promptContext)
    // A rewrite can also capture requests from a neighbor that has no suite, so the model generates some for it.
    const suggesters = neighbors
      .filter((neighbor) => !otherSkillCases.some((testCase) => getExpectedSkillId(testCase) === neighbor.skillId))
      .map(({ skillId: id = '', name }) => ({
        name,
        ...createCaseSuggester({ library, matcher }, library.getSkill(id), promptContext, SUGGESTIONS_PER_NEIGHBOR),
      }))

    const placeholderQueries = Array.from({ length: (suggesters.length * SUGGESTIONS_PER_NEIGHBOR) / 2 }, (_, index) =>
      String(index),
    )
    const queryInputs = [
      ...cases,
      ...[...existingQueries, ...placeholderQueries].map((query) => ({
        query,
        expect: { forbiddenSkills: [skillId] },
      })),
    ]
    const [baselineQueries, rewriteQueries] = [
      await createTestQueries(promptContext, queryInputs),
      await createTestQueries(rewrittenContext, queryInputs),
    ]
    return {
      estimateCost(runner) {
        const roundCost = addCost(
          runner.estimateCost(rewriteQueries),
          estimateGenerationCost(createImprovementPrompt(promptSkill, neighbors, [])),
        )
        const roundCosts = Array.from({ length: MAX_ROUNDS }, () => roundCost)
        return [runner.estimateCost(baselineQueries), ...suggesters.map(({ cost }) => cost), ...roundCosts].reduce(
          addCost,
          ZERO_COST,
        )
      },
      async run(runner, onProgress) {
        onProgress(0, getMaxRounds(runner))
        const neighborRequests = [...existingQueries]
        const batchedCases = runner.isPasted
          ? await Promise.all(suggesters.map(({ suggestCases }) => suggestCases(runner, 'trigger')))
          : []
        for (const [index, { name, suggestCases }] of suggesters.entries()) {
          const positiveCases = batchedCases[index] ?? (await suggestCases(runner, 'trigger'))
          if (positiveCases.length === 0) throw new UserFacingError('improve.noNeighbourRequests', { name })
          neighborRequests.push(...positiveCases.map(({ query }) => query))
        }
        const onRound = (round: number) => onProgress(round, getMaxRounds(runner))
        const task = { skillId, skill: promptSkill, neighbors, cases, neighborRequests, createPromptContext, onRound }
        return { improvement: await improveDescription(runner, task) }
      },
    }
  }
}
