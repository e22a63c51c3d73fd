import { computeExclusionEffect } from './exclusions.ts'
import { selectEmbeddingModel } from './indexed-text.ts'
import { LexicalSimilarity, type LexicalComparison } from './lexical-similarity.ts'
import type { PairScore } from './matching.ts'
import { computeWeightedSum, isPairFlagged, type FeatureValues, type PairClassifier } from './pair-classifier.ts'
import { PAIR_CLASSIFIERS } from './pair-coefficients.ts'
import { computePairFeatures, createLibraryContext, type LibraryContext, type RankFeatures } from './pair-features.ts'
import { isSameDescription, type SkillProfile } from './profile.ts'
import {
  computeSimilarity,
  computeStandardDeviation,
  convertZScoreToScore,
  LEXICAL_ONLY_WEIGHT,
} from './relatedness.ts'
import { TopKLists } from './top-k-lists.ts'
import { ESTIMATE_VARIANCE, estimateCosine, computeSketches } from './vector.ts'

/** Each skill is compared exactly with this many nearest neighbors, and approximately with the rest. */
const NEIGHBOR_COUNT = 24

export interface Neighbor {
  readonly member: number
  readonly similarity: number
  readonly classifier: PairClassifier
  /** The log-odds above the classifier's threshold, before the rank features are added. */
  readonly pairMargin: number
  /** The similarities by which neighbors are ranked. */
  readonly lexicalClaim: number
  readonly semanticBest: number
}

/**
 * Retrieves each skill's nearest neighbors within a set of skills. The pair classifier decides `flagged`. `score` is the
 * similarity in standard deviations, which also ranks related skills that do not conflict.
 */
export class SimilarityIndex {
  readonly profiles: readonly SkillProfile[]
  /** Per skill: the result of `findNearestNeighbors`, once computed or reused from an earlier index. */
  readonly neighborLists: (Neighbor[] | undefined)[] = []
  /** A bitmask per skill: 1 if it has an English vector, 2 if it has a multilingual vector. */
  readonly vectorMasks: Uint8Array
  private readonly canPair: (member: number, other: number) => boolean
  private readonly libraryContext: LibraryContext
  private readonly lexicalSimilarity: LexicalSimilarity
  private readonly sketches: { english: Int32Array; multilingual: Int32Array }
  private readonly lexicalScores: Float32Array
  private readonly candidateLists: TopKLists
  /** Per skill: whether it has been compared with all others, and the running totals of its comparisons. */
  private readonly isScanned: Uint8Array
  private readonly sums: Float64Array
  private readonly sumsOfSquares: Float64Array
  /** Per skill: the sum of squared deviations of its similarities from their mean; NaN until computed. */
  readonly squaredDeviations: Float32Array

  constructor(profiles: readonly SkillProfile[], canPair: (member: number, other: number) => boolean = () => true) {
    this.profiles = profiles
    this.canPair = canPair
    const vectors = profiles.map(({ embeddings }) => embeddings.vectors)
    this.libraryContext = createLibraryContext(profiles)
    this.lexicalSimilarity = new LexicalSimilarity(profiles)
    this.sketches = {
      english: computeSketches(vectors.map(({ english }) => english)),
      multilingual: computeSketches(vectors.map(({ multilingual }) => multilingual)),
    }
    this.vectorMasks = Uint8Array.from(
      vectors,
      ({ english, multilingual }) => (english ? 1 : 0) + (multilingual ? 2 : 0),
    )
    this.lexicalScores = new Float32Array(profiles.length)
    this.candidateLists = new TopKLists(profiles.length, NEIGHBOR_COUNT)
    this.isScanned = new Uint8Array(profiles.length)
    this.sums = new Float64Array(profiles.length)
    this.sumsOfSquares = new Float64Array(profiles.length)
    this.squaredDeviations = new Float32Array(profiles.length).fill(Number.NaN)
  }

  /** Returns the nearest neighbors of `member` among the skills that satisfy `canPair`. */
  findNearestNeighbors(member: number): Neighbor[] {
    return (this.neighborLists[member] ??= this.computeNeighbors(member, this.retrieveCandidates(member)))
  }

  /** Compares `member` exactly with each of `others`. */
  computeNeighbors(member: number, others: readonly number[]): Neighbor[] {
    const a = this.getProfile(member)
    return this.lexicalSimilarity.compareMembers(member, others).map((comparison, i) => {
      const other = others[i] as number
      const b = this.getProfile(other)
      const model = selectEmbeddingModel(a.embeddings, b.embeddings)
      const hasEmbeddings = a.embeddings.vectors[model] && b.embeddings.vectors[model]
      const classifier = PAIR_CLASSIFIERS[hasEmbeddings ? 'semantic' : 'lexical']
      const features = computePairFeatures(a, b, comparison, this.libraryContext)
      const pairMargin = classifier.intercept + computeWeightedSum(classifier, features) - classifier.thresholdLogit
      const { lexicalClaim, semanticBest } = features
      const similarity = computeSimilarity(a, b, comparison.lexicalScore, semanticBest)
      return { member: other, similarity, classifier, pairMargin, lexicalClaim, semanticBest }
    })
  }

