import type { BackupOmission, BackupSummary, RestoreSummary } from '../../../shared/backup/backup.ts'

const serializeOmission = ({ file, why }: BackupOmission) => ({ file, why })

/** `file` is undefined for a dry run. */
export function serializeBackup(summary: BackupSummary, file: string | undefined, isEncrypted: boolean) {
  return {
    file,
    skills: summary.skills,
    versions: summary.versions,
    tests: summary.tests,
    sets: summary.sets,
    bytes: summary.bytes,
    omissions: summary.omissions.map(serializeOmission),
    encrypted: isEncrypted,
  }
}

export function serializeRestore(summary: RestoreSummary, isRestored: boolean) {
  return {
    restored: isRestored,
    createdAt: summary.createdAt,
    skills: summary.skills.map(({ name, outcome, location }) => ({ name, outcome, location })),
    otherPaths: summary.otherPaths,
    missingAgents: summary.missingAgents,
    missingProjects: summary.missingProjects,
    omissions: summary.omissions.map(serializeOmission),
  }
}
