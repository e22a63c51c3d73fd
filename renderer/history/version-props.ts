import type { Version } from '../../shared/changes/version.ts'
import type { SkillHistory } from '../../shared/changes/version.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'

export interface VersionProps {
  skill: SkillSummary
  history: SkillHistory
  version: Version
}
