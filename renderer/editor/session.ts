import { createStore } from 'zustand/vanilla'
import { applyFormChange, parseForm, serializeForm, type SkillForm, type FormChange } from '../../shared/editor/form.ts'
import type { DraftFinding, OpenedFile } from '../../shared/ipc/editor.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { createMessage, toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { applyEdits } from '../../shared/skill/text-edit.ts'
import type { applyChange } from '../changes/apply-change.ts'
import type { reviewChange } from '../changes/review-change.tsx'
import type { showToast } from '../components/toast.tsx'
import type { invokeRequest } from '../ipc-client.ts'

/** The IPC client and the UI functions, injected so that a session can be tested without either. */
export interface SessionDependencies {
  readonly invokeRequest: typeof invokeRequest
  readonly reviewChange: typeof reviewChange
  readonly applyChange: typeof applyChange
  readonly showToast: typeof showToast
  /** Each returns the function that unsubscribes. */
  subscribeToRestart(listener: () => void): () => void
  subscribeToUnload(listener: () => void): () => void
}

/** The maximum interval of typing that a crash can lose. */
const DRAFT_SAVE_THROTTLE_MS = 400
const CHECK_DEBOUNCE_MS = 350

/** Findings, with the text and form that their offsets refer to. */
export interface DraftCheckResult {
  readonly text: string
  readonly form?: SkillForm
  readonly findings: readonly DraftFinding[]
}

export interface SessionState {
  /** The current state of the file on disk. */
  readonly openedFile?: OpenedFile
  readonly error?: Message
  /** The text from which editing started. */
  readonly base: string
  readonly text: string
  /** Defined only for SKILL.md, and only if its text can be parsed into a form. */
  readonly form?: SkillForm
  readonly checkResult: DraftCheckResult
  /** The error from the last attempt to store the draft. */
  readonly draftError?: Message
}

const getDiskText = ({ contents }: OpenedFile) => (contents.kind === 'text' ? contents.text : undefined)

export const hasUnsavedEdits = ({ text, base }: SessionState) => text !== base
export const hasDiskConflict = (state: SessionState) =>
  state.openedFile !== undefined && hasUnsavedEdits(state) && getDiskText(state.openedFile) !== state.base

/** The state of one open file: its text, draft and findings, and whether it conflicts with the file on disk. */
export class EditorSession {
  public skill: SkillSummary
  readonly file: string
  readonly store = createStore<SessionState>(() => ({ base: '', text: '', checkResult: { text: '', findings: [] } }))
  private draftTimer?: ReturnType<typeof setTimeout>
  private checkTimer?: ReturnType<typeof setTimeout>
  private isSaving = false
  private lastLoadId = 0
  /** A response to a load with a lower id is stale. */
  private minimumLoadId = 0
  private readonly dependencies: SessionDependencies

  constructor(skill: SkillSummary, file: string, dependencies: SessionDependencies) {
    this.dependencies = dependencies
    this.skill = skill
    this.file = file
  }

  private get state() {
    return this.store.getState()
  }

  private get fileRef() {
    return { skillId: this.skill.id, file: this.file }
  }

  /**
   * Reads the file and replaces the text with it, unless there is an unsaved edit. The edit is retained, and conflicts
   * if the file has changed.
   */
  async loadFile(skill = this.skill): Promise<void> {
    this.skill = skill
    const loadId = ++this.lastLoadId
    try {
      const openedFile = await this.dependencies.invokeRequest('openFile', this.fileRef)
      if (loadId < this.minimumLoadId) return
      this.minimumLoadId = loadId
      const previousFile = this.state.openedFile
      const { base, text } = previousFile ? this.state : (openedFile.draft ?? this.state)
      const diskText = getDiskText(openedFile) ?? ''
      const shouldKeepEdit = text !== base && text !== getDiskText(openedFile)
      this.store.setState({ openedFile, error: undefined, base: shouldKeepEdit ? base : diskText })
      const nextText = shouldKeepEdit ? text : diskText
      const isFileChanged =
        !previousFile ||
        getDiskText(previousFile) !== diskText ||
        previousFile.directoryName !== openedFile.directoryName
      // Reparsing the form would drop whitespace that was just typed at the end of a field.
      if (!previousFile || nextText !== this.state.text || (!shouldKeepEdit && isFileChanged)) this.setText(nextText)
      if (!shouldKeepEdit && openedFile.draft) this.saveDraft()
      await this.runChecks()
    } catch (error) {
      this.store.setState({ error: toErrorMessage(error) })
    }
  }

  editText(text: string): void {
    this.setText(text)
    this.scheduleDraftSaveAndCheck()
  }

  editForm(change: FormChange): void {
    const form = this.state.form && applyFormChange(this.state.form, change)
    // If the field cannot be serialized safely, `form` becomes undefined and the user must edit the raw text.
    this.store.setState(form ? { form, text: serializeForm(form) } : { form })
    this.scheduleDraftSaveAndCheck()
  }

