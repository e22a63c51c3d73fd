import { explainOverlap, getClaimPhrases } from '../../shared/matching/explain.ts'
import type {
  SkillMetadata,
  OverlapExplanation,
  MatcherStatus,
  SimilarSkill,
  Overlap,
  PairScore,
  Ranking,
} from '../../shared/matching/matching.ts'
import { OverlapSearch } from '../../shared/matching/overlaps.ts'
import {
  EMBEDDING_MODELS,
  createIndexedText,
  type EmbeddingModel,
  type IndexedText,
} from '../../shared/matching/indexed-text.ts'
import { SimilarityIndex } from '../../shared/matching/similarity-index.ts'
import { MAX_MATCHED_CHARACTERS, type SkillProfile } from '../../shared/matching/profile.ts'
import { Ranker } from '../../shared/matching/ranking.ts'
import { memoize } from '../../shared/memoize.ts'
import type { Message } from '../../shared/messages/message.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { mapWithYield, runWithYield } from '../platform/yielder.ts'
import type { SkillGroup } from '../library/state.ts'
import { toMatcherGroup, getSkillMetadata } from './skill-metadata.ts'
import { Indexer } from './indexer.ts'
import { ProfileCache } from './profiles.ts'

export interface MatcherOptions {
  /** Every method waits for the embeddings without a timeout, as in the CLI. */
  readonly waitsForEmbeddings?: boolean
  /** The build output directory that contains the models and the worker script. */
  readonly bundleDir?: string
  /** Idle time after which the models are unloaded. After a request, the timeout is ten times as long. */
  readonly idleTimeoutMs?: number
  /** Called when a vector cache file is corrupt. */
  readonly notify?: (notice: Message) => void
}

const IDLE_TIMEOUT_MS = 30_000
/** Enough for a loaded model to embed a saved skill, but not for a model that must load first. */
const OVERLAPS_TIMEOUT_MS = 150
const MAX_CACHED_RANKERS = 16

const getIndexedTexts = memoize((profiles: readonly SkillProfile[]) =>
  profiles.flatMap((profile) => profile.indexedTexts),
)

/** An English-only library does not load the multilingual model until a request needs it. */
function selectModels(sourceTexts: readonly IndexedText[], targetTexts: readonly IndexedText[]): EmbeddingModel[] {
  if (sourceTexts.length === 0 || targetTexts.length === 0) return []
  const isEnglishText = ({ isEnglish }: IndexedText) => isEnglish
  return [
    ...(sourceTexts.some(isEnglishText) && targetTexts.some(isEnglishText) ? ['english' as const] : []),
    ...(sourceTexts.every(isEnglishText) && targetTexts.every(isEnglishText) ? [] : ['multilingual' as const]),
  ]
}

/**
 * Ranks skills for a request and scores skill pairs. Results are cached by content, so simply call again after a
 * change.
 */
export class Matcher {
  private readonly profiles = new ProfileCache()
  private readonly indexer: Indexer
  private readonly waitsForEmbeddings: boolean
  private lastSearch?: OverlapSearch
  private rankers: Ranker[] = []
  /** Cached because one request is often ranked for several agents in sequence. */
  private lastRequest?: { readonly text: string; readonly indexedText: IndexedText }

  constructor(
    host: HostEnvironment,
    {
      waitsForEmbeddings = false,
      bundleDir = import.meta.dirname,
      idleTimeoutMs = IDLE_TIMEOUT_MS,
      notify = () => {},
    }: MatcherOptions = {},
  ) {
    this.indexer = new Indexer(host.dataDir, bundleDir, idleTimeoutMs, notify)
    this.waitsForEmbeddings = waitsForEmbeddings
  }

  get status(): MatcherStatus {
    return this.indexer.status
  }

  /** Identifies the exact models. Undefined in a build without models. */
  get modelVersion(): string | undefined {
    return this.indexer.modelVersion
  }

  get isModelLoaded(): boolean {
    return this.indexer.embedder.isLoaded
  }

  /** Once the status changes from `indexing`, earlier results should be recomputed. */
  onChange(listener: (status: MatcherStatus) => void): () => void {
    this.indexer.listeners.add(listener)
    return () => this.indexer.listeners.delete(listener)
  }

  /**
   * Waits until `skills` are indexed. The other methods wait only briefly, and use lexical matching in the meantime.
   */
  async indexSkills(skills: readonly SkillMetadata[]): Promise<void> {
    // With `waitsForEmbeddings`, each query waits anyway, and only for the models that it needs.
    if (!this.waitsForEmbeddings)
      await this.indexer.embedTexts(getIndexedTexts(await this.getProfiles(skills)), EMBEDDING_MODELS, {
        waitForCompletion: true,
      })
  }

  /** Returns the flagged pairs or, with `top`, that many pairs whether flagged or not. Highest score first. */
  async findOverlaps(groups: readonly SkillGroup[], { top }: { top?: number } = {}): Promise<Overlap[]> {
    const memberships = groups.flatMap((group, i) => {
      const matcherGroup = toMatcherGroup(group, i)
      return group.skills.length > 1 ? group.skills.map((skill) => ({ skill, matcherGroup })) : []
    })
    const candidates = await mapWithYield(
      Map.groupBy(memberships, ({ skill }) => skill),
      ([skill, skillMemberships]) => {
        const profile = this.profiles.getProfile(getSkillMetadata(skill))
        return {
          id: skill.id,
          profile,
          body: getSkillDocument(skill).body,
          groups: skillMemberships.map(({ matcherGroup }) => matcherGroup),
        }
      },
    )
    await this.ensureEmbeddings(getIndexedTexts(candidates.map(({ profile }) => profile)), OVERLAPS_TIMEOUT_MS)
    // Computes the combined embeddings incrementally; otherwise the search would compute them all synchronously at its
    // start.
    await mapWithYield(candidates, ({ profile }) => profile.embeddings)
    const search = new OverlapSearch(candidates)
    const overlaps = await runWithYield(search.run({ top, previousSearch: this.lastSearch }))
    this.lastSearch = search
    return overlaps
  }

