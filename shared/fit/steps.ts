import { getAgentSettings, type AgentSetup } from '../agents/agent.ts'
import { getOverBudgetSkillNames, type Listing } from '../agents/listing.ts'
import { createAmountMessage } from '../agents/messages.ts'
import { formatTruncatedList } from '../checks/excerpt.ts'
import { createMessage, type Message } from '../messages/message.ts'
import { getAgentLevers } from './levers.ts'
import type { FitEntry, FitPlan } from './plan.ts'
import { getAgentKind } from '../agent-id.ts'

/** The values of `kind` are public in `fit --json`. */
export interface FitStep {
  readonly kind: 'show-descriptions' | 'raise-budget' | 'restore-description' | 'name-only' | 'disable'
  readonly message: Message
  /** The names of the skills that the step changes. */
  readonly skills?: readonly string[]
}

export interface FitSummary {
  readonly steps: readonly FitStep[]
  /** What the model receives after the plan. */
  readonly outcome: Message
  /** The tokens that the plan adds to each conversation. */
  readonly addedTokens: number
  /** Whether `allowsDisabling` has an effect for this agent. */
  readonly canDisable: boolean
  /** Why the goal is not reached, and what else would reach it. Empty if it is reached. */
  readonly limitations: readonly Message[]
}

const formatNumber = (value: number) => value.toLocaleString('en', { maximumFractionDigits: 1 })
export const countFullDescriptions = ({ entries }: Listing) => entries.filter(({ shown }) => shown === 'full').length

function createSkillSteps(
  kind: 'restore-description' | 'name-only' | 'disable',
  entries: readonly FitEntry[],
): FitStep[] {
  const skills = entries.map(({ name }) => name)
  const message = createMessage(`fit.step.${kind}`, { count: skills.length, names: formatTruncatedList(skills) })
  return skills.length > 0 ? [{ kind, message, skills }] : []
}

function createLimitations(
  agent: AgentSetup,
  plan: FitPlan,
  hasPins: boolean,
  unmetNames: readonly string[],
): Message[] {
  const names = hasPins ? unmetNames : getOverBudgetSkillNames(plan.after)
  if (names.length === 0) return []
  const { limit = 0, unit, required } = plan.after.budget
  const values = { agent: agent.name, count: names.length, names: formatTruncatedList(names) }
  const advice =
    getAgentKind(agent.id) === 'copilot-cli'
      ? createMessage('fit.advice.copilot', { size: String(Math.ceil(required / 1000) * 1000) })
      : createMessage(getAgentKind(agent.id) === 'claude-code' ? 'fit.advice.claude' : 'fit.advice.general')
  return [createMessage('fit.unreachable', { ...values, limit: createAmountMessage(limit, unit) }), advice]
}

/** `unmetNames` are the names of `plan.unmetIds`. */
export function summarizeFitPlan(
  agent: AgentSetup,
  plan: FitPlan,
  { hasPins, unmetNames }: { hasPins: boolean; unmetNames: readonly string[] },
): FitSummary {
  const { before, after, budgetSettings } = plan
  const { unit, contextTokens } = after.budget
  const levers = getAgentLevers(agent.id)
  const unitsPerToken = levers.getUnitsPerToken(getAgentSettings(agent, after.project), contextTokens ?? 0)
  const addedTokens = Math.round((after.budget.used - before.budget.used) / unitsPerToken)
  const cost =
    addedTokens > 0 && contextTokens
      ? createMessage('fit.cost', {
          tokens: formatNumber(Number(addedTokens.toPrecision(2))),
          percent: formatNumber(Math.max(0.1, (100 * addedTokens) / contextTokens)),
          context: formatNumber(contextTokens),
        })
      : undefined
  const steps: FitStep[] = []
  if (plan.enablesDescriptions)
    steps.push({
      kind: 'show-descriptions',
      message: createMessage('fit.step.show-descriptions', { agent: agent.name }),
    })
  if (budgetSettings?.countLimit)
    steps.push({
      kind: 'raise-budget',
      message: createMessage('fit.step.raise-count', { count: budgetSettings.countLimit }),
    })
  if (budgetSettings && after.budget.limit !== before.budget.limit) {
    const limits = {
      before: formatNumber(before.budget.limit ?? 0),
      after: createAmountMessage(after.budget.limit ?? 0, unit),
    }
    steps.push({ kind: 'raise-budget', message: createMessage('fit.step.raise-budget', limits) })
  }
  // The last step that enlarges the listing states the cost.
  const costlyStep = cost && steps.pop()
  if (costlyStep)
    steps.push({ ...costlyStep, message: createMessage('fit.step.withCost', { step: costlyStep.message, cost }) })
  steps.push(
    ...createSkillSteps('restore-description', plan.restoredSkills),
    ...createSkillSteps('name-only', plan.nameOnlySkills),
    ...createSkillSteps('disable', plan.disabledSkills),
  )
  const outcome = createMessage(steps.length > 0 ? 'fit.outcome' : 'fit.outcome.unchanged', {
    agent: agent.name,
    before: countFullDescriptions(before),
    after: countFullDescriptions(after),
    total: after.entries.length + after.omitted.filter(({ reason }) => reason === 'no-room').length,
  })
  return {
    steps,
    outcome,
    addedTokens,
    canDisable: agent.switchFile !== undefined && !levers.supportsNameOnly,
    limitations: createLimitations(agent, plan, hasPins, unmetNames),
  }
}
