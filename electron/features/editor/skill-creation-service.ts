import type { ChangePreview, ChangeStep } from '../../../shared/changes/change.ts'
import { setSkillName } from '../../../shared/editor/names.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import type { ChangeHooks, PendingChangeStore } from '../../changes/pending-changes.ts'
import { resolveDestinationPaths } from '../../library/destinations.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import { computeSkillId } from '../../platform/paths.ts'
import { encodeUtf8 } from './contents.ts'
import type { DraftStore } from './draft-store.ts'
import { requireAvailableName } from './skill-names.ts'

const createSkillStepsFactory =
  (text: string) =>
  (directory: string): ChangeStep[] => [
    { kind: 'create-folder', directory },
    { kind: 'write', directory, file: SKILL_FILE_NAME, bytes: encodeUtf8(text), base: null },
  ]

interface Dependencies {
  readonly library: Library
  readonly drafts: DraftStore
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

/** Creates a skill from another skill, or from the unsaved edits of a deleted one. */
export class SkillCreationService {
  private readonly library: Library
  private readonly drafts: DraftStore
  private readonly pendingChanges: PendingChangeStore
  private readonly events: EventBus

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.drafts = dependencies.drafts
    this.pendingChanges = dependencies.pendingChanges
    this.events = dependencies.events
  }

  /**
   * A skill file whose `name` cannot be set safely is copied unchanged, since a read-only skill can be fixed only in its
   * copy.
   */
  previewCopy(input: RequestInput<'previewSkillCopy'>): ChangePreview {
    const skill = this.library.getSkill(input.skillId)
    const { source, isStandaloneFile, directoryName } = skill
    const { text, encoding } = getSkillDocument(skill)
    return this.previewCreation(input, (directory) => {
      const copyStep: ChangeStep = { kind: 'copy-folder', directory: skill.path, to: directory }
      if (source.kind !== 'file' || encoding !== 'utf-8') return [copyStep]
      const file = isStandaloneFile ? SKILL_FILE_NAME : source.fileName
      const bytes = encodeUtf8(setSkillName(text, input.name, directoryName))
      return [copyStep, { kind: 'write', directory, file, bytes, base: source.bytes }]
    })
  }

  previewSkillFromDraft(input: RequestInput<'previewSkillFromDraft'>): ChangePreview {
    const { drafts } = this
    const draft = drafts.requireDraft(input.key, SKILL_FILE_NAME)
    return this.previewCreation(input, createSkillStepsFactory(setSkillName(draft.text, input.name)), {
      onApplied: () => drafts.deleteDraft(draft.key, draft.file),
      onUndone: () => drafts.saveDraft(draft),
    })
  }

  private previewCreation(
    { name, destinationId }: { name: string; destinationId: string },
    createSteps: (directory: string) => ChangeStep[],
    hooks: ChangeHooks = {},
  ): ChangePreview {
    requireAvailableName(this.library.state.skills, name)
    const { directory, links } = resolveDestinationPaths(this.library.state, destinationId, name)
    const steps = [
      ...createSteps(directory),
      ...links.map((path): ChangeStep => ({ kind: 'create-link', path, directory })),
    ]
    const handleApplied = () => {
      hooks.onApplied?.()
      this.events.emit('skillCreated', computeSkillId(directory))
    }
    const title = createMessage('editor.change.create', { name })
    return this.pendingChanges.previewChange({ reason: 'create', title, steps }, { ...hooks, onApplied: handleApplied })
  }
}
