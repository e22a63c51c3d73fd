import fs from 'node:fs'
import path from 'node:path'
import type { ChangePreview, ChangeStep } from '../../../shared/changes/change.ts'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'
import { getSkillFileName } from '../../../shared/checks/rule-context.ts'
import { validateFilePath } from '../../../shared/editor/names.ts'
import type { RequestInput, RequestOutput } from '../../../shared/ipc/contract.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { ChangeHooks, PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import { SKIPPED_DIRECTORIES } from '../../platform/paths.ts'
import { findSkillFilePath } from './contents.ts'
import type { DraftStore } from './draft-store.ts'

/** The Agent Skills specification's directories for scripts and references. Any other file goes in `assets`. */
const DIRECTORIES_BY_EXTENSION: readonly [RegExp, string][] = [
  [/\.(py|[cm]?js|ts|sh|bash|zsh|ps1|bat|cmd|rb|pl|r)$/i, 'scripts'],
  [/\.(md|markdown|txt|rst|pdf)$/i, 'references'],
]

const includesIgnoringCase = (files: readonly string[], file: string) =>
  files.some((otherFile) => otherFile.toLowerCase() === file.toLowerCase())

/**
 * `existingFiles` are compared case-insensitively, because the skill may be copied to a case-insensitive file system.
 */
function requireAvailablePath(existingFiles: readonly string[], file: string): void {
  const problem = validateFilePath(file)
  if (problem) throw new UserFacingError(problem.id, problem.values)
  const reservedName = file.split('/').find((name) => SKIPPED_DIRECTORIES.has(name))
  if (reservedName) throw new UserFacingError('editor.name.reserved', { name: reservedName })
  if (includesIgnoringCase(existingFiles, file)) throw new UserFacingError('editor.file.taken', { file })
}

function requireExtraFile(skill: Skill, file: string): void {
  if (file === getSkillFileName(skill)) throw new UserFacingError('editor.file.isSkillFile')
  if (!skill.files.includes(file)) throw new UserFacingError('editor.file.missing')
}

function findAvailablePath(sourcePath: string, existingFiles: readonly string[]): string {
  const { name, ext } = path.parse(sourcePath)
  const stem = `${DIRECTORIES_BY_EXTENSION.find(([extensionPattern]) => extensionPattern.test(ext))?.[1] ?? 'assets'}/${name}`
  let file = stem + ext
  // Some agents would load a nested SKILL.md as a separate skill.
  for (let suffix = 2; includesIgnoringCase(existingFiles, file) || /\/skill\.md$/i.test(file); suffix++)
    file = `${stem}-${suffix}${ext}`
  return file
}

function readSelectedFile(sourcePath: string): { bytes: Uint8Array; mode: number } {
  const file = path.basename(sourcePath)
  try {
    const stats = fs.statSync(sourcePath)
    if (stats.size > MAX_RETAINED_FILE_BYTES) {
      throw new UserFacingError('write.tooLarge', { file, megabytes: MAX_RETAINED_FILE_BYTES / 1e6 })
    }
    if (stats.isFile()) return { bytes: fs.readFileSync(sourcePath), mode: stats.mode }
  } catch (error) {
    if (error instanceof UserFacingError) throw error
  }
  throw new UserFacingError('editor.file.cannotRead', { file })
}

interface Dependencies {
  readonly library: Library
  readonly skillKeys: SkillKeyStore
  readonly drafts: DraftStore
  readonly pendingChanges: PendingChangeStore
}

