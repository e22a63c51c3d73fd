import type { TestsView } from '../../../shared/ipc/trigger-tests.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import type { ModelService } from '../../llm/model-service.ts'
import type { SuiteStore } from './suite-store.ts'
import type { PromptContextProvider } from './prompt-modes.ts'
import type { TestResultStore } from './result-store.ts'
import type { TestEstimateService } from './estimates.ts'
import type { TriggerTestService } from './trigger-test-service.ts'
import { filterListedCases } from './prompt-context.ts'
import { findUntestedSkills } from './plan-suggest.ts'

export interface TestsViewBuilderDependencies {
  readonly library: Library
  readonly suites: SuiteStore
  readonly models: ModelService
  readonly promptContexts: PromptContextProvider
  readonly resultStore: TestResultStore
  readonly estimates: TestEstimateService
  readonly triggerTests: TriggerTestService
}

export class TestsViewBuilder {
  private readonly dependencies: TestsViewBuilderDependencies

  constructor(dependencies: TestsViewBuilderDependencies) {
    this.dependencies = dependencies
  }

  async buildView(skillId?: SkillId): Promise<TestsView> {
    const { library, suites, models, promptContexts, resultStore, estimates, triggerTests } = this.dependencies
    const suite = suites.getCases(skillId)
    const modeSelection = promptContexts.selectPromptModes(suite, skillId)
    const drafts = promptContexts.getUnsavedDrafts(skillId)
    const promptContext = promptContexts.resolvePromptContext(modeSelection.form, drafts)
    const casesWithResults = resultStore.getCasesWithResults(
      skillId ? suite : filterListedCases(promptContext, suite),
      modeSelection.form,
      promptContext,
      drafts[0]?.skillId,
    )
    return {
      ...modeSelection,
      isDraft: drafts.length > 0,
      cases: models.choice
        ? casesWithResults
        : await estimates.addEstimates(casesWithResults, promptContext.fullPrompt),
      untestedSkillCount: skillId ? 0 : findUntestedSkills(library, suites, promptContext).length,
      excludedCaseCount: skillId ? 0 : suite.length - casesWithResults.length,
      job: triggerTests.jobView,
    }
  }
}
