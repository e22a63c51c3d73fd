import type { Finding } from '../../../shared/checks/finding.ts'
import { isInboxFinding } from '../../../shared/checks/inbox-policy.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { Library } from '../../library/library.ts'
import type { SettingsStore } from '../../storage/settings-store.ts'
import { affectsOnlyDisabledSkills } from './disabled-skills.ts'

/** The findings that the user dismissed, which are stored in the settings. */
export class DismissalStore {
  private readonly library: Library
  private readonly settings: SettingsStore
  private readonly skillKeys: SkillKeyStore
  private readonly getIndex = memoize((storedKeys: readonly string[]) => ({
    keys: new Set(storedKeys),
    rules: new Set(storedKeys.map((key) => key.split(':')[0])),
  }))

  constructor(library: Library, settings: SettingsStore, skillKeys: SkillKeyStore) {
    this.library = library
    this.settings = settings
    this.skillKeys = skillKeys
  }

  isDismissed({ rule, key }: Finding): boolean {
    const { keys, rules } = this.getIndex(this.settings.current.dismissed)
    // Check `rule` first, because resolving a skill key reads the disk.
    return rules.has(rule) && keys.has(this.toStoredKey(key))
  }

  isInInbox(finding: Finding): boolean {
    return (
      isInboxFinding(finding) && !this.isDismissed(finding) && !affectsOnlyDisabledSkills(this.library.state, finding)
    )
  }

  listDismissedFindings(): Finding[] {
    return this.library.state.findings.filter((finding) => this.isDismissed(finding))
  }

  setFindingsDismissed(findingKeys: readonly string[], shouldDismiss: boolean): void {
    const storedKeys = new Set(findingKeys.map((key) => this.toStoredKey(key)))
    this.settings.update(({ dismissed }) => ({
      dismissed: [...dismissed.filter((key) => !storedKeys.has(key)), ...(shouldDismiss ? storedKeys : [])],
    }))
  }

  /** Replaces the path-based skill ids in `findingKey` with skill keys, which are stable across renames and moves. */
  private toStoredKey(findingKey: string): string {
    const [rule, ids = '', ...qualifiers] = findingKey.split(':')
    const keys = ids.split(',').map((id) => {
      const skill = this.library.state.byId.get(id)
      return skill ? this.skillKeys.getKey(skill.path) : id
    })
    return [rule, keys.sort().join(), ...qualifiers].join(':')
  }
}
