import type { AgentId, AgentSettings } from '../agents/agent.ts'
import type { Listing } from '../agents/listing.ts'
import { FIRST_TRUNCATING_VERSION, getCharactersPerToken } from '../agents/styles/claude-code.ts'
import { MAX_BUDGET_TOKENS } from '../agents/styles/codex.ts'
import { DEFAULT_COUNT_LIMIT, getContextLimit } from '../agents/styles/openclaw.ts'
import { getAgentKind } from '../agent-id.ts'

export type BudgetSettings = Pick<AgentSettings, 'budgetFraction' | 'budgetLimit' | 'countLimit' | 'rootLimit'>

/** The settings through which a plan can change one agent's listing. */
export interface AgentLevers {
  /** Whether `skillOverrides` can list a skill by name only. */
  readonly supportsNameOnly?: boolean
  /** Whether descriptions are listed in order until the budget is exhausted, so that later skills cost nothing. */
  readonly allocatesInOrder?: boolean
  /** One version for each allocation rule in use. A plan must hold under all of them. */
  readonly ruleVersions: readonly (string | undefined)[]
  /** Returns the budget units per token. */
  getUnitsPerToken(settings: AgentSettings, contextTokens: number): number
  /** Returns the settings that give a budget of about `limit`, or the agent's maximum. Undefined if none exist. */
  createBudgetSettings?(limit: number, settings: AgentSettings, contextTokens: number): BudgetSettings
  /** Returns the limits on the number of skills that admit all of `unlimitedListing`. Undefined if they already do. */
  createCountSettings?(unlimitedListing: Listing, settings: AgentSettings): BudgetSettings | undefined
}

const FRACTION_STEPS_PER_UNIT = 200
/** The number of bundled skills depends on the installed programs. */
const COUNT_HEADROOM = 20
/** A typical value for English text. */
const CHARACTERS_PER_TOKEN = 4

const DEFAULT_LEVERS: AgentLevers = { ruleVersions: [undefined], getUnitsPerToken: () => CHARACTERS_PER_TOKEN }

const AGENT_LEVERS: Readonly<Record<AgentId, AgentLevers>> = {
  'claude-code': {
    supportsNameOnly: true,
    ruleVersions: [undefined, FIRST_TRUNCATING_VERSION],
    getUnitsPerToken: getCharactersPerToken,
    createBudgetSettings(limit, settings, contextTokens) {
      // The environment variable overrides the fraction.
      if (settings.budgetLimit) return { budgetLimit: Math.ceil(limit) }
      const contextCharacters = contextTokens * getCharactersPerToken(settings, contextTokens)
      const stepCount = Math.ceil((Math.floor(limit) * FRACTION_STEPS_PER_UNIT) / contextCharacters)
      return { budgetFraction: Math.min(1, stepCount / FRACTION_STEPS_PER_UNIT) }
    },
  },
  'copilot-cli': { ...DEFAULT_LEVERS, allocatesInOrder: true },
  openclaw: {
    ...DEFAULT_LEVERS,
    createBudgetSettings: (limit, _settings, contextTokens) => ({
      budgetLimit: Math.min(Math.ceil(limit), getContextLimit(contextTokens)),
    }),
    createCountSettings({ rows, omitted }, { countLimit = DEFAULT_COUNT_LIMIT, rootLimit = Infinity }) {
      // Skills that are not listed count toward the limit of their root too.
      const count = rows.length + omitted.length + COUNT_HEADROOM
      if (rows.length <= countLimit && count - COUNT_HEADROOM <= rootLimit) return undefined
      return { countLimit: Math.max(count, countLimit), rootLimit: Math.max(count, rootLimit) }
    },
  },
  codex: {
    ...DEFAULT_LEVERS,
    getUnitsPerToken: () => 1,
    createBudgetSettings: (limit) => ({ budgetLimit: Math.min(Math.ceil(limit), MAX_BUDGET_TOKENS) }),
  },
}

export const getAgentLevers = (agentId: AgentId): AgentLevers => AGENT_LEVERS[getAgentKind(agentId)] ?? DEFAULT_LEVERS
