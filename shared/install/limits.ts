/** An archive that exceeds any of these limits is rejected before extraction. */
export interface ArchiveLimits {
  readonly archiveBytes: number
  readonly entries: number
  readonly unpackedBytes: number
  /** The maximum compression ratio. Text compresses about 4:1, and only padding reaches 200:1. */
  readonly ratio: number
}

export const ARCHIVE_LIMITS: ArchiveLimits = {
  archiveBytes: 200_000_000,
  entries: 20_000,
  unpackedBytes: 500_000_000,
  ratio: 200,
}

/** Only a repository's skills are extracted, so the archive may be larger. */
export const REPOSITORY_LIMITS: ArchiveLimits = { ...ARCHIVE_LIMITS, entries: 200_000, unpackedBytes: 2_000_000_000 }

/** The largest real skill has a few hundred files. */
export const MAX_FILES_PER_SKILL = 2_000

export const toMegabytes = (bytes: number) => Math.round(bytes / 1e6)
