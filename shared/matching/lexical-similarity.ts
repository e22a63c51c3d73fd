import type { SkillProfile } from './profile.ts'
import { TermIndex } from './term-index.ts'

/** These two weights affect retrieval and the score, not the classifier. */
const TF_IDF_WEIGHT = 0.7
const NAME_MATCH_WEIGHT = 0.25
/** The number of times that a name's terms are counted, relative to the claim's. */
const NAME_REPETITIONS = 3
/**
 * IDF is computed as if the library had this many additional skills, so that a term shared by the only two skills still
 * has weight.
 */
const IDF_SMOOTHING_COUNT = 20
/** Prevents a name that is one common word from being fully matched by any occurrence of that word. */
const NAME_SMOOTHING = 0.5

export interface LexicalComparison {
  /** The value that `computeScores` writes. */
  readonly lexicalScore: number
  /** The TF-IDF cosine similarity of the names and claims. */
  readonly textCosine: number
  /** The TF-IDF cosine similarity of the claims alone. */
  readonly claimCosine: number
  /** The Dice coefficient of all terms. It ignores IDF, which is low for the terms of a skill with many copies. */
  readonly termDice: number
  /**
   * Of the terms that distinguish one name from the other, the IDF-weighted fraction that the other skill uses. It is
   * the higher of the two directions. Terms in both names, such as a vendor prefix, do not count.
   */
  readonly distinctNameCoverage: number
}

/** Compares skills by their terms, weighted by IDF within the library. */
export class LexicalSimilarity {
  private readonly index: TermIndex
  /** By entry: the term's weight in the skill, its weight in the claim alone, and its share of the skill's name. */
  private readonly weights: Float32Array
  private readonly claimWeights: Float32Array
  private readonly nameShares: Float32Array
  /** By term ID: the entry of the `member` of `compareMembers`, or -1. */
  private readonly entriesByTermId: Int32Array
  private readonly skillCount: number

  constructor(profiles: readonly SkillProfile[]) {
    const index = new TermIndex(profiles.map(({ name: { terms }, claim }) => terms.concat(claim.terms)))
    this.index = index
    this.skillCount = profiles.length
    this.weights = new Float32Array(index.entryMembers.length)
    this.claimWeights = new Float32Array(index.entryMembers.length)
    this.nameShares = new Float32Array(index.entryMembers.length)
    this.entriesByTermId = new Int32Array(index.termCount).fill(-1)
    for (const [member, profile] of profiles.entries()) this.computeWeights(member, profile)
  }

  /** Writes the retrieval score between `member` and every skill into `scores`. */
  computeScores(member: number, scores: Float32Array): void {
    const { index, weights, nameShares } = this
    const { entryMembers } = index
    scores.fill(0)
    for (const memberEntry of index.getMemberEntries(member)) {
      const weight = TF_IDF_WEIGHT * (weights[memberEntry] as number)
      const nameShare = nameShares[memberEntry] as number
      const { from, to } = index.getSpanByEntry(memberEntry)
      for (let entry = from; entry < to; entry++) {
        const other = entryMembers[entry] as number
        scores[other] =
          (scores[other] as number) +
          weight * (weights[entry] as number) +
          NAME_MATCH_WEIGHT * (nameShare + (nameShares[entry] as number))
      }
    }
  }

  /** Compares `member` with each of `others`, in time proportional to their term counts. */
  compareMembers(member: number, others: readonly number[]): LexicalComparison[] {
    const { index, entriesByTermId } = this
    const entries = index.getMemberEntries(member)
    let nameTotal = 0
    for (const entry of entries) {
      entriesByTermId[index.entryTermIds[entry] as number] = entry
      nameTotal += this.nameShares[entry] as number
    }
    const comparisons = others.map((other) => this.compareWithLoadedEntries(other, entries.length, nameTotal))
    for (const entry of entries) entriesByTermId[index.entryTermIds[entry] as number] = -1
    return comparisons
  }

