import type { JobRequest } from '../../../shared/ipc/trigger-tests.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { getExpectedSkillId, type TestCase } from '../../../shared/trigger-tests/suite.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { SuiteStore } from './suite-store.ts'
import type { PromptContextProvider } from './prompt-modes.ts'
import type { TestResultStore } from './result-store.ts'
import { filterListedCases, createCaseQueries } from './prompt-context.ts'
import type { JobPlan, JobPlanner } from './plan.ts'

/** Limits how many cases of other skills a single-skill run includes, to bound its cost. */
const MAX_OTHER_SKILL_CASES = 40

/** Returns the cases most similar to the description of `skill`, which it is most likely to capture. */
export async function findMostSimilarCases<Item extends TestCase>(
  matcher: Matcher,
  skill: Skill,
  cases: Item[],
): Promise<Item[]> {
  if (cases.length <= MAX_OTHER_SKILL_CASES) return cases
  const candidates = cases.map((item) => ({ name: '', description: item.query, item }))
  const { ranked } = await matcher.rank(getSkillDocument(skill).description, candidates, {
    limit: MAX_OTHER_SKILL_CASES,
  })
  return ranked.map(({ skill: { item } }) => item)
}

export interface TestPlannerDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly suites: SuiteStore
  readonly promptContexts: PromptContextProvider
  readonly resultStore: TestResultStore
}

export class TestPlanner implements JobPlanner {
  private readonly dependencies: TestPlannerDependencies

  constructor(dependencies: TestPlannerDependencies) {
    this.dependencies = dependencies
  }

  async createPlan({ skillId, form: promptMode }: JobRequest): Promise<JobPlan> {
    const { library, matcher, suites, promptContexts, resultStore } = this.dependencies
    const drafts = promptContexts.getUnsavedDrafts(skillId)
    const promptContext = promptContexts.resolvePromptContext(promptMode, drafts)
    const draftSkillId = drafts[0]?.skillId
    const allCases = suites.getCases()
    let cases = filterListedCases(promptContext, allCases)
    if (skillId) {
      // An edit to this skill can break other skills' cases, so their stale results are measured again too.
      const staleOtherCases = resultStore
        .getMeasuredCases(cases, promptMode, promptContext, draftSkillId)
        .filter(
          (item) => item.skillId !== skillId && getExpectedSkillId(item) && (item.result?.stale ?? 'model') !== 'model',
        )
      const skillCases = filterListedCases(promptContext, allCases, skillId).filter((item) => item.skillId === skillId)
      cases = [...skillCases, ...(await findMostSimilarCases(matcher, library.getSkill(skillId), staleOtherCases))]
    }
    if (cases.length === 0) throw new UserFacingError('tests.noCases')
    const testQueries = await createCaseQueries(promptContext, cases)

    return {
      estimateCost: (runner) => runner.estimateCost(testQueries),
      async run(runner, onProgress, previousChanges) {
        const recordResult = resultStore.createRecorder(promptMode, promptContext, runner.modelChoice, draftSkillId)
        const changedCases = new Map<string, TestCase>(previousChanges.map((item) => [item.skillId + item.id, item]))
        let completedCount = 0
        onProgress(completedCount, testQueries.length)
        try {
          const queryResults = await runner.evaluateQueries(testQueries, (queryResult) => {
            const { testCase } = queryResult.testQuery
            if (recordResult(testCase, queryResult)) changedCases.set(testCase.skillId + testCase.id, testCase)
            if (!queryResult.cause) onProgress(++completedCount, testQueries.length)
          })
          const causes = queryResults.flatMap(({ cause }) => cause ?? [])
          return {
            changedCases: resultStore
              .getMeasuredCases([...changedCases.values()], promptMode, promptContext, draftSkillId)
              .filter(({ result }) => result?.before && result.before !== result.outcome && !result.stale),
            stopReason: causes[0] && createMessage('tests.incomplete', { count: causes.length, cause: causes[0] }),
          }
        } finally {
          resultStore.save()
        }
      },
    }
  }
}
