import { getAuthorText } from '../../../shared/overlaps/generated-sentences.ts'
import { extractOwnRequests } from '../../../shared/overlaps/own-requests.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'

/** Returns requests that belong to `skill` alone: its test cases or, if it has none, those in its description. */
export function listOwnRequests(
  suites: SuiteStore,
  skill: Skill,
  competitors: readonly Skill[],
  contestedRequest: string,
): string[] {
  const testedQueries = suites
    .getCases(skill.id)
    .filter(({ kind, query }) => kind === 'trigger' && query !== contestedRequest.trim())
    .map(({ query }) => query)
  if (testedQueries.length > 0) return testedQueries
  const competitorTexts = competitors.map((other) => getAuthorText(getSkillDocument(other).description))
  return extractOwnRequests(getSkillDocument(skill).description, [contestedRequest, ...competitorTexts].join('\n'))
}
