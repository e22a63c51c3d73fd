import type { AgentId } from '../../agents/agent.ts'
import type { LoadResult } from '../../agents/load-result.ts'
import { createMessage, type MessageId } from '../../messages/message.ts'
import type { DocumentProblem, ProblemKind } from '../../skill/problem.ts'
import { formatQuote } from '../excerpt.ts'
import type { Fix, Report, RuleId, SkillRule, RuleContext } from '../rule.ts'
import {
  computeAgentImpact,
  isLoadedCorrectly,
  collapseWhitespace,
  simulateRepairs,
  type AgentImpact,
} from './agent-impact.ts'

interface ProblemRuleOptions {
  readonly id: ProblemKind & RuleId
  readonly description: string
  /** The label of the automatic fix, used when the parser has an unambiguous repair. */
  readonly fixLabel?: MessageId
  readonly isApplicable?: (ruleContext: RuleContext) => boolean
  readonly getChoices?: (ruleContext: RuleContext, problem: DocumentProblem) => Fix[]
}

const computeSignature = (loadResult: LoadResult) =>
  loadResult.loads
    ? `${collapseWhitespace(loadResult.fullDescription)} ${loadResult.hidden} ${isLoadedCorrectly(loadResult)}`
    : loadResult.cause

/**
 * A problem may affect an agent alone or only in combination: OpenCode repairs an unquoted colon, but not after a
 * byte-order mark.
 */
function computeProblemImpact(
  ruleContext: RuleContext,
  ruleProblems: readonly DocumentProblem[],
  otherProblems: readonly DocumentProblem[],
): AgentImpact {
  const getIsolatedResult = simulateRepairs(ruleContext, otherProblems)
  const getRepairedResult = simulateRepairs(ruleContext, ruleContext.doc.problems)
  const differsFromRepaired = (loadResult: LoadResult, agent: AgentId) =>
    computeSignature(loadResult) !== computeSignature(getRepairedResult(agent))
  if (otherProblems.length === 0 || ruleContext.doc.encoding !== 'utf-8')
    return computeAgentImpact(ruleContext.agents, getIsolatedResult, differsFromRepaired)
  const [getCurrentResult, getResultAfterFix] = [
    simulateRepairs(ruleContext, []),
    simulateRepairs(ruleContext, ruleProblems),
  ]
  const failsOnlyInCombination = (agent: AgentId) =>
    !differsFromRepaired(getIsolatedResult(agent), agent) &&
    computeSignature(getCurrentResult(agent)) !== computeSignature(getResultAfterFix(agent))
  return computeAgentImpact(
    ruleContext.agents,
    (agent) => (failsOnlyInCombination(agent) ? getCurrentResult : getIsolatedResult)(agent),
    differsFromRepaired,
  )
}

/** Creates a rule for one kind of parse problem. The agents' load results determine the severity. */
export function createProblemRule({
  id,
  description,
  fixLabel,
  isApplicable,
  getChoices,
}: ProblemRuleOptions): SkillRule {
  function check(ruleContext: RuleContext): Report | undefined {
    const { problems } = ruleContext.doc
    const firstProblem = problems.find(({ kind }) => kind === id)
    if (!firstProblem || isApplicable?.(ruleContext) === false) return undefined
    const ruleProblems = problems.filter(({ kind }) => kind === id)
    const otherProblems = problems.filter(({ kind }) => kind !== id)
    const ambiguousProblem = ruleProblems.find(({ edits }) => edits.length === 0)
    const impact = ambiguousProblem
      ? computeAgentImpact(ruleContext.agents, simulateRepairs(ruleContext, otherProblems))
      : computeProblemImpact(ruleContext, ruleProblems, otherProblems)
    const reportedProblem = ambiguousProblem ?? firstProblem
    const values = { ...impact.values, field: formatQuote(reportedProblem.field ?? '') }
    if (ambiguousProblem || !fixLabel)
      return { ...impact, values, range: reportedProblem, choices: getChoices?.(ruleContext, reportedProblem) }
    return {
      ...impact,
      values,
      range: reportedProblem,
      automaticFix: { label: createMessage(fixLabel), edits: ruleProblems.flatMap(({ edits }) => edits) },
    }
  }
  return { id, description, severity: 'error', needs: 'text', check }
}
