import { applyDraft } from '../../../shared/agents/listing.ts'
import type { ChangePreview, ChangeStep } from '../../../shared/changes/change.ts'
import { formatSize, MAX_DIFF_BYTES } from '../../../shared/changes/file-diff.ts'
import { checkSkill } from '../../../shared/checks/engine.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import { getDraftFixes } from '../../../shared/checks/fixes.ts'
import { validateSkillName } from '../../../shared/editor/names.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { DraftFinding, DraftSummary, OpenedFile } from '../../../shared/ipc/editor.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument, parseSkillDocument } from '../../../shared/skill/document.ts'
import { MAX_SKILL_FILE_BYTES, SKILL_FILE_NAME, type Skill, type SkillFiles } from '../../../shared/skill/skill.ts'
import type { HistoryObserver } from '../../changes/history-observer.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { DismissalStore } from '../checks/dismissal-store.ts'
import { encodeUtf8, readSkillFileContents, getOnDiskFileName } from './contents.ts'
import type { DraftStore } from './draft-store.ts'
import type { SkillRenameService } from './skill-rename-service.ts'

/** Returns the new `name` that the user set in `text`. A name that is already on disk does not rename the directory. */
function findChangedName(skill: Skill, text: string): string | undefined {
  const { name } = parseSkillDocument(text, skill.directoryName)
  return name === skill.directoryName || name === getSkillDocument(skill).name || validateSkillName(name)
    ? undefined
    : name
}

interface Dependencies {
  readonly library: Library
  readonly skillKeys: SkillKeyStore
  readonly drafts: DraftStore
  readonly dismissals: DismissalStore
  readonly pendingChanges: PendingChangeStore
  readonly historyObserver: HistoryObserver
  readonly renameService: SkillRenameService
}

/** Opens, checks and saves the text of a file in a skill. */
export class EditorService {
  private readonly library: Library
  private readonly skillKeys: SkillKeyStore
  private readonly drafts: DraftStore
  private readonly dismissals: DismissalStore
  private readonly pendingChanges: PendingChangeStore
  private readonly historyObserver: HistoryObserver
  private readonly renameService: SkillRenameService

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.skillKeys = dependencies.skillKeys
    this.drafts = dependencies.drafts
    this.dismissals = dependencies.dismissals
    this.pendingChanges = dependencies.pendingChanges
    this.historyObserver = dependencies.historyObserver
    this.renameService = dependencies.renameService
  }

  openFile({ skillId, file }: RequestInput<'openFile'>): OpenedFile {
    const skill = this.library.getSkill(skillId)
    const key = this.skillKeys.getKey(skill.path)
    return {
      key,
      directoryName: skill.directoryName,
      fileName: getOnDiskFileName(skill, file),
      contents: readSkillFileContents(skill, file),
      draft: this.drafts.getDraft(key, file),
    }
  }

  /** Returns the findings that the skill would have in `file` if `text` were saved. */
  checkDraft({ skillId, file, text }: RequestInput<'checkDraft'>): DraftFinding[] {
    const savedSkill = this.library.getSkill(skillId)
    const { checkContext } = this.library.state
    const bytes = encodeUtf8(text)
    if (bytes.length > MAX_SKILL_FILE_BYTES) return []
    const isVisible = (finding: Finding) => !this.dismissals.isDismissed(finding)
    if (file !== SKILL_FILE_NAME) {
      const files: SkillFiles = {
        ...checkContext.files,
        readBytes: (skill, requestedFile) =>
          requestedFile === file ? bytes : checkContext.files.readBytes(skill, requestedFile),
        readText: (skill, requestedFile) =>
          requestedFile === file ? text : checkContext.files.readText(skill, requestedFile),
      }
      const findings = checkSkill({ ...savedSkill }, { ...checkContext, files }).filter(isVisible)
      return findings.filter(({ location }) => location?.file === file).map((finding) => ({ finding, fixes: [] }))
    }
    const [editedSkill = savedSkill] = applyDraft([savedSkill], skillId, text)
    const skill = { ...editedSkill, directoryName: findChangedName(savedSkill, text) ?? savedSkill.directoryName }
    return checkSkill(skill, checkContext)
      .filter(isVisible)
      .filter(({ location }) => !location || location.file === getOnDiskFileName(skill, file))
      .map((finding) => ({ finding, fixes: finding.fix ? getDraftFixes(finding, skill, checkContext) : [] }))
  }

  /** A changed `name` in SKILL.md also renames the directory, so that the two always match. */
  previewSave({ skillId, file, text, base }: RequestInput<'previewSave'>): ChangePreview {
    const skill = this.library.getSkill(skillId)
    const key = this.skillKeys.getKey(skill.path)
    const bytes = encodeUtf8(text)
    const limit = file === SKILL_FILE_NAME ? MAX_SKILL_FILE_BYTES : MAX_DIFF_BYTES
    if (bytes.length > limit) {
      throw new UserFacingError('editor.tooLargeToSave', { size: formatSize(bytes.length), limit: formatSize(limit) })
    }
    const writeStep: ChangeStep = {
      kind: 'write',
      directory: skill.path,
      file: getOnDiskFileName(skill, file),
      bytes,
      base: base === undefined ? 'any' : encodeUtf8(base),
    }
    const name = file === SKILL_FILE_NAME ? findChangedName(skill, text) : undefined
    const renameChange =
      name === undefined ? undefined : this.renameService.createRenameChange(skill, name, [writeStep])
    const title = createMessage('editor.change.edit', { file: writeStep.file })
    return this.pendingChanges.previewChange(renameChange?.change ?? { reason: 'edit', title, steps: [writeStep] }, {
      onApplied: () => {
        if (this.drafts.getDraft(key, file)?.text === text) this.drafts.deleteDraft(key, file)
        renameChange?.onApplied()
      },
      onUndone: renameChange?.onUndone,
    })
  }

  async listDrafts(): Promise<DraftSummary[]> {
    // A skill that was renamed externally appears deleted until history has detected the rename.
    if (this.drafts.listSummaries(this.library.state.skills).some(({ skillId }) => !skillId))
      await this.historyObserver.waitUntilIdle()
    return this.drafts.listSummaries(this.library.state.skills)
  }

  async archiveDraft({ skillId, file, text }: RequestInput<'archiveDraft'>): Promise<void> {
    const skill = this.library.getSkill(skillId)
    await this.pendingChanges.recordUnsavedText(skill, getOnDiskFileName(skill, file), encodeUtf8(text))
    this.drafts.deleteDraft(this.skillKeys.getKey(skill.path), file)
  }
}
