import { areBytesEqual } from '../bytes-equal.ts'
import { hasSecretsFileName } from '../secrets/files.ts'
import { redactFile } from '../secrets/redact.ts'
import { SKILL_FILE_NAME } from '../skill/skill.ts'
import { createCollisionPredicate, type FileSet, type SkillFile } from './files.ts'
import type { BaseSet } from './merge.ts'

export interface Replacement {
  /** The directory's files after the replacement. */
  readonly files: FileSet
  /** Installed files that are retained although the new skill lacks them or has another version. */
  readonly kept: readonly string[]
  /** Installed files that are overwritten. */
  readonly replaced: readonly string[]
  /** Unedited files of the previous source, and files whose path the new skill needs. */
  readonly removed: readonly string[]
}

/**
 * Replaces the author's files and retains the user's. Without `base`, every file absent from `incomingFiles` counts as
 * the user's.
 */
export function computeReplacement(
  installedFiles: FileSet,
  incomingFiles: FileSet,
  base: BaseSet | undefined,
  computeHash: (bytes: Uint8Array) => string,
): Replacement {
  const hasCollision = createCollisionPredicate(incomingFiles.keys())
  function classifyFile(file: string, { bytes }: SkillFile) {
    const incomingBytes = incomingFiles.get(file)?.bytes
    if (areBytesEqual(bytes, incomingBytes)) return 'unchanged'
    const isEdited = base?.get(file)?.hash !== computeHash(bytes)
    const redacted = hasSecretsFileName(file) ? undefined : redactFile(file, bytes)
    if (!incomingBytes) return !hasCollision(file) && (isEdited || !redacted) ? 'kept' : 'removed'
    // An export of this same file differs only in its masked secrets.
    if (areBytesEqual(redacted, incomingBytes)) return 'kept'
    return isEdited && redacted !== bytes && file !== SKILL_FILE_NAME ? 'kept' : 'replaced'
  }
  const files = new Map(incomingFiles)
  const outcomes: Record<ReturnType<typeof classifyFile>, string[]> = {
    unchanged: [],
    kept: [],
    replaced: [],
    removed: [],
  }
  for (const [file, content] of installedFiles) {
    const outcome = classifyFile(file, content)
    outcomes[outcome].push(file)
    if (outcome === 'kept') files.set(file, content)
  }
  return { files, kept: outcomes.kept, replaced: outcomes.replaced, removed: outcomes.removed }
}