  async explainOverlap(a: SkillMetadata, b: SkillMetadata): Promise<OverlapExplanation> {
    const pair = [this.profiles.getProfile(a), this.profiles.getProfile(b)] as const
    await this.ensureEmbeddings([
      ...getIndexedTexts(pair),
      ...pair.flatMap(getClaimPhrases).map(({ indexedText }) => indexedText),
    ])
    return explainOverlap(...pair)
  }

  /** Starts embedding `request` on another thread, so that its model loads while the caller prepares the skills. */
  prefetchRequest(request: string): void {
    const indexedText = this.getRequestText(request)
    if (this.modelVersion) void this.indexer.embedRequest(indexedText, selectModels([indexedText], [indexedText]))
  }

  async rank<Candidate extends SkillMetadata>(
    request: string,
    skills: readonly Candidate[],
    options: { limit?: number } = {},
  ): Promise<Ranking<Candidate>> {
    const [ranking = { ranked: [], pick: null }] = await this.rankEach([request], skills, options)
    return ranking
  }

  async rankEach<Candidate extends SkillMetadata>(
    requests: readonly string[],
    skills: readonly Candidate[],
    { limit }: { limit?: number } = {},
  ): Promise<Ranking<Candidate>[]> {
    const profiles = await this.getProfiles(skills)
    const requestTexts = requests.map((request) => this.getRequestText(request))
    const indexedTexts = getIndexedTexts(profiles)
    if (
      await this.indexer.embedTexts(indexedTexts, selectModels(requestTexts, indexedTexts), {
        waitForCompletion: this.waitsForEmbeddings,
      })
    ) {
      const nonEmptyRequests = requestTexts.filter(({ text }) => text !== '')
      await Promise.all(
        nonEmptyRequests.map((request) => this.indexer.embedRequest(request, selectModels([request], indexedTexts))),
      )
    }
    const ranker = this.getRanker(profiles)
    return mapWithYield(requestTexts, (request) => ranker.rank(request, skills, limit))
  }

  /**
   * Returns up to 24 skills most similar to `draft`, highest score first. `others` must not include the draft's
   * original.
   */
  async findNeighbors<Candidate extends SkillMetadata>(
    draft: SkillMetadata,
    others: readonly Candidate[],
    { limit }: { limit?: number } = {},
  ): Promise<SimilarSkill<Candidate>[]> {
    const similarityIndex = await this.createSimilarityIndex([draft, ...others])
    return similarityIndex
      .findNearestNeighbors(0)
      .map((neighbor) => ({
        skill: others[neighbor.member - 1] as Candidate,
        ...similarityIndex.scoreNeighbor(0, neighbor),
      }))
      .sort((x, y) => y.score - x.score)
      .slice(0, limit)
  }

  /**
   * Returns the score that `findOverlaps` would give drafts `a` and `b`. `others` are the remaining skills loaded with
   * them.
   */
  async scorePair(a: SkillMetadata, b: SkillMetadata, others: readonly SkillMetadata[]): Promise<PairScore> {
    return (await this.createSimilarityIndex([a, b, ...others])).scorePair(0, 1)
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  close(): Promise<void> {
    return this.indexer.close()
  }

  private getRequestText(text: string): IndexedText {
    if (this.lastRequest?.text !== text)
      this.lastRequest = { text, indexedText: createIndexedText(text.slice(0, MAX_MATCHED_CHARACTERS)) }
    return this.lastRequest.indexedText
  }

  /** Memoized, because the same list is ranked again after each keystroke. */
  private readonly getProfiles = memoize((skills: readonly SkillMetadata[]) =>
    mapWithYield(skills, this.profiles.getProfile),
  )

  private async createSimilarityIndex(skills: readonly SkillMetadata[]): Promise<SimilarityIndex> {
    const profiles = await this.getProfiles(skills)
    await this.ensureEmbeddings(getIndexedTexts(profiles))
    return new SimilarityIndex(profiles)
  }

  private async ensureEmbeddings(indexedTexts: readonly IndexedText[], timeoutMs?: number): Promise<void> {
    const waitOptions = this.waitsForEmbeddings ? { waitForCompletion: true } : { timeoutMs }
    await this.indexer.embedTexts(indexedTexts, selectModels(indexedTexts, indexedTexts), waitOptions)
  }

  private getRanker(profiles: readonly SkillProfile[]): Ranker {
    const hasSameProfiles = ({ profiles: rankerProfiles }: Ranker) =>
      rankerProfiles.length === profiles.length && rankerProfiles.every((item, i) => item === profiles[i])
    const ranker = this.rankers.find(hasSameProfiles) ?? new Ranker(profiles)
    this.rankers = [ranker, ...this.rankers.filter((item) => item !== ranker)].slice(0, MAX_CACHED_RANKERS)
    return ranker
  }
}
