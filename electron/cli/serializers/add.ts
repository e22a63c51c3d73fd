import type { BudgetCost } from '../../../shared/ipc/install.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { checkAddition, computeBudgetCosts, computeListingProjection } from '../../features/install/assess.ts'
import type { InstallPlan } from '../../features/install/install-service.ts'
import { serializePackageFinding } from './package-finding.ts'

interface AddOutcome {
  readonly isDryRun: boolean
  /** Computed only in a dry run. */
  readonly overlapsByAddition?: readonly (readonly Skill[])[]
  readonly skippedPaths: readonly string[]
}

const serializeBudgetCost = (cost: BudgetCost, t: Translate) => ({
  agent: cost.agent,
  amount: cost.amount,
  unit: cost.unit,
  adds: t(cost.adds),
  afterwards: t(cost.afterwards),
  wanted: cost.required,
  limit: cost.limit,
  crowdedOut: cost.crowdedOut,
  unseen: cost.unseen.map(({ name, why }) => ({ name, why: t(why) })),
})

export function serializeAddResult(
  plan: InstallPlan,
  { isDryRun, overlapsByAddition, skippedPaths }: AddOutcome,
  t: Translate,
) {
  const { state, additions, placement, project } = plan
  const installed = additions.map((addition, index) => {
    const { skill, conflictingSkills, skillPackage, replacement, sharedFilePlan } = addition
    const { dangers, findings } = checkAddition(addition, state.checkContext)
    return {
      name: getSkillDocument(skill).name,
      path: skill.path,
      dangers: dangers.map((finding) => serializePackageFinding(finding, t)),
      findings: findings.map((finding) => serializePackageFinding(finding, t)),
      overlaps: overlapsByAddition?.[index]?.map((other) => ({ name: getSkillDocument(other).name, path: other.path })),
      takenBy: conflictingSkills.map(({ path }) => path),
      leftOut: skillPackage.excludedPaths,
      kept: replacement?.kept,
      replaced: replacement?.replaced,
      removed: replacement?.removed,
      sharedFiles: sharedFilePlan.installed,
      skippedSharedFiles: sharedFilePlan.skipped,
    }
  })
  return {
    installed,
    dryRun: isDryRun,
    alsoReaches: placement.additionalAgents,
    budgets: computeBudgetCosts(computeListingProjection(state, plan, project)).map((cost) =>
      serializeBudgetCost(cost, t),
    ),
    skipped: skippedPaths,
  }
}

export type AddResultJson = ReturnType<typeof serializeAddResult>
