import path from 'node:path'
import { readCodexFiles } from '../../../shared/agents/codex-files.ts'
import type { FileSet, SkillFile } from '../../../shared/install/files.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { convertSkillForUpload, hasManualOnlyField } from '../../../shared/export/upload.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { getSkillDocument, parseSkillDocument } from '../../../shared/skill/document.ts'
import { SKILL_FILE_NAME, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import { isSkillFile } from '../../changes/history/tree.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import type { LibraryState } from '../../library/state.ts'
import { createBlockedBundle, type ExportBundle } from './export.ts'
import { listExternalReferences, packSkill } from './pack.ts'

/** Reported by users and not documented, so exceeding it does not block the export. */
const MAX_UPLOAD_FILES = 200

/** Claude rejects an archive that contains a second SKILL.md. */
function renameNestedSkillFiles(files: FileSet, adjustments: Message[]): [string, SkillFile][] {
  return [...files].map(([file, content]) => {
    if (!isSkillFile(path.posix.basename(file))) return [file, content]
    let newPath = `${file}.txt`
    while (files.has(newPath)) newPath += '.txt'
    adjustments.push(createMessage('export.innerRenamed', { file, to: newPath }))
    return [newPath, content]
  })
}

export function createClaudeBundle(skill: Skill, usedNames: Set<string>, isManualOnly: boolean): ExportBundle {
  const { files: packedFiles, omissions } = packSkill(skill)
  const { name } = getSkillDocument(skill)
  const skillFileName =
    skill.source.kind === 'file' && !skill.isStandaloneFile ? skill.source.fileName : SKILL_FILE_NAME
  const skillFile = packedFiles.get(skillFileName)
  if (!skillFile) throw new UserFacingError('export.unreadable')
  const { text, encoding } = decodeBytes(skillFile.bytes)
  const upload = convertSkillForUpload(parseSkillDocument(text, skill.directoryName, encoding), (candidateName) =>
    usedNames.has(candidateName),
  )
  usedNames.add(upload.name)
  const adjustments = [...(isManualOnly ? [createMessage('export.becomesAutomatic')] : []), ...upload.adjustments]
  const files = new Map<string, SkillFile>([
    [SKILL_FILE_NAME, { bytes: Buffer.from(upload.text), executable: false }],
    ...renameNestedSkillFiles(new Map([...packedFiles].filter(([file]) => file !== skillFileName)), adjustments),
  ])
  if (files.size > MAX_UPLOAD_FILES)
    adjustments.unshift(createMessage('export.tooManyFiles', { fileCount: files.size, limit: MAX_UPLOAD_FILES }))
  return {
    entries: [...files].map(([file, { bytes, executable, mode }]) => ({
      path: `${upload.name}/${file}`,
      executable,
      mode,
      read: () => bytes,
    })),
    summary: {
      skillId: skill.id,
      name,
      exportedAs: upload.name,
      files: [...files.keys()],
      sharedFiles: [],
      bytes: [...files.values()].reduce((total, file) => total + file.bytes.length, 0),
      omissions: [...omissions, ...listExternalReferences(skill, packedFiles)],
      adjustments,
      isManualOnly,
    },
  }
}

/** Returns the ids of skills that any agent's settings restrict to manual invocation. */
const findManualOnlyIds = ({ listings }: LibraryState): Set<SkillId> =>
  new Set(
    listings.flatMap(({ omitted }) =>
      omitted.flatMap(({ reason, skillId }) => (reason === 'manual-only' || reason === 'no-invoker' ? skillId : [])),
    ),
  )

/**
 * Creates bundles in Claude's upload format, buffered in memory so that the output matches the preview. The format has
 * no manual-only setting, so a manual-only skill is blocked unless `allowsAutomatic` is true.
 */
export function createClaudeBundles(
  skills: readonly Skill[],
  state: LibraryState,
  allowsAutomatic: boolean,
  onSkillStart?: () => void,
): Promise<ExportBundle[]> {
  const usedNames = new Set<string>()
  const manualOnlyIds = findManualOnlyIds(state)
  return mapWithYield(skills, (skill) => {
    onSkillStart?.()
    const isManualOnly =
      manualOnlyIds.has(skill.id) ||
      hasManualOnlyField(getSkillDocument(skill)) ||
      readCodexFiles(skill, state.checkContext.files).isManual === true
    try {
      if (isManualOnly && !allowsAutomatic) throw new UserFacingError('export.manualOnly')
      return createClaudeBundle(skill, usedNames, isManualOnly)
    } catch (error) {
      if (!(error instanceof UserFacingError)) throw error
      return createBlockedBundle(skill, error.reason, isManualOnly)
    }
  })
}
