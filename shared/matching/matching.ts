import type { AgentId } from '../agents/agent.ts'
import type { SkillId } from '../skill/skill.ts'

/** The skill fields that the matcher reads. `SkillDocument`, `ListedSkill` and drafts all satisfy it. */
export interface SkillMetadata {
  readonly name: string
  readonly description: string
  /** Some agents identify a skill by its directory name, so another skill's exclusion may use that name too. */
  readonly directoryName?: string
}

/** UTF-16 offsets into a description; `to` is exclusive. */
export interface TextRange {
  readonly from: number
  readonly to: number
}

export type OverlapKind = 'copies' | 'same-name' | 'same-job' | 'broad-narrow' | 'confusable-names'

export interface PairScore {
  /** From 0 to 1. */
  readonly score: number
  readonly flagged: boolean
}

export interface Overlap extends PairScore {
  /** `a` sorts before `b`. */
  readonly a: SkillId
  readonly b: SkillId
  readonly kind: OverlapKind
  /** For `broad-narrow`: the skill that subsumes the other. */
  readonly broad?: SkillId
  /** The agents that load both skills. Empty if they only share a directory that no agent reads. */
  readonly agents: readonly AgentId[]
}

export interface OverlapExplanation {
  /** The competing phrases, sorted and disjoint. */
  readonly rangesA: readonly TextRange[]
  readonly rangesB: readonly TextRange[]
  /** An example request that matches both skills, derived from one description. Empty if neither has a description. */
  readonly request: string
}

export interface SimilarSkill<Candidate> extends PairScore {
  readonly skill: Candidate
}

export interface RankedSkill<Candidate> {
  readonly skill: Candidate
  /** From 0 to 1. */
  readonly score: number
}

export interface Ranking<Candidate> {
  /** Sorted by descending score. */
  readonly ranked: readonly RankedSkill<Candidate>[]
  /** Null if no skill reaches the score threshold. */
  readonly pick: Candidate | null
}

/**
 * While `indexing`, results use lexical matching only. `words-only` means that this build has no working embedding
 * model.
 */
export type MatcherStatus =
  | { readonly kind: 'ready' }
  | { readonly kind: 'indexing'; readonly done: number; readonly total: number }
  | { readonly kind: 'words-only'; readonly detail?: string }
