import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import type { SelectionCount, Expectation, TestOutcome } from './test-outcome.ts'

/** `avoid` is a near miss that must not trigger this skill, and `other` a request for one specific other skill. */
export const CASE_KINDS = ['trigger', 'avoid', 'other'] as const
export type CaseKind = (typeof CASE_KINDS)[number]

export const MAX_CASES_PER_SKILL = 2000
/** Far above any real request. */
export const MAX_QUERY_CHARACTERS = 50_000

export interface CaseDraft {
  readonly query: string
  readonly kind: CaseKind
  readonly other?: SkillId
  /** The query comes from a private conversation, so exports omit the case. */
  readonly isPrivate?: boolean
}

/** One request in a skill's suite. A case whose `other` skill no longer exists is treated as `avoid`. */
export interface TestCase extends CaseDraft {
  readonly id: string
  readonly skillId: SkillId
}

export function getCaseExpectation({ kind, skillId, other }: Omit<TestCase, 'id' | 'query'>): Expectation {
  return kind === 'trigger'
    ? { expectedSkills: [skillId] }
    : { expectedSkills: other ? [other] : undefined, forbiddenSkills: [skillId] }
}

/** Returns the skill that should handle the request, if the case specifies one. */
export const getExpectedSkillId = ({ kind, skillId, other }: TestCase) => (kind === 'trigger' ? skillId : other)

/** What has changed since a result was measured. */
export type StaleReason = 'edited' | 'rivals' | 'model'

export interface CaseResult {
  readonly outcome: TestOutcome
  readonly counts: readonly SelectionCount[]
  /** The result is the built-in matcher's estimate or a pasted opinion, because no model is configured. */
  readonly isEstimate?: boolean
  readonly isPasted?: boolean
  readonly cause?: Message
  readonly time?: number
  readonly model?: string
  readonly stale?: StaleReason
  /** The outcome before the listing last changed. */
  readonly before?: TestOutcome
}

export interface CaseView extends TestCase {
  readonly result?: CaseResult
}
