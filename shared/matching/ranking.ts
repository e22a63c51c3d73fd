import { computeBestItemMatch, mentionsSkill } from './exclusions.ts'
import type { Ranking } from './matching.ts'
import { computeCosineSimilarity, type IndexedText } from './indexed-text.ts'
import type { SkillProfile } from './profile.ts'
import { findExpansionTerms } from './request-expansion.ts'
import { TopKLists } from './top-k-lists.ts'
import { TermIndex } from './term-index.ts'
import { interpolateThreshold } from './threshold.ts'

const BM25_K1 = 1.6
const BM25_B = 0.75
const LEXICAL_WEIGHT = 0.48
/** Terms that only share a prefix, such as “summary” and “summarize”, get a lower weight. */
const PREFIX_MATCH = { length: 4, weight: 0.3, marker: '^' }
/**
 * An exclusion is similar to its own skill's topic, so only the score above `allowedRatio` of the claim similarity
 * counts. That excess penalizes the skill and boosts any skill that the exclusion names.
 */
const EXCLUSION_PARAMETERS = {
  allowedRatio: 0.8,
  minClaimSimilarity: 0.45,
  lexicalWeight: 1.4,
  penaltyWeight: 1,
  boostWeight: 0.3,
}
/** IDF is computed as if the library had this many additional skills. */
const IDF_SMOOTHING_COUNT = 10
/** The minimum score at which a skill is picked. */
const PICK_THRESHOLDS = { semantic: { few: 0.32, many: 0.45 }, lexical: { few: 0.1, many: 0.18 } }
/** The multilingual model gives a short request a similarity of up to this value with unrelated skills. */
const MULTILINGUAL_NOISE_SCORE = 0.48
/** The multilingual model rates these as slightly similar to everything, so they are matched lexically only. */
const SMALL_TALK =
  /^(?:(?:h(?:i|ey|ello)(?: there)?|thanks?(?: you)?|ok(?:ay)?|bye|good (?:morning|evening|night)|how are you|[你您]好|早上好|晚上好|晚安|谢谢|好的|再见|在吗)[\p{P}\s]{0,4}){1,4}$/iu

const addPrefixTerms = (terms: readonly string[]) => [
  ...terms,
  ...terms
    .filter(({ length }) => length >= PREFIX_MATCH.length)
    .map((term) => PREFIX_MATCH.marker + term.slice(0, PREFIX_MATCH.length)),
]

/** Returns indices by descending score. With a small `limit`, it uses top-k selection instead of a full sort. */
function findTopIndices(scores: Float64Array, limit = scores.length): number[] {
  if (limit >= scores.length) return [...scores.keys()].sort((x, y) => (scores[y] as number) - (scores[x] as number))
  const topList = new TopKLists(1, limit)
  scores.forEach((score, member) => score > (topList.thresholds[0] as number) && topList.add(0, member, score))
  return topList.getMembers(0)
}

/**
 * Ranks skills for a request: BM25 over each skill's claims, plus semantic similarity, minus a penalty for its
 * exclusions.
 */
export class Ranker {
  readonly profiles: readonly SkillProfile[]
  private readonly index: TermIndex
  /** The BM25 length normalization per member: a longer claim needs more occurrences of a term for the same weight. */
  private readonly lengthNorms: number[]
  /** For each exclusion, the member indices of the skills that it names. */
  private readonly referrals = new Map<IndexedText, number[]>()

  constructor(profiles: readonly SkillProfile[]) {
    this.profiles = profiles
    const lengths = profiles.map(({ name, claim }) => 2 * name.terms.length + claim.terms.length)
    const averageLength = lengths.reduce((sum, length) => sum + length, 0) / profiles.length || 1
    this.lengthNorms = lengths.map((length) => BM25_K1 * (1 - BM25_B + (BM25_B * length) / averageLength))
    this.index = new TermIndex(
      profiles.map(({ name: { terms }, claim }) => addPrefixTerms(terms.concat(terms, claim.terms))),
    )
  }