/** Lists, adds, renames and deletes the files of a skill. */
export class SkillFileService {
  private readonly library: Library
  private readonly skillKeys: SkillKeyStore
  private readonly drafts: DraftStore
  private readonly pendingChanges: PendingChangeStore

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.skillKeys = dependencies.skillKeys
    this.drafts = dependencies.drafts
    this.pendingChanges = dependencies.pendingChanges
  }

  listFiles({ skillId }: RequestInput<'listFiles'>): RequestOutput<'listFiles'> {
    const skill = this.library.getSkill(skillId)
    const { source } = skill
    const skillFileName = getSkillFileName(skill)
    const getFileSize = (file: string) => this.library.state.checkContext.files.getStats(skill, file)?.size
    const draftFiles = this.drafts
      .listSkillDrafts(skill)
      .flatMap(({ file }) => (file === SKILL_FILE_NAME ? skillFileName : file))
    const fileNames = new Set([...(source.kind === 'file' ? [skillFileName] : []), ...skill.files, ...draftFiles])
    const files = [...fileNames].map((file) => {
      const isSkillFile = file === skillFileName
      return {
        file,
        isSkillFile,
        size: isSkillFile && source.kind === 'file' ? source.bytes.length : getFileSize(file),
      }
    })
    return { files, isComplete: skill.filesComplete }
  }

  requireDirectorySkill(skillId: SkillId): Skill {
    const skill = this.library.getSkill(skillId)
    if (skill.isStandaloneFile) throw new UserFacingError('editor.file.needsFolder')
    return skill
  }

  previewNewFile({ skillId, file }: RequestInput<'previewNewFile'>): ChangePreview {
    const { path: directory, files } = this.requireDirectorySkill(skillId)
    requireAvailablePath(files, file)
    const step: ChangeStep = { kind: 'write', directory, file, bytes: new Uint8Array(), base: null }
    return this.previewEdit(createMessage('editor.change.addFiles', { files: [file] }), [step])
  }

  previewFileImport(skillId: SkillId, selectedPaths: readonly string[]): ChangePreview {
    const { path: directory, files } = this.requireDirectorySkill(skillId)
    const addedFiles: string[] = []
    const steps = selectedPaths.map((source): ChangeStep => {
      const { bytes, mode } = readSelectedFile(source)
      const file = findAvailablePath(source, [...files, ...addedFiles])
      addedFiles.push(file)
      // Preserves restrictive permissions. Some file systems report every file as executable and world-writable.
      const allowedBits = file.startsWith('scripts/') ? 0o775 : 0o664
      const exactMode = process.platform === 'win32' ? undefined : (mode & allowedBits) | 0o600
      return { kind: 'write', directory, file, bytes, base: null, mode: exactMode }
    })
    return this.previewEdit(createMessage('editor.change.addFiles', { files: addedFiles }), steps)
  }

  previewFileRename({ skillId, file, to }: RequestInput<'previewFileRename'>): ChangePreview {
    const skill = this.requireDirectorySkill(skillId)
    const key = this.skillKeys.getKey(skill.path)
    const { drafts } = this
    requireExtraFile(skill, file)
    const existingFiles = [...skill.files, ...drafts.listSkillDrafts(skill).map((draft) => draft.file)].filter(
      (otherFile) => otherFile !== file,
    )
    requireAvailablePath(existingFiles, to)

    function moveDraft(oldFile: string, newFile: string) {
      const draft = drafts.getDraft(key, oldFile)
      if (!draft || oldFile === newFile) return
      drafts.saveDraft({ ...draft, file: newFile })
      drafts.deleteDraft(key, oldFile)
    }

    const steps: ChangeStep[] = [{ kind: 'move-file', directory: skill.path, from: file, to }]
    const hooks = { onApplied: () => moveDraft(file, to), onUndone: () => moveDraft(to, file) }
    return this.previewEdit(createMessage('editor.change.rename', { from: file, to }), steps, hooks)
  }

  previewFileDelete({ skillId, file }: RequestInput<'previewFileDelete'>): ChangePreview {
    const skill = this.requireDirectorySkill(skillId)
    requireExtraFile(skill, file)
    return this.previewEdit(createMessage('editor.change.delete', { name: file }), [
      { kind: 'delete-file', directory: skill.path, file },
    ])
  }

  /** Returns the path of `file`, or that of the skill if the scan did not list `file`. */
  getFilePath({ skillId, file }: RequestInput<'revealFile'>): string {
    const skill = this.library.getSkill(skillId)
    return findSkillFilePath(skill, file) ?? skill.path
  }

  private previewEdit(title: Message, steps: ChangeStep[], hooks?: ChangeHooks): ChangePreview {
    return this.pendingChanges.previewChange({ reason: 'edit', title, steps }, hooks)
  }
}
