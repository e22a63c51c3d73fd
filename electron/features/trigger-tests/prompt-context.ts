import type { AgentSetup } from '../../../shared/agents/agent.ts'
import { computeListing, type ListingOptions } from '../../../shared/agents/listing.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import {
  createAgentModePrompt,
  createOpenModePrompt,
  createOpenModeEntries,
  RETRIEVED_SKILL_COUNT,
  type SkillPrompt,
} from '../../../shared/trigger-tests/skill-prompt.ts'
import { getCaseExpectation, type TestCase } from '../../../shared/trigger-tests/suite.ts'
import type { Matcher } from '../../matching/matcher.ts'

/** How the skills are presented to the model. */
export type PromptMode =
  | { readonly kind: 'open' }
  | { readonly kind: 'retrieval'; readonly matcher: Matcher; readonly limit?: number }
  | { readonly kind: 'agent'; readonly agent: AgentSetup; readonly options: ListingOptions }

export interface PromptContext {
  /** The skills, with any drafts applied. */
  readonly skills: ReadonlyMap<SkillId, Skill>
  /** The prompt that lists every selectable skill. */
  readonly fullPrompt: SkillPrompt
  /** Returns the prompt for `query`. Only retrieval mode returns a subset of `fullPrompt`. */
  getSkillPrompt(query: string): Promise<SkillPrompt>
}

export function createPromptContext(skills: readonly Skill[], promptMode: PromptMode): PromptContext {
  const fullPrompt =
    promptMode.kind === 'agent'
      ? createAgentModePrompt(computeListing(promptMode.agent, skills, promptMode.options))
      : createOpenModePrompt(createOpenModeEntries(skills))
  const skillsById = new Map(skills.map((skill) => [skill.id, skill]))
  if (promptMode.kind !== 'retrieval') return { skills: skillsById, fullPrompt, getSkillPrompt: async () => fullPrompt }
  const { matcher, limit = RETRIEVED_SKILL_COUNT } = promptMode
  let indexPromise: Promise<void> | undefined
  return {
    skills: skillsById,
    fullPrompt,
    async getSkillPrompt(query) {
      await (indexPromise ??= matcher.indexSkills(fullPrompt.entries))
      const { ranked } = await matcher.rank(query, fullPrompt.entries, { limit })
      return createOpenModePrompt(ranked.map(({ skill }) => skill))
    },
  }
}

/**
 * Returns the cases of the listed skills and of `extraSkillId`. A case that expects another skill that is not listed
 * becomes an `avoid` case.
 */
export function filterListedCases(
  promptContext: PromptContext,
  cases: readonly TestCase[],
  extraSkillId?: SkillId,
): TestCase[] {
  const listedIds = new Set(promptContext.fullPrompt.entries.map(({ skillId }) => skillId))
  return cases
    .filter(({ skillId }) => listedIds.has(skillId) || skillId === extraSkillId)
    .map((testCase) =>
      testCase.other && !listedIds.has(testCase.other) ? { ...testCase, kind: 'avoid', other: undefined } : testCase,
    )
}

export async function createTestQueries<Case extends { query: string }>(
  promptContext: PromptContext,
  cases: readonly Case[],
) {
  const testQueries: (Case & { skillPrompt: SkillPrompt })[] = []
  for (const testCase of cases)
    testQueries.push({ ...testCase, skillPrompt: await promptContext.getSkillPrompt(testCase.query) })
  return testQueries
}

/** Creates the queries that measure saved `cases`. */
export function createCaseQueries(promptContext: PromptContext, cases: readonly TestCase[]) {
  return createTestQueries(
    promptContext,
    cases.map((testCase) => ({ testCase, query: testCase.query, expect: getCaseExpectation(testCase) })),
  )
}
