import { dedupeByName } from '../name-order.ts'
import { replaceSkillText, type Skill, type SkillId } from '../skill/skill.ts'
import { getAgentSettings, type AgentId, type AgentSettings, type AgentSetup, type DenyRule } from './agent.ts'
import { findDenyRule, findToolDenyRule } from './deny-rules.ts'
import { truncateTextLikeClaude } from './loaders/claude-code.ts'
import { getListingStyle } from './presentation.ts'
import { selectSkills, type OmittedSkill, type SkillItem, type SelectionOptions } from './selection.ts'
import { isBuiltIn, computeSum, type BudgetAllocation, type ListingItem, type ListingRow } from './styles/style.ts'
import { findEffectiveSwitch } from './switches.ts'
import { isVersionAtLeast } from './version.ts'

export type { OmissionReason, OmittedSkill } from './selection.ts'
export type { ListingRow } from './styles/style.ts'

export interface ListingOptions extends SelectionOptions {
  readonly contextTokens?: number
}

export type ListedSkill = SkillItem & BudgetAllocation

export interface Budget {
  readonly unit: 'characters' | 'tokens'
  /** Undefined if the agent has no listing budget. */
  readonly limit?: number
  /** The model context size that `limit` assumes, if `limit` depends on it. */
  readonly contextTokens?: number
  readonly used: number
  /** The cost of listing every item with its full description. */
  readonly required: number
  /** The part of `used` that the agent's built-in skills consume. */
  readonly builtIn: number
}

/** The skill listing that one agent sends to its model, in one project or outside any project. */
export interface Listing {
  readonly agent: AgentId
  readonly project?: string
  /** The subset of `rows` that are skills on disk. */
  readonly entries: readonly ListedSkill[]
  /** Every item sent to the model, in order: skills, built-in skills and commands. */
  readonly rows: readonly ListingRow[]
  readonly omitted: readonly OmittedSkill[]
  /** The `entries` that the model sees, but that the agent refuses to load, with the rule that applies. */
  readonly blocked: ReadonlyMap<SkillId, DenyRule>
  readonly budget: Budget
  /** True if the agent never lists descriptions, regardless of the budget. */
  readonly namesOnly: boolean
}

/**
 * Returns commands and built-in skills. A built-in gets a placeholder description of the real length, so that the
 * budget is accurate.
 */
function getNonSkillItems(agent: AgentId, settings: AgentSettings, hasBuiltInsOnDisk: boolean): ListingItem[] {
  if (settings.allDisabledBy || findToolDenyRule(settings)) return []
  // Of two commands with the same name, the first wins.
  const commands = dedupeByName(settings.commands ?? [])
  const { getBuiltInFile = () => '' } = getListingStyle(agent)
  const builtIns = getListingStyle(agent).builtIns.filter(
    ([, , , alwaysOnBefore]) =>
      (alwaysOnBefore && !isVersionAtLeast(settings.version, alwaysOnBefore)) ||
      !(settings.builtInsDisabledBy || hasBuiltInsOnDisk),
  )
  return [
    ...commands.map(({ name, description, plugin }): ListingItem => ({
      kind: 'command',
      name,
      description,
      plugin,
      file: '',
    })),
    ...builtIns.flatMap(([name, length]): ListingItem[] => {
      const file = getBuiltInFile(name, settings)
      return file === undefined ? [] : [{ kind: 'built-in', name, description: 'x'.repeat(length), file }]
    }),
  ].flatMap((item) => {
    const state = findEffectiveSwitch(agent, settings, item.name)?.state ?? 'on'
    const description = settings.descriptionCap
      ? truncateTextLikeClaude(item.description, settings.descriptionCap)
      : item.description
    return state === 'on' || state === 'name-only'
      ? { ...item, description, nameOnlyBySwitch: state === 'name-only' }
      : []
  })
}

/**
 * Copies the properties explicitly, because spreading two objects dominates the run time for a listing of 10,000
 * skills.
 */
function createRow(item: ListingItem, { shown, shownDescription, cost, fullCost }: BudgetAllocation): ListingRow {
  const { kind, skillId, name, alias, switchName, description, root, file, nameOnlyBySwitch } = item
  return {
    kind,
    skillId,
    name,
    alias,
    switchName,
    description,
    root,
    file,
    nameOnlyBySwitch,
    shown,
    shownDescription,
    cost,
    fullCost,
  }
}

