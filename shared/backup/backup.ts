/** Causes that apply only to a backup without a password. */
export const WITHHELD_CAUSES = ['keys', 'masked', 'history', 'source', 'test', 'draft', 'label', 'repository'] as const
export const OMISSION_CAUSES = [
  ...WITHHELD_CAUSES,
  'working',
  'link',
  'unreadable',
  'damaged',
  'no-links',
  'reference',
  'possibly-masked',
] as const

/** An item that a backup does not contain, or a restore does not create, in its original form. */
export interface BackupOmission {
  /** Starts with the name of its skill or collection. */
  readonly file: string
  readonly why: (typeof OMISSION_CAUSES)[number]
}

export interface BackupSummary {
  readonly skills: number
  readonly versions: number
  readonly tests: number
  readonly sets: number
  readonly bytes: number
  readonly omissions: readonly BackupOmission[]
}

export interface BackupPreview extends BackupSummary {
  /** The additional omissions if the backup is saved without a password. */
  readonly withheld: readonly BackupOmission[]
}

export type RestoreOutcome =
  | 'new'
  /** Already installed. */
  | 'same'
  /** Already installed, and gains files or symlinks. */
  | 'completed'
  /** Already installed, and gains the backup's enablement settings. */
  | 'configured'
  /** Installed and modified since. The backup's files become a version in its history. */
  | 'edited'
  /** Deferred by an earlier restore, and now moved into its project. */
  | 'moved'
  /** Restored at another path, because its original path has different content. */
  | 'relocated'
  // The last three are restored but disabled, for the cause that they name.
  | 'name-taken'
  | 'no-project'
  | 'no-agent'

export interface RestoreSummary {
  readonly createdAt: string
  readonly skills: readonly { name: string; outcome: RestoreOutcome; location: string }[]
  /** Created paths that contain no skill, such as shared files. */
  readonly otherPaths: readonly string[]
  /** Agents that had skills in the backup and are not installed on this host. */
  readonly missingAgents: readonly string[]
  readonly missingProjects: readonly string[]
  readonly omissions: readonly BackupOmission[]
}

/** A project in the backup that matches no local path, while `candidates` have the same base name. */
export interface ProjectQuestion {
  readonly project: string
  readonly candidates: readonly string[]
  /** The names of the project's skills in the backup. */
  readonly skills: readonly string[]
}
