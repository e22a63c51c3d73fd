import fs from 'node:fs'
import path from 'node:path'
import type { FileSet, SkillFile } from '../../../shared/install/files.ts'
import { isKeyFile } from '../../../shared/secrets/files.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import type { ExportOmission } from '../../../shared/export/export.ts'
import { createSecretOmission } from '../../../shared/export/secret-omission.ts'
import { findRelativePaths } from '../../../shared/export/references.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import { isOsMetadataFile, isWithin, SKIPPED_DIRECTORIES } from '../../platform/paths.ts'
import { resolveSymlink } from '../../library/read-directory.ts'

/**
 * Returns the files of `skill` that may be exported. A symlink to another of its files is replaced by that file; other
 * symlinks are not followed.
 */
export function packSkill(skill: Skill, redact = redactFile): { files: FileSet; omissions: ExportOmission[] } {
  const installedFiles = readInstalledFiles(skill)
  const files = new Map<string, SkillFile>()
  const omissions: ExportOmission[] = []
  for (const [file, { bytes, executable, mode }] of installedFiles.files) {
    if (isOsMetadataFile(file) || file.endsWith('.pyc')) continue
    const redactedBytes = redact(file, bytes)
    if (redactedBytes) files.set(file, { bytes: redactedBytes, executable, mode })
    if (redactedBytes !== bytes) omissions.push(createSecretOmission(file, bytes, redactedBytes))
  }
  for (const file of installedFiles.otherEntries) {
    const location = path.join(skill.path, file)
    const isLink = lstatIfExists(location)?.isSymbolicLink()
    const target = isLink && files.get(path.relative(skill.path, resolveSymlink(location)).replaceAll(path.sep, '/'))
    const isSkippedDirectory = SKIPPED_DIRECTORIES.has(path.basename(file))
    if (target && !isKeyFile(file)) files.set(file, target)
    else omissions.push({ file, why: isSkippedDirectory ? 'working' : isLink ? 'link' : 'unreadable' })
  }
  return { files, omissions }
}

/** Lists the files outside `skill` that its SKILL.md references, which an archive of the skill alone omits. */
export function listExternalReferences(skill: Skill, files: FileSet): ExportOmission[] {
  const references = findRelativePaths(files.get(SKILL_FILE_NAME)?.bytes ?? new Uint8Array(), false)
  return references.flatMap((file) => {
    const location = path.resolve(skill.path, file)
    const isExternalFile = !isWithin(skill.path, location) && fs.existsSync(location) && fs.statSync(location).isFile()
    return isExternalFile ? { file, why: 'not-uploaded' as const } : []
  })
}
