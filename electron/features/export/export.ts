import path from 'node:path'
import type { Message } from '../../../shared/messages/message.ts'
import type { ExportedSkill, ExportFormat } from '../../../shared/export/export.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { writeZip, type ZipEntry } from '../../platform/write-zip.ts'

export interface ExportBundle {
  readonly summary: ExportedSkill
  readonly entries: readonly ZipEntry[]
}

export function createBlockedBundle(skill: Skill, blockingError: Message, isManualOnly?: boolean): ExportBundle {
  const { name } = getSkillDocument(skill)
  const contents = { files: [], sharedFiles: [], bytes: 0, omissions: [], adjustments: [] }
  return {
    entries: [],
    summary: { skillId: skill.id, name, exportedAs: name, ...contents, isManualOnly, blockingError },
  }
}

export const getFileStem = ({ summary }: ExportBundle) => path.posix.basename(summary.exportedAs)

/** Deduplicates entries by path, because a shared file or a nested skill can be in several bundles. */
export function writeCombinedArchive(file: string, bundles: readonly ExportBundle[]): Promise<void> {
  const entriesByPath = new Map(bundles.flatMap(({ entries }) => entries.map((entry) => [entry.path, entry] as const)))
  return writeZip(file, entriesByPath.values())
}

/** Writes one archive per skill. Appends a numeric suffix instead of overwriting an existing file. */
export async function writeSeparateArchives(
  directory: string,
  bundles: readonly ExportBundle[],
  format: ExportFormat,
): Promise<string[]> {
  const writtenFiles: string[] = []
  for (const bundle of bundles.filter(({ summary }) => !summary.blockingError)) {
    const stem = path.join(directory, getFileStem(bundle))
    let file = `${stem}.${format}`
    for (let suffix = 2; lstatIfExists(file); suffix++) file = `${stem} (${suffix}).${format}`
    await writeCombinedArchive(file, [bundle])
    writtenFiles.push(file)
  }
  return writtenFiles
}
