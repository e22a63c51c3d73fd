import type { AgentId } from '../agents/agent.ts'
import { REFERENCE_AGENT_IDS } from '../agents/catalog.ts'
import { memoize } from '../memoize.ts'
import { getSkillDocument } from '../skill/document.ts'
import { findLinkTextTarget } from '../skill/link-text.ts'
import type { DocumentProblem } from '../skill/problem.ts'
import { getSkillReaders, SKILL_FILE_NAME, type Skill } from '../skill/skill.ts'
import type { SkillRule, RuleContext } from './rule.ts'

/** The tested agents that rules assume, which are only the reference agents. */
export const TESTED_AGENT_IDS: readonly AgentId[] = REFERENCE_AGENT_IDS

/** Returns the installed agents that read `skill`, or all tested agents if there are none. */
export const getTargetAgents = memoize((skill: Skill): readonly AgentId[] => {
  const readers = getSkillReaders(skill)
  return readers.length > 0 ? readers : TESTED_AGENT_IDS
})

export const getSkillFileName = ({ source }: Skill) => (source.kind === 'file' ? source.fileName : SKILL_FILE_NAME)

export function isSkillPartReadable(skill: Skill, part: SkillRule['needs']): boolean {
  if (part === 'folder') return true
  if (findLinkTextTarget(skill)) return false
  const { encoding, frontMatterSpan, problems } = getSkillDocument(skill)
  if (skill.source.kind !== 'file' || encoding === 'binary') return false
  if (part === 'file') return true
  if (encoding === 'unknown') return false
  const isFatal = ({ kind }: DocumentProblem) => kind === 'header-unreadable' || kind === 'header-too-complex'
  return part === 'text' || (frontMatterSpan !== undefined && !problems.some(isFatal))
}

/** Returns the path of `name` in the directory `levels` above the skill's directory: a sibling when `levels` is 1. */
export function resolveAncestorPath({ path }: Skill, levels: number, name: string): string {
  const separator = path.startsWith('/') ? '/' : '\\'
  return [...path.split(separator).slice(0, -levels), name].join(separator)
}

/**
 * Memoizes `derive` for the most recent rule context only. A WeakMap would retain every skill's files until a full
 * garbage collection.
 */
export function memoizeByRuleContext<Value>(
  derive: (ruleContext: RuleContext) => Value,
): (ruleContext: RuleContext) => Value {
  let lastEntry: { ruleContext: RuleContext; value: Value } | undefined
  return (ruleContext) =>
    (lastEntry?.ruleContext === ruleContext ? lastEntry : (lastEntry = { ruleContext, value: derive(ruleContext) }))
      .value
}
