import type { UnusableCause } from '../../skill/skill.ts'
import type { Report, RuleContext } from '../rule.ts'

/** Returns a base report if the skill's source is unusable for one of `causes`. */
export function createUnusableReport({ skill, agents }: RuleContext, ...causes: UnusableCause[]): Report | undefined {
  const { source } = skill
  if (source.kind !== 'unusable' || !causes.includes(source.cause)) return undefined
  return { agents, values: { detail: source.detail ?? '' } }
}
