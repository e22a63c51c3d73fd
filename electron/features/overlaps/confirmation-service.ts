import type { ConfirmationOutcome } from '../../../shared/ipc/review.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { computeConflictTest } from '../../../shared/overlaps/conflict-test.ts'
import { isConfirmingTest, isUntestedConflict, type ConflictTest } from '../../../shared/overlaps/pair.ts'
import type { ReviewConflict } from '../../../shared/overlaps/review-prompt.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import type { CostEstimate } from '../../../shared/skill/tokens.ts'
import type { Library } from '../../library/library.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { createTestQueries, type PromptContext } from '../trigger-tests/prompt-context.ts'
import { getPromptModeId } from '../trigger-tests/prompt-mode-id.ts'
import type { PromptContextProvider } from '../trigger-tests/prompt-modes.ts'
import type { TestRunnerFactory } from '../trigger-tests/runner-factory.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import type { TestQuery } from '../trigger-tests/test-runner.ts'
import type { ConflictUpdater } from './conflict-updater.ts'
import type { OverlapService } from './overlap-service.ts'
import { listOwnRequests } from './own-requests.ts'
import { selectTestListing } from './test-listing.ts'

interface ConflictQuery extends TestQuery {
  readonly conflict: ReviewConflict<Skill>
  readonly ownerId?: SkillId
}

function describeOpinion({ a, b }: ReviewConflict<Skill>, test: ConflictTest): Message {
  const [name = '', rival = ''] = (test.expectedSkillId === a.id ? [a, b] : [b, a]).map(
    (skill) => getSkillDocument(skill).name,
  )
  return createMessage(`relay.confirmation.${test.outcome === 'split' ? 'misrouted' : test.outcome}`, {
    name,
    rival,
    request: test.query,
  })
}

export interface ConfirmationServiceDependencies {
  readonly library: Library
  readonly overlaps: OverlapService
  readonly conflictUpdater: ConflictUpdater
  readonly suites: SuiteStore
  readonly promptContextProvider: PromptContextProvider
  readonly runnerFactory: TestRunnerFactory
  readonly jobRunner: JobRunner
}

/** Runs trigger tests on the conflicts that a review reported. Adds no test case, because no one has chosen a winner. */
export class ConfirmationService {
  private readonly dependencies: ConfirmationServiceDependencies

  constructor(dependencies: ConfirmationServiceDependencies) {
    this.dependencies = dependencies
  }

  async estimateCost(): Promise<CostEstimate> {
    return (await this.dependencies.runnerFactory.createDryRunner()).estimateCost(await this.planQueries())
  }

  /** Stores the pairs that were measured, even after a failure, so that another run sends only the rest. */
  confirmConflicts(): Promise<ConfirmationOutcome> {
    const { jobRunner, runnerFactory, conflictUpdater } = this.dependencies
    return jobRunner.runJob('conflict-confirmation', async (job) => {
      const runner = await runnerFactory.createRunner({ signal: job.signal })
      const queries = await this.planQueries()
      let completedCount = 0
      const results = await runner.evaluateQueries(queries, () => job.reportProgress(++completedCount, queries.length))
      const counts = { confirmedCount: 0, unconfirmedCount: 0, notMeasuredCount: 0 }
      const opinions: Message[] = []
      for (const [conflict, pairResults] of Map.groupBy(results, ({ testQuery }) => testQuery.conflict)) {
        const measurements = pairResults.map((result) => ({ ...result, ...result.testQuery }))
        const test = computeConflictTest(conflict.a.id, conflict.b.id, measurements)
        if (test && runner.isPasted) {
          opinions.push(describeOpinion(conflict, test))
          continue
        }
        if (test) conflictUpdater.saveTest(conflict, test)
        counts[!test ? 'notMeasuredCount' : isConfirmingTest(test) ? 'confirmedCount' : 'unconfirmedCount']++
      }
      return {
        ...counts,
        ...(runner.isPasted && { opinions }),
        error: counts.notMeasuredCount > 0 ? results.find(({ cause }) => cause)?.cause : undefined,
      }
    })
  }

  /** Returns, for each untested conflict, the review's request and one request of each skill's own. */
  private async planQueries(): Promise<ConflictQuery[]> {
    const { library, overlaps, suites, promptContextProvider } = this.dependencies
    const { pairs } = overlaps.partitionPairs(await overlaps.findPairs())
    const contextsByMode = new Map<string, PromptContext>()
    const queries: ConflictQuery[] = []
    for (const pair of pairs) {
      if (!pair.review || !isUntestedConflict(pair)) continue
      const conflict = { ...pair.review, a: library.getSkill(pair.a), b: library.getSkill(pair.b) }
      const skills = [conflict.a, conflict.b]
      const promptMode = getPromptModeId(selectTestListing(library.state, skills) ?? {})
      const promptContext = contextsByMode.get(promptMode) ?? promptContextProvider.resolvePromptContext(promptMode)
      contextsByMode.set(promptMode, promptContext)
      const ownCases = skills.flatMap((skill) => {
        const competitors = skills.filter((other) => other !== skill)
        const [query] = listOwnRequests(suites, skill, competitors, conflict.request)
        return query ? { conflict, query, ownerId: skill.id, expect: { expectedSkills: [skill.id] } } : []
      })
      queries.push(...(await createTestQueries(promptContext, [{ conflict, query: conflict.request }, ...ownCases])))
    }
    return queries
  }
}