  /** Precondition: `entriesByTermId` holds the `termCount` entries of a skill whose name shares sum to `nameTotal`. */
  private compareWithLoadedEntries(other: number, termCount: number, nameTotal: number): LexicalComparison {
    const { index, entriesByTermId, weights, claimWeights, nameShares } = this
    let textCosine = 0
    let claimCosine = 0
    let sharedTermCount = 0
    let sharedNameShare = 0
    let distinctShare = nameTotal
    let coveredShare = 0
    let otherDistinctShare = 0
    let otherCoveredShare = 0
    const otherEntries = index.getMemberEntries(other)
    for (const otherEntry of otherEntries) {
      const entry = entriesByTermId[index.entryTermIds[otherEntry] as number] as number
      const otherNameShare = nameShares[otherEntry] as number
      if (entry < 0) {
        otherDistinctShare += otherNameShare
        continue
      }
      sharedTermCount++
      textCosine += (weights[entry] as number) * (weights[otherEntry] as number)
      claimCosine += (claimWeights[entry] as number) * (claimWeights[otherEntry] as number)
      const nameShare = nameShares[entry] as number
      sharedNameShare += nameShare + otherNameShare
      if (nameShare > 0 && otherNameShare > 0) {
        distinctShare -= nameShare
      } else {
        coveredShare += nameShare
        otherDistinctShare += otherNameShare
        otherCoveredShare += otherNameShare
      }
    }
    return {
      lexicalScore: TF_IDF_WEIGHT * textCosine + NAME_MATCH_WEIGHT * sharedNameShare,
      textCosine,
      claimCosine,
      termDice: (2 * sharedTermCount) / (termCount + otherEntries.length || 1),
      distinctNameCoverage: Math.max(
        computeCoverage(coveredShare, distinctShare, nameTotal),
        computeCoverage(otherCoveredShare, otherDistinctShare, this.sumNameShares(other)),
      ),
    }
  }

  private sumNameShares(member: number): number {
    let sum = 0
    // The name's terms come first.
    for (const entry of this.index.getMemberEntries(member)) {
      if (this.nameShares[entry] === 0) break
      sum += this.nameShares[entry] as number
    }
    return sum
  }

  private computeWeights(member: number, { name }: SkillProfile): void {
    const { index, weights, claimWeights, nameShares } = this
    const entries = index.getMemberEntries(member)
    // The name's terms come first, in order of first occurrence.
    const nameCounts = [...Map.groupBy(name.terms, (term) => term).values()].map(({ length }) => length)
    let sumOfSquares = 0
    let claimSumOfSquares = 0
    let nameTotal = NAME_SMOOTHING
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i] as number
      const { from, to } = index.getSpanByEntry(entry)
      const idf = Math.log((this.skillCount + IDF_SMOOTHING_COUNT) / (to - from))
      const nameCount = nameCounts[i] ?? 0
      const claimCount = (index.entryCounts[entry] as number) - nameCount
      sumOfSquares += (weights[entry] = (1 + Math.log(claimCount + NAME_REPETITIONS * nameCount)) * idf) ** 2
      if (claimCount > 0) claimSumOfSquares += (claimWeights[entry] = (1 + Math.log(claimCount)) * idf) ** 2
      if (nameCount > 0) nameTotal += nameShares[entry] = idf
    }
    for (const entry of entries) {
      weights[entry] = (weights[entry] as number) / Math.sqrt(sumOfSquares)
      claimWeights[entry] = (claimWeights[entry] as number) / (Math.sqrt(claimSumOfSquares) || 1)
      nameShares[entry] = (nameShares[entry] as number) / nameTotal
    }
  }
}

/** Absorbs the rounding error of summing `Float32Array` values. */
const SHARE_EPSILON = 1e-6

/** A name whose terms all occur in the other name is fully covered. A name without terms is not covered. */
function computeCoverage(coveredShare: number, distinctShare: number, nameTotal: number): number {
  if (nameTotal === 0) return 0
  const smoothingShare = 1 - nameTotal
  return distinctShare < SHARE_EPSILON ? 1 : coveredShare / (distinctShare + smoothingShare)
}