  /** If false, the classifier cannot flag the pair, because the rank features and the rules only lower its score. */
  canReachThreshold({ pairMargin }: Neighbor): boolean {
    return pairMargin >= 0
  }

  scoreNeighbor(member: number, neighbor: Neighbor): PairScore {
    const a = this.getProfile(member)
    const b = this.getProfile(neighbor.member)
    if (isSameDescription(a, b)) return { score: 1, flagged: true }
    const { similarity, classifier, pairMargin } = neighbor
    const inverseDeviation =
      (this.computeInverseDeviation(member, similarity) + this.computeInverseDeviation(neighbor.member, similarity)) / 2
    const zScore = Math.max(0, similarity) * computeExclusionEffect(a, b).overlapFactor * inverseDeviation
    const rankSum = this.canReachThreshold(neighbor)
      ? computeWeightedSum(classifier, this.computeRankFeatures(member, neighbor))
      : 0
    return { score: convertZScoreToScore(zScore), flagged: isPairFlagged(a, b, pairMargin + rankSum) }
  }

  scorePair(member: number, other: number): PairScore {
    return this.scoreNeighbor(member, this.computeNeighbors(member, [other])[0] as Neighbor)
  }

  /** Returns all classifier inputs of a pair, for training. */
  computeFeatures(member: number, neighbor: Neighbor): FeatureValues {
    const comparison = this.lexicalSimilarity.compareMembers(member, [neighbor.member])[0] as LexicalComparison
    return {
      ...computePairFeatures(
        this.getProfile(member),
        this.getProfile(neighbor.member),
        comparison,
        this.libraryContext,
      ),
      ...this.computeRankFeatures(member, neighbor),
    }
  }

  private getProfile(member: number): SkillProfile {
    return this.profiles[member] as SkillProfile
  }

  private computeInverseDeviation(member: number, similarity: number): number {
    if (Number.isNaN(this.squaredDeviations[member])) this.findNearestNeighbors(member)
    return 1 / computeStandardDeviation(this.squaredDeviations[member] as number, similarity, this.profiles.length - 1)
  }

  private computeRankFeatures(member: number, neighbor: Neighbor): RankFeatures {
    const computeLogRank = (similarity: 'lexicalClaim' | 'semanticBest', owner: number, other: number) => {
      let rank = 1
      for (const competitor of this.findNearestNeighbors(owner))
        if (competitor.member !== other && competitor[similarity] >= neighbor[similarity]) rank++
      return Math.log(rank)
    }
    const computeMutualRank = (similarity: 'lexicalClaim' | 'semanticBest') =>
      computeLogRank(similarity, member, neighbor.member) + computeLogRank(similarity, neighbor.member, member)
    // A translation shares no terms with its original, so its lexical rank carries no information.
    const isSameLanguage = this.getProfile(member).claim.isEnglish === this.getProfile(neighbor.member).claim.isEnglish
    return {
      lexicalRank: isSameLanguage ? computeMutualRank('lexicalClaim') : 0,
      semanticRank: computeMutualRank('semanticBest'),
    }
  }

  /**
   * Compares `member` approximately with all other skills. Each comparison updates both skills, so no pair is compared
   * twice.
   */
  private retrieveCandidates(member: number): number[] {
    const { lexicalScores, vectorMasks, sketches, isScanned, sums, sumsOfSquares, candidateLists } = this
    const { thresholds } = candidateLists
    this.lexicalSimilarity.computeScores(member, lexicalScores)
    isScanned[member] = 1
    const vectorMask = vectorMasks[member] as number
    let sum = sums[member] as number
    let sumOfSquares = sumsOfSquares[member] as number
    for (let other = 0; other < lexicalScores.length; other++) {
      if (isScanned[other]) continue
      const sharedMask = vectorMask & (vectorMasks[other] as number)
      const lexicalScore = lexicalScores[other] as number
      const retrievalScore = sharedMask
        ? lexicalScore + estimateCosine(sharedMask & 1 ? sketches.english : sketches.multilingual, member, other)
        : lexicalScore * LEXICAL_ONLY_WEIGHT
      const square = retrievalScore * retrievalScore - (sharedMask ? ESTIMATE_VARIANCE : 0)
      sum += retrievalScore
      sumOfSquares += square
      sums[other] = (sums[other] as number) + retrievalScore
      sumsOfSquares[other] = (sumsOfSquares[other] as number) + square
      if (retrievalScore > (thresholds[member] as number) && this.canPair(member, other))
        candidateLists.add(member, other, retrievalScore)
      if (retrievalScore > (thresholds[other] as number) && this.canPair(member, other))
        candidateLists.add(other, member, retrievalScore)
    }
    this.squaredDeviations[member] = sumOfSquares - (sum * sum) / Math.max(1, lexicalScores.length - 1)
    return candidateLists.getMembers(member)
  }
}
