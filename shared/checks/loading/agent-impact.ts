import type { AgentId } from '../../agents/agent.ts'
import { getAgentName } from '../../agents/catalog.ts'
import { getLoadResult, computeLoadResultFromBytes, type LoadResult } from '../../agents/load-result.ts'
import { createMessage, type Message } from '../../messages/message.ts'
import type { DocumentProblem } from '../../skill/problem.ts'
import type { Skill } from '../../skill/skill.ts'
import { applyEdits } from '../../skill/text-edit.ts'
import { formatQuote } from '../excerpt.ts'
import type { Severity } from '../finding.ts'
import type { RuleContext } from '../rule.ts'
import { TESTED_AGENT_IDS } from '../rule-context.ts'

export interface AgentImpact {
  readonly agents: readonly AgentId[]
  readonly severity: Severity
  readonly values: { readonly effect: Message }
}

export const collapseWhitespace = (text: string) => text.replace(/\s+/g, ' ').trim()

/** Whether the skill loads with the description that its author wrote. */
export const isLoadedCorrectly = (loadResult: LoadResult) =>
  loadResult.loads &&
  loadResult.origin === 'field' &&
  loadResult.frontMatter !== 'ignored' &&
  loadResult.fullDescription.trim() !== ''

function describeImpact(affectedAgents: readonly AgentId[], getAgentResult: (agent: AgentId) => LoadResult): Message {
  const rejectingAgents = affectedAgents.filter((agent) => !getAgentResult(agent).loads)
  const misreadingAgents = affectedAgents.filter((agent) => getAgentResult(agent).loads)
  const rejectedMessage = createMessage('check.effect.refused', { agents: rejectingAgents.map(getAgentName) })
  const loadResult = misreadingAgents[0] === undefined ? undefined : getAgentResult(misreadingAgents[0])
  if (!loadResult?.loads) return rejectedMessage
  const matchingAgents = misreadingAgents.filter((agent) => {
    const otherResult = getAgentResult(agent)
    return (
      otherResult.loads &&
      collapseWhitespace(otherResult.fullDescription) === collapseWhitespace(loadResult.fullDescription)
    )
  })
  const agents = misreadingAgents.map(getAgentName)
  const quotedDescription = matchingAgents.length === misreadingAgents.length ? formatQuote(loadResult.description) : ''
  const misreadMessage = quotedDescription
    ? createMessage('check.effect.shown', { agents, shown: quotedDescription })
    : createMessage('check.effect.misread', { agents })
  return rejectingAgents.length > 0
    ? createMessage('check.effect.both', { first: rejectedMessage, second: misreadMessage })
    : misreadMessage
}

/**
 * Returns an error that names the affected `agents`. If none is affected, returns a tip that names the tested agents
 * that would be.
 */
export function computeAgentImpact(
  agents: readonly AgentId[],
  getAgentResult: (agent: AgentId) => LoadResult,
  isAffected: (loadResult: LoadResult, agent: AgentId) => boolean = (loadResult) => !isLoadedCorrectly(loadResult),
): AgentImpact {
  const filterAffectedAgents = (candidates: readonly AgentId[]) =>
    candidates.filter((agent) => isAffected(getAgentResult(agent), agent))
  const affectedAgents = filterAffectedAgents(agents)
  if (affectedAgents.length > 0)
    return {
      agents: affectedAgents,
      severity: 'error',
      values: { effect: describeImpact(affectedAgents, getAgentResult) },
    }
  const otherAgentNames = filterAffectedAgents(TESTED_AGENT_IDS).map(getAgentName)
  const effect =
    otherAgentNames.length > 0
      ? createMessage('check.effect.others', { agents: otherAgentNames })
      : createMessage('check.effect.none')
  return { agents: [], severity: 'tip', values: { effect } }
}

/** Returns the load result of `agent` for the file contents alone, ignoring the file's name and location. */
export function getContentLoadResult(agent: AgentId, skill: Skill): LoadResult {
  const loadResult = getLoadResult(agent, skill)
  const isFileLevelFailure =
    !loadResult.loads && (loadResult.cause === 'wrong-file-name' || loadResult.cause === 'linked-file')
  return isFileLevelFailure && skill.source.kind === 'file'
    ? computeLoadResultFromBytes(agent, skill.source.bytes, skill.directoryName)
    : loadResult
}

export const computeContentImpact = ({ skill, agents }: RuleContext) =>
  computeAgentImpact(agents, (agent) => getContentLoadResult(agent, skill))

/**
 * Returns a look-up of each agent's load result after `repairedProblems` are fixed, which isolates the impact of the
 * remaining problems.
 */
export function simulateRepairs(
  { skill, doc }: RuleContext,
  repairedProblems: readonly DocumentProblem[],
): (agent: AgentId) => LoadResult {
  if (repairedProblems.length === 0 && doc.encoding === 'utf-8') return (agent) => getContentLoadResult(agent, skill)
  const edits = repairedProblems.flatMap((problem) => problem.edits)
  const bytes = new TextEncoder().encode(applyEdits(doc.text, edits))
  return (agent) => computeLoadResultFromBytes(agent, bytes, skill.directoryName)
}

/** Returns the agents that still reject the skill for one of `causes` after every unambiguous repair. */
export function findRejectingAgents(ruleContext: RuleContext, causes: readonly string[]): AgentId[] {
  const getAgentResult = simulateRepairs(ruleContext, ruleContext.doc.problems)
  return ruleContext.agents.filter((agent) => {
    const loadResult = getAgentResult(agent)
    return !loadResult.loads && causes.includes(loadResult.cause)
  })
}
