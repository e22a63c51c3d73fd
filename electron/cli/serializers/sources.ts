import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { ReapplyPlan } from '../../features/install/reapply-service.ts'
import type { SourceLink } from '../../features/install/source-link-service.ts'

export const serializeLinks = (links: readonly SourceLink[], source: string, isDryRun: boolean) => ({
  linked: links.map(({ skill, differingFiles }) => ({
    name: getSkillDocument(skill).name,
    path: skill.path,
    source,
    differingFiles,
  })),
  dryRun: isDryRun,
})

export const serializeReapplyPlan = (skill: Skill, { editedFiles, conflicts }: ReapplyPlan, isDryRun: boolean) => ({
  name: getSkillDocument(skill).name,
  path: skill.path,
  files: editedFiles,
  conflicts: conflicts.map(({ file, kind }) => ({ file, kind })),
  dryRun: isDryRun,
})
