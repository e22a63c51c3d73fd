import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { SkillLabels } from '../../../shared/ipc/enablement.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { isSameLabel, normalizeLabelName, dedupeLabels } from '../../../shared/enablement/labels.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { formatSkillNameOrCount } from './enablement-planner.ts'
import type { EnablementDependencies } from './enablement-service.ts'
import type { SharingData, SharingStore } from './sharing-store.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import { createSharingRecordHooks } from './record-hooks.ts'

/** Lists and edits sets. */
export class LabelService {
  private readonly library: Library
  private readonly sharingStore: SharingStore
  private readonly pendingChanges: PendingChangeStore
  private readonly events: EventBus

  constructor({ library, sharingStore, pendingChanges, events }: EnablementDependencies) {
    this.library = library
    this.sharingStore = sharingStore
    this.pendingChanges = pendingChanges
    this.events = events
  }

  listLabels(): SkillLabels {
    const { sets } = this.sharingStore.read()
    if (sets.length === 0) return { sets: [] }
    const skillsByKey = this.sharingStore.getSkillsByKey(this.library.state)
    const getSkillIdByKey = (key: string) => skillsByKey.get(key)?.id ?? []
    return {
      sets: sets
        .map(({ name, keys }) => ({ name, skillIds: keys.flatMap(getSkillIdByKey) }))
        .sort((a, b) => a.name.localeCompare(b.name)),
    }
  }

  /** Returns the installed skills of the set `name`. */
  listSetSkills(name: string): Skill[] {
    const set = this.sharingStore.read().sets.find((candidate) => isSameLabel(candidate.name, name))
    if (!set) throw new UserFacingError('sets.gone', { name })
    const skillsByKey = this.sharingStore.getSkillsByKey(this.library.state)
    return set.keys.flatMap((key) => skillsByKey.get(key) ?? [])
  }

  previewSetMembership({ skillIds, add, remove }: RequestInput<'previewSetMembership'>): ChangePreview {
    const skills = skillIds.map((id) => this.library.getSkill(id))
    const selectedKeys = new Set(skills.map((skill) => this.sharingStore.getSkillKey(skill)))
    const addedNames = dedupeLabels(add.map(normalizeLabelName).filter(Boolean))
    const includesName = (names: readonly string[], name: string) => names.some((other) => isSameLabel(other, name))
    const title = createMessage('sets.change.membership', { name: formatSkillNameOrCount(skills) })
    return this.previewLabelChange(title, ({ sets }) => {
      const existingNames = sets.map(({ name }) => name)
      const newSets = addedNames
        .filter((name) => !includesName(existingNames, name))
        .map((name) => ({ name, keys: [] }))
      return {
        // An unchanged set keeps its identity, by which the rollback detects changes.
        sets: [...sets, ...newSets].map((set) => {
          if (includesName(addedNames, set.name)) return { ...set, keys: [...new Set([...set.keys, ...selectedKeys])] }
          return includesName(remove, set.name)
            ? { ...set, keys: set.keys.filter((key) => !selectedKeys.has(key)) }
            : set
        }),
      }
    })
  }

  previewSetEdit({ name: inputName, edit }: RequestInput<'previewSetEdit'>): ChangePreview {
    const { sharingStore } = this
    const findSetByName = (name: string) => sharingStore.read().sets.find((set) => isSameLabel(set.name, name))
    const name = findSetByName(inputName)?.name ?? normalizeLabelName(inputName)
    if (!findSetByName(name)) throw new UserFacingError('sets.gone', { name })
    const newName = edit.kind === 'rename' ? normalizeLabelName(edit.to) : name
    if (!newName) throw new UserFacingError('sets.nameEmpty')
    if (!isSameLabel(name, newName) && findSetByName(newName))
      throw new UserFacingError('sets.nameTaken', { name: newName })

    const skills = 'skillIds' in edit ? edit.skillIds.map((id) => this.library.getSkill(id)) : []
    const selectedKeys = new Set(skills.map((skill) => sharingStore.getSkillKey(skill)))
    const title = createMessage(`sets.change.${edit.kind}`, {
      set: name,
      to: newName,
      name: formatSkillNameOrCount(skills),
    })
    return this.previewLabelChange(title, ({ sets }) => {
      const otherSets = sets.filter((set) => set.name !== name)
      const retainedKeys = sets.find((set) => set.name === name)?.keys.filter((key) => !selectedKeys.has(key)) ?? []
      return { sets: edit.kind === 'delete' ? otherSets : [...otherSets, { name: newName, keys: retainedKeys }] }
    })
  }

  private previewLabelChange(title: Message, edit: (before: SharingData) => Partial<SharingData>): ChangePreview {
    const hooks = createSharingRecordHooks(this.events, () => this.sharingStore.updateWithRollback(edit))
    return this.pendingChanges.previewChange({ reason: 'edit', title, steps: [] }, hooks)
  }
}
