import path from 'node:path'
import type { Relocation } from '../../../shared/changes/change.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import type { SymlinkRecord } from '../history/version-store.ts'
import type { ChangePlan } from './change-plan.ts'
import { planRetargetLink } from './plan-directories.ts'

/** The inverse of `planWrapInDirectory`. `directory` must contain only its skill file. */
export function planExtractSkillFile(plan: ChangePlan, directory: string, file: string): void {
  plan.movePath(path.join(directory, SKILL_FILE_NAME), file)
  plan.putNode(directory, plan.getPlannedNode(directory), null)
  plan.transferKey(directory, { path: file, kind: 'lone-file', links: [] })
}

/** The inverse of `planUnnest`. The directory itself is moved, because history identifies a skill by its inode. */
export function planNest(
  plan: ChangePlan,
  outerDirectory: string,
  relocation: Relocation,
  links: readonly SymlinkRecord[],
): void {
  const { to: innerDirectory, outerEntries = [] } = relocation
  const node = plan.getPlannedNode(outerDirectory)
  const tempPath = `${outerDirectory}-${plan.id.slice(0, 8)}`
  plan.movePath(outerDirectory, tempPath)
  plan.putNode(outerDirectory, null, node)
  plan.movePath(tempPath, innerDirectory)
  for (const name of outerEntries) {
    if (plan.getPlannedNode(path.join(innerDirectory, name)))
      plan.movePath(path.join(innerDirectory, name), path.join(outerDirectory, name))
  }
  plan.transferKey(outerDirectory, {
    path: innerDirectory,
    kind: 'folder',
    links: links.map((link) => planRetargetLink(plan, link, innerDirectory)),
  })
}
