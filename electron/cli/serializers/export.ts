import type { ExportedSkill, ExportRecipient } from '../../../shared/export/export.ts'
import type { Translate } from '../../../shared/messages/translator.ts'

export function serializeExportResult(
  recipient: ExportRecipient,
  files: readonly string[],
  skills: readonly ExportedSkill[],
  t: Translate,
) {
  return {
    for: recipient,
    files,
    skills: skills.map((skill) => ({
      name: skill.name,
      exportedAs: skill.exportedAs,
      files: skill.files,
      sharedFiles: skill.sharedFiles,
      bytes: skill.bytes,
      omissions: skill.omissions.map(({ file, why, lines }) => ({ file, why, lines })),
      adjustments: skill.adjustments.map((adjustment) => t(adjustment)),
      isManualOnly: skill.isManualOnly,
    })),
  }
}
