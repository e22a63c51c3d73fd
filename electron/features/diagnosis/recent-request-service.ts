import type { MissedRequest, RecentRequest } from '../../../shared/ipc/diagnosis.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { computeDirectoryId } from '../../library/directory-id.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import { isWithin } from '../../platform/paths.ts'
import type { ConversationReader, RecordedRequest } from '../../transcripts/conversation-reader.ts'
import { resolveAgentListing } from '../agents/listings.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import type { DiagnosisService } from './diagnosis-service.ts'

/** Above the matcher's own threshold, because nobody asked for a suggestion. See docs/diagnosis.md. */
const MIN_SUGGESTION_SCORE = 0.65
const MAX_EXAMINED_REQUESTS = 50
const MAX_SUGGESTIONS = 5
/** A shorter request, such as "run the tests again", depends on the conversation and makes a poor test. */
const MIN_WORD_COUNT = 5

const wordSegmenter = new Intl.Segmenter(undefined, { granularity: 'word' })
const isSelfContained = (text: string) =>
  !Iterator.from(wordSegmenter.segment(text))
    .filter(({ isWordLike }) => isWordLike)
    .drop(MIN_WORD_COUNT - 1)
    .next().done

export interface RecentRequestServiceDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly conversations: ConversationReader
  readonly diagnosis: DiagnosisService
  readonly suites: SuiteStore
}

/** Lists the user's recent requests, and keeps chosen ones as tests. */
export class RecentRequestService {
  private readonly dependencies: RecentRequestServiceDependencies

  constructor(dependencies: RecentRequestServiceDependencies) {
    this.dependencies = dependencies
  }

  async listRecentRequests(): Promise<{ requests: RecentRequest[]; failureCount: number }> {
    const { requests, failureCount } = await this.dependencies.conversations.listRecentRequests()
    return { requests: requests.map((request) => this.toRecentRequest(request)), failureCount }
  }

  /** Suggests only skills that the agent lists, judged by their full descriptions. */
  async listMissedRequests(): Promise<MissedRequest[]> {
    const { library, matcher, conversations, suites } = this.dependencies
    const { requests } = await conversations.listRecentRequests()
    const { state } = library
    const seenTexts = new Set(suites.getCases().map(({ query }) => query))
    const candidates = requests
      .filter(({ usedSkillNames, text }) => usedSkillNames.size === 0 && isSelfContained(text))
      .filter(({ agent }) => state.agents.some(({ id }) => id === agent))
      .filter(({ text }) => !seenTexts.has(text.trim()) && seenTexts.add(text.trim()))
      .slice(0, MAX_EXAMINED_REQUESTS)
    const missedRequests: MissedRequest[] = []
    for (const candidate of candidates) {
      const request = this.toRecentRequest(candidate)
      const { rows } = resolveAgentListing(state, request).listing
      const { pick, ranked } = await matcher.rank(request.text, rows, { limit: 1 })
      const skill = state.byId.get(pick?.skillId ?? '')
      if (!pick || !skill || (ranked[0]?.score ?? 0) < MIN_SUGGESTION_SCORE) continue
      if ([pick.name, skill.directoryName].some((name) => candidate.loadedSkillNames.has(name))) continue
      if (missedRequests.push({ ...request, skillId: skill.id }) === MAX_SUGGESTIONS) break
    }
    return missedRequests
  }

  keepRequestAsTest({ skillId, text, isPrivate }: { skillId: SkillId; text: string; isPrivate: boolean }): void {
    const { suites, diagnosis } = this.dependencies
    suites.addCases([{ skillId: diagnosis.getCurrentSkill(skillId).id, query: text, kind: 'trigger', isPrivate }])
  }

  private toRecentRequest({ id, agent, timeMs, text, usedSkillNames, directory }: RecordedRequest): RecentRequest {
    const [project] = this.dependencies.library.state.projects
      .filter((candidate) => directory !== undefined && isWithin(candidate, directory))
      .sort((a, b) => b.length - a.length)
    return {
      id,
      agentId: agent,
      time: new Date(timeMs).toISOString(),
      text,
      usedSkillNames: [...usedSkillNames],
      projectId: project && computeDirectoryId('project', project),
    }
  }
}