  /** Reruns the checks first if they are stale, because the displayed fix may predate the last keystroke. */
  async applyFix(findingKey: string, fixIndex: number): Promise<void> {
    if (this.state.checkResult.text !== this.state.text) await this.runChecks()
    const { checkResult, text } = this.state
    const fix = checkResult.findings.find(({ finding }) => finding.key === findingKey)?.fixes[fixIndex]
    if (!fix || checkResult.text !== text) return
    this.editText(applyEdits(text, fix.edits))
    await this.runChecks()
  }

  /** Shows the diff and saves the file on confirmation. */
  async saveFile(): Promise<void> {
    if (this.isSaving || !hasUnsavedEdits(this.state)) return
    if (hasDiskConflict(this.state))
      return this.dependencies.showToast(createMessage('editor.conflict.chooseFirst'), { isError: true })
    this.isSaving = true
    try {
      this.flushDraft()
      const { text, base } = this.state
      const preview = await this.dependencies.invokeRequest('previewSave', { ...this.fileRef, text, base })
      const isSaved = await this.dependencies.reviewChange(preview, {
        confirmLabel: createMessage('editor.save'),
        successMessage: createMessage('editor.saved'),
      })
      if (isSaved) this.markSaved(text)
    } finally {
      this.isSaving = false
    }
  }

  async overwriteFile(): Promise<void> {
    this.flushDraft()
    const { text } = this.state
    const preview = await this.dependencies.invokeRequest('previewSave', { ...this.fileRef, text })
    const result = await this.dependencies.applyChange(preview, {
      successMessage: createMessage('editor.conflict.keptMine'),
    })
    if (result.kind === 'applied') this.markSaved(text)
  }

  /** Stores the edit in history, then reverts to the text on disk. */
  async discardEdits(successMessage: Message): Promise<void> {
    this.flushDraft()
    const { text } = this.state
    await this.dependencies.invokeRequest('archiveDraft', { ...this.fileRef, text })
    this.markSaved(text)
    this.dependencies.showToast(successMessage)
  }

  /** Returns the function that closes the session. */
  attachListeners(): () => void {
    const flushDraft = () => this.flushDraft()
    const unsubscribeFromUnload = this.dependencies.subscribeToUnload(flushDraft)
    const unsubscribeFromRestart = this.dependencies.subscribeToRestart(() => this.saveDraft())
    return () => {
      unsubscribeFromUnload()
      unsubscribeFromRestart()
      clearTimeout(this.checkTimer)
      flushDraft()
    }
  }

  private setText(text: string): void {
    const { openedFile } = this.state
    this.store.setState({
      text,
      form: openedFile && this.file === SKILL_FILE_NAME ? parseForm(text, openedFile.directoryName) : undefined,
    })
  }

  private markSaved(text: string): void {
    this.store.setState({ base: text, draftError: undefined })
    this.minimumLoadId = this.lastLoadId + 1
    // The stored draft of text typed during the request has the old base, or was deleted by the request.
    if (hasUnsavedEdits(this.state)) this.saveDraft()
    void this.loadFile()
  }

  private scheduleDraftSaveAndCheck(): void {
    this.draftTimer ??= setTimeout(() => this.saveDraft(), DRAFT_SAVE_THROTTLE_MS)
    clearTimeout(this.checkTimer)
    // Errors are ignored: findings are advisory, and the next keystroke reruns the checks.
    this.checkTimer = setTimeout(() => void this.runChecks().catch(() => {}), CHECK_DEBOUNCE_MS)
  }

  private flushDraft(): void {
    if (this.draftTimer !== undefined || this.state.draftError) this.saveDraft()
  }

  private saveDraft(): void {
    clearTimeout(this.draftTimer)
    this.draftTimer = undefined
    const { openedFile, base, text } = this.state
    if (!openedFile) return
    this.dependencies
      .invokeRequest('saveDraft', { key: openedFile.key, file: this.file, skillName: this.skill.name, base, text })
      .then(
        () => {
          this.store.setState({ draftError: undefined })
          // An edit that was manually reverted no longer conflicts with a newer file, so load that file.
          if (text === base && getDiskText(openedFile) !== base) void this.loadFile()
        },
        (error: unknown) => this.store.setState({ draftError: toErrorMessage(error) }),
      )
  }

  private async runChecks(): Promise<void> {
    clearTimeout(this.checkTimer)
    const { openedFile, text, form } = this.state
    const hasText = openedFile && (getDiskText(openedFile) !== undefined || hasUnsavedEdits(this.state))
    const findings = hasText ? await this.dependencies.invokeRequest('checkDraft', { ...this.fileRef, text }) : []
    if (text === this.state.text) this.store.setState({ checkResult: { text, form, findings } })
  }
}