  /** `skills` must be parallel to `profiles`. */
  rank<Candidate>(request: IndexedText, skills: readonly Candidate[], limit?: number): Ranking<Candidate> {
    const lexicalScores = this.computeLexicalScores(request)
    const { scores, pickThreshold } = this.computeScores(request, lexicalScores)
    const scoredSkills = findTopIndices(scores, limit).map((member) => ({
      skill: skills[member] as Candidate,
      hasSharedTerms: lexicalScores[member] !== 0,
      score: scores[member] as number,
    }))
    const [best] = scoredSkills
    const noiseScore = request.isEnglish || best?.hasSharedTerms ? 0 : MULTILINGUAL_NOISE_SCORE
    return {
      ranked: scoredSkills.map(({ skill, score }) => ({ skill, score: Math.tanh(Math.max(0, score)) })),
      pick: best && best.score >= Math.max(pickThreshold, noiseScore) ? best.skill : null,
    }
  }

  private computeScores(
    request: IndexedText,
    lexicalScores: Float64Array,
  ): { scores: Float64Array; pickThreshold: number } {
    const scores = lexicalScores.slice()
    const similarities = this.profiles.map((profile) => computeCosineSimilarity(request, profile.embeddings))
    // Embeddings are used only if every skill has one; otherwise skills with a vector would outrank those still
    // pending.
    const useEmbeddings = !similarities.includes(undefined) && !SMALL_TALK.test(request.text)
    const requestTerms = new Set(request.terms)
    const boosts = new Map<number, number>()
    for (const [member, { exclusions }] of this.profiles.entries()) {
      const claimSimilarity = useEmbeddings ? (similarities[member] ?? 0) : 0
      const score = (scores[member] as number) + claimSimilarity
      let penalty = 0
      for (const exclusion of score > 0 ? exclusions : []) {
        const lexicalScore = EXCLUSION_PARAMETERS.lexicalWeight * computeBestItemMatch(exclusion, requestTerms) ** 2
        const exclusionScore = useEmbeddings
          ? Math.max(computeCosineSimilarity(request, exclusion) ?? 0, lexicalScore)
          : lexicalScore
        const excess =
          exclusionScore -
          EXCLUSION_PARAMETERS.allowedRatio * Math.max(claimSimilarity, EXCLUSION_PARAMETERS.minClaimSimilarity)
        if (excess <= 0) continue
        penalty = Math.max(penalty, excess)
        for (const namedMember of this.findNamedMembers(exclusion))
          boosts.set(namedMember, Math.max(boosts.get(namedMember) ?? 0, excess))
      }
      scores[member] = score * Math.max(0, 1 - EXCLUSION_PARAMETERS.penaltyWeight * penalty)
    }
    for (const [member, boost] of boosts)
      scores[member] = (scores[member] as number) + EXCLUSION_PARAMETERS.boostWeight * boost
    return {
      scores,
      pickThreshold: interpolateThreshold(
        scores.length,
        useEmbeddings ? PICK_THRESHOLDS.semantic : PICK_THRESHOLDS.lexical,
      ),
    }
  }

  private computeLexicalScores(request: IndexedText): Float64Array {
    const skillCount = this.profiles.length
    const scores = new Float64Array(skillCount)
    const requestTerms = [...new Set(request.terms)]
    const computeIdf = (documentFrequency: number) =>
      Math.log(1 + (skillCount - documentFrequency + 0.5 + IDF_SMOOTHING_COUNT) / (documentFrequency + 0.5))
    const scale = LEXICAL_WEIGHT / (computeIdf(1) * Math.sqrt(requestTerms.length + 1))
    const literalTerms = new Set(addPrefixTerms(requestTerms))
    for (const term of new Set([...literalTerms, ...findExpansionTerms(request.text)])) {
      const { from, to } = this.index.getSpanByTerm(term)
      const weight = scale * computeIdf(to - from) * (term.startsWith(PREFIX_MATCH.marker) ? PREFIX_MATCH.weight : 1)
      for (let entry = from; entry < to; entry++) {
        const member = this.index.entryMembers[entry] as number
        // A Chinese description already matches the request's own words.
        if (!literalTerms.has(term) && !this.profiles[member]?.claim.isEnglish) continue
        const termFrequency = this.index.entryCounts[entry] as number
        const saturatedFrequency =
          (termFrequency * (BM25_K1 + 1)) / (termFrequency + (this.lengthNorms[member] as number))
        scores[member] = (scores[member] as number) + weight * saturatedFrequency
      }
    }
    return scores
  }

  private findNamedMembers(exclusion: IndexedText): number[] {
    let namedMembers = this.referrals.get(exclusion)
    if (!namedMembers) {
      namedMembers = this.profiles.flatMap((profile, member) => (mentionsSkill(exclusion, profile) ? member : []))
      this.referrals.set(exclusion, namedMembers)
    }
    return namedMembers
  }
}
