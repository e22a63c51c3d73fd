import type { SkillId } from '../../skill/skill.ts'
import type { AgentRoot, AgentSettings } from '../agent.ts'

/** A candidate for a listing: a skill, a built-in skill or a command. */
export interface ListingItem {
  readonly kind: 'skill' | 'built-in' | 'command'
  readonly skillId?: SkillId
  readonly name: string
  readonly alias?: string
  /** After the agent's parsing and per-skill truncation. */
  readonly description: string
  /** The length of the end of `description` that comes from another field, such as `when_to_use`. */
  readonly suffixLength?: number
  /** A second name under which the agent's settings refer to the skill; see `findMatchingSwitches`. */
  readonly switchName?: string
  /** The root in which the agent found the item. Undefined for items that are not in a skill directory. */
  readonly root?: AgentRoot
  /** The index of `root` in the agent's roots. */
  readonly rank?: number
  /** The plugin that provides a command. */
  readonly plugin?: string
  /** The SKILL.md path as the agent formats it, or an empty string. */
  readonly file: string
  /** True if the agent's settings suppress the description. */
  readonly nameOnlyBySwitch?: boolean
}

export interface BudgetAllocation {
  /** The part of the description that fits in the budget. */
  readonly shownDescription: string
  readonly shown: 'full' | 'shortened' | 'name-only'
  /** The cost of the item as listed, in the budget's unit. */
  readonly cost: number
  /** The cost of the item with its full description. */
  readonly fullCost: number
}

export type ListingRow = ListingItem & BudgetAllocation

/** How a model activates a skill: by calling a tool with the skill's name, or by reading the skill's file. */
export type Activation =
  | { readonly by: 'tool'; readonly tool: string; readonly parameter: string; readonly isEnum: boolean }
  | { readonly by: 'reading-file' }

/** How one agent sorts, budgets and formats its listing. */
export interface ListingStyle {
  readonly unit: 'characters' | 'tokens'
  readonly activation: Activation
  /** The agent's bundled skills: name, length of the real description, our own summary, and the first version in which it can be disabled with the others. */
  readonly builtIns: readonly (readonly [name: string, length: number, summary: string, alwaysOnBefore?: string])[]
  /** Returns the location printed for a built-in skill, or undefined if the agent does not list it with `settings`. */
  readonly getBuiltInFile?: (name: string, settings: AgentSettings) => string | undefined
  /** Defined if the budget depends on the model's context size. */
  readonly getContextTokens?: (settings: AgentSettings) => number
  readonly getLimit?: (settings: AgentSettings, contextTokens: number) => number
  readonly isNamesOnly?: (settings: AgentSettings) => boolean
  readonly compareItems?: (a: ListingItem, b: ListingItem) => number
  readonly escapeText?: (text: string) => string
  /** Returns one result per item, in order. Undefined means that even the name exceeds `limit`. */
  allocateBudget(
    items: readonly ListingItem[],
    limit: number,
    settings: AgentSettings,
  ): (BudgetAllocation | undefined)[]
  formatRows(rows: readonly ListingRow[], omittedCount: number): string
}

export const createFullAllocation = (item: ListingItem, cost: number): BudgetAllocation => ({
  shown: 'full',
  shownDescription: item.description,
  cost,
  fullCost: cost,
})

export const createNameOnlyAllocation = (cost: number, fullCost: number): BudgetAllocation => ({
  shown: 'name-only',
  shownDescription: '',
  cost,
  fullCost,
})

export const computeSum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0)

/** Returns the smallest integer in [`low`, `high`] that satisfies `predicate`, which must hold for `high`. */
export function findLowerBound(low: number, high: number, predicate: (value: number) => boolean): number {
  if (low >= high) return high
  const middle = Math.floor((low + high) / 2)
  return predicate(middle) ? findLowerBound(low, middle, predicate) : findLowerBound(middle + 1, high, predicate)
}

let collator: Intl.Collator | undefined
export const compareAlphabetically = (a: string, b: string) => (collator ??= new Intl.Collator('en')).compare(a, b)

/**
 * Sorts items by the index of their source in `sources`, with unlisted sources first, and then by
 * `compareWithinSource`.
 */
export function createSourceComparator(
  sources: readonly string[],
  compareWithinSource: (a: ListingItem, b: ListingItem) => number,
) {
  const getSourceIndex = (item: ListingItem) =>
    sources.indexOf(item.root?.kind ?? (item.plugin ? 'plugin-command' : item.kind))
  return (a: ListingItem, b: ListingItem) => getSourceIndex(a) - getSourceIndex(b) || compareWithinSource(a, b)
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
}
export const createEscaper = (characters: RegExp) => (text: string) =>
  text.replace(characters, (character) => ENTITIES[character] ?? character)

/**
 * Returns the listed name. Claude Code appends the `name` field in parentheses if it differs from the directory name.
 */
export const formatItemLabel = ({ name, alias }: ListingItem) => (alias ? `${name} (${alias})` : name)

export const compareByRootRank = (a: ListingItem, b: ListingItem) => (a.rank ?? 0) - (b.rank ?? 0)

/** Codex stores its built-in skills on disk, so they are also ordinary skill items. */
export const isBuiltIn = ({ root, kind }: ListingItem) => (root?.kind ?? kind) === 'built-in'