function applyBuiltInSummary(agent: AgentId, row: ListingRow): ListingRow {
  const description = getListingStyle(agent).builtIns.find(([name]) => name === row.name)?.[2] ?? ''
  return { ...row, description, shownDescription: description.slice(0, row.shownDescription.length) }
}

/** An alias is listed only if no other item uses it as a name or alias. */
function removeConflictingAliases(items: ListingItem[]): ListingItem[] {
  if (!items.some(({ alias }) => alias)) return items
  const usedNames = new Set(items.map(({ name }) => name))
  return items.map((item) => {
    if (!item.alias) return item
    if (usedNames.has(item.alias)) return { ...item, alias: undefined }
    usedNames.add(item.alias)
    return item
  })
}

const isSkillItem = (item: ListingItem): item is SkillItem => item.kind === 'skill'

/** Returns `agent` with `changes` applied to its settings in `project`, to predict the listing after an edit. */
export function overrideAgentSettings(
  agent: AgentSetup,
  changes: Partial<AgentSettings>,
  project?: string,
): AgentSetup {
  return { ...agent, settings: { ...getAgentSettings(agent, project), ...changes }, projectSettings: {} }
}

export function computeListing(agent: AgentSetup, skills: readonly Skill[], options: ListingOptions = {}): Listing {
  const style = getListingStyle(agent.id)
  const settings = getAgentSettings(agent, options.project)
  const { selected, omitted, usedNames } = selectSkills(agent, skills, options)
  const hasBuiltInsOnDisk = selected.some(isBuiltIn)
  const nonSkillItems = getNonSkillItems(agent.id, settings, hasBuiltInsOnDisk).filter(
    ({ name }) => !usedNames.has(name),
  )
  const items = removeConflictingAliases([...selected, ...nonSkillItems].sort(style.compareItems ?? (() => 0)))

  const contextTokens = style.getContextTokens && (options.contextTokens ?? style.getContextTokens(settings))
  const limit = style.getLimit?.(settings, contextTokens ?? 0)
  const allocations = style.allocateBudget(items, limit ?? Infinity, settings)
  const rows: ListingRow[] = []
  for (const [index, item] of items.entries()) {
    const allocation = allocations[index]
    if (allocation)
      rows.push(
        item.kind === 'built-in'
          ? applyBuiltInSummary(agent.id, createRow(item, allocation))
          : createRow(item, allocation),
      )
    else if (isSkillItem(item)) omitted.push({ skillId: item.skillId, name: item.name, reason: 'no-room' })
  }
  const builtIns = rows.filter(isBuiltIn)
  const blocked = new Map<SkillId, DenyRule>()
  for (const item of selected) {
    const denyRule = findDenyRule(settings, item)
    if (denyRule) blocked.set(item.skillId, denyRule)
  }
  return {
    agent: agent.id,
    project: options.project,
    entries: rows.filter((row): row is ListedSkill => isSkillItem(row)),
    rows,
    omitted,
    blocked,
    namesOnly: style.isNamesOnly?.(settings) ?? false,
    budget: {
      unit: style.unit,
      limit,
      contextTokens,
      used: computeSum(rows.map((row) => row.cost)),
      required: computeSum(rows.map((row) => row.fullCost)),
      builtIn: computeSum(builtIns.map((row) => row.cost)),
    },
  }
}

/**
 * Returns the names of the skills whose description is truncated or dropped, or that are omitted entirely, because of
 * the budget.
 */
export function getOverBudgetSkillNames({ entries, omitted, namesOnly }: Listing): string[] {
  const truncatedEntries = namesOnly
    ? []
    : entries.filter(({ shown, nameOnlyBySwitch }) => shown !== 'full' && !nameOnlyBySwitch)
  return [...truncatedEntries, ...omitted.filter(({ reason }) => reason === 'no-room')].map(({ name }) => name)
}

export const isOverBudget = (listing: Listing) => getOverBudgetSkillNames(listing).length > 0

/** Returns `skills` with the SKILL.md of `skillId` replaced by `text`, as input for `computeListing`. */
export function applyDraft(skills: readonly Skill[], skillId: SkillId, text: string): Skill[] {
  return skills.map((skill) => (skill.id === skillId ? replaceSkillText(skill, text) : skill))
}
