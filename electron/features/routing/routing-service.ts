import type { AgentId } from '../../../shared/agents/agent.ts'
import type { RequestEstimate } from '../../../shared/ipc/routing.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import type { CostEstimate } from '../../../shared/skill/tokens.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { getPromptModeId } from '../trigger-tests/prompt-mode-id.ts'
import type { PromptContextProvider } from '../trigger-tests/prompt-modes.ts'
import type { TestRunnerFactory } from '../trigger-tests/runner-factory.ts'
import { estimateRouting, explainUnlistedSkill, getUniqueCandidates } from './estimate.ts'
import { toMeasurement } from './measurement.ts'

const QUERY_BATCH_SIZE = 100

/** The getters are lazy, so that ranking loads no model client. */
export interface RoutingServiceDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly jobRunner: JobRunner
  readonly getTranslator: () => Promise<Translate>
  readonly getPromptContexts: () => Promise<PromptContextProvider>
  readonly getRunnerFactory: () => Promise<TestRunnerFactory>
}

/** Determines which skill handles a request: estimated by the matcher, or measured with a model. */
export class RoutingService {
  private readonly dependencies: RoutingServiceDependencies

  constructor(dependencies: RoutingServiceDependencies) {
    this.dependencies = dependencies
  }

  /** Ranks every loaded skill. Yields each result, because all rankings of a large file would not fit in memory. */
  async *rankQueries(queries: readonly string[], limit?: number) {
    const { library, matcher } = this.dependencies
    const candidates = [...new Set(library.state.groups.flatMap(({ skills }) => skills))].map(getSkillDocument)
    for (let batchStart = 0; batchStart < queries.length; batchStart += QUERY_BATCH_SIZE) {
      const batch = queries.slice(batchStart, batchStart + QUERY_BATCH_SIZE)
      for (const [index, ranking] of (await matcher.rankEach(batch, candidates, { limit })).entries())
        yield { query: batch[index] ?? '', ...ranking }
    }
  }

  /** Returns up to `limit` of `skills` that match `query`, without copies. */
  async searchSkills(skills: readonly Skill[], query: string, limit: number) {
    const { ranked, pick } = await this.dependencies.matcher.rank(query, getUniqueCandidates(skills), { limit })
    return { ranked: ranked.filter(({ score }) => score > 0), pick }
  }

  /** Until this resolves, `searchSkills` uses lexical matching. */
  indexSkills(skills: readonly Skill[]): Promise<void> {
    return this.dependencies.matcher.indexSkills(getUniqueCandidates(skills))
  }

  async estimateRequest(request: string): Promise<RequestEstimate> {
    return (await this.estimateRouting(request)).estimate
  }

  getOmissionReason(skillId: SkillId, agents: readonly AgentId[]): Message | null {
    const { library } = this.dependencies
    return explainUnlistedSkill(library, library.getSkill(skillId), agents)
  }

  async estimateMeasurementCost(request: string): Promise<CostEstimate> {
    const runner = await (await this.dependencies.getRunnerFactory()).createDryRunner()
    return runner.estimateCost(await this.createRoutingQueries(request))
  }

  /** Cancels the previous measurement. */
  measureRequest(request: string) {
    const { jobRunner, getRunnerFactory } = this.dependencies
    return jobRunner.runJob(
      'routing-measurement',
      async (job) => {
        const runner = await (await getRunnerFactory()).createRunner({ signal: job.signal })
        const testQueries = await this.createRoutingQueries(request)
        let completedCount = 0
        const results = await runner.evaluateQueries(testQueries, () =>
          job.reportProgress(++completedCount, testQueries.length),
        )
        const picks = Object.fromEntries(results.map((result) => [result.testQuery.id, toMeasurement(result)]))
        return { picks, usage: runner.usage }
      },
      { ifRunning: 'replace' },
    )
  }

  cancelMeasurement(): void {
    this.dependencies.jobRunner.cancelJob('routing-measurement')
  }

  private estimateRouting(request: string) {
    const { library, matcher, getTranslator } = this.dependencies
    return estimateRouting(library, matcher, getTranslator, request)
  }

  /** Creates one query per row of the estimate, using the listing of that row's first agent. */
  private async createRoutingQueries(request: string) {
    const promptContexts = await this.dependencies.getPromptContexts()
    const { groups } = await this.estimateRouting(request)
    const query = request.trim()
    return Promise.all(
      [...groups].map(async ([id, { listing, skills }]) => {
        const promptContext = promptContexts.resolvePromptContext(
          getPromptModeId(listing ?? {}),
          [],
          listing ? undefined : skills,
        )
        return { id, query, skillPrompt: await promptContext.getSkillPrompt(query) }
      }),
    )
  }
}
