import type { VersionLabel } from '../../../shared/changes/change.ts'
import type { HistorySize, SkillHistory } from '../../../shared/changes/version.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { createPausedMessage, type HistoryObserver } from '../../changes/history-observer.ts'
import { compareTrees } from '../../changes/history/compare.ts'
import type { History } from '../../changes/history/history.ts'
import { computeHistorySize } from '../../changes/history/maintenance.ts'
import { getVersionNumber } from '../../changes/history/release.ts'
import { resolveHistoryPath } from '../../changes/history/resolve-path.ts'
import { Journal } from '../../changes/writer/journal.ts'
import type { EventBus } from '../../platform/events.ts'

/** Lists, compares and labels versions. `getObserver` is lazy, because a command must not start recording. */
export class HistoryService {
  private readonly history: History
  private readonly getObserver: () => HistoryObserver
  private readonly events: EventBus
  private pendingSize?: Promise<HistorySize>

  constructor(history: History, getObserver: () => HistoryObserver, events: EventBus) {
    this.history = history
    this.getObserver = getObserver
    this.events = events
  }

  /** Records the current state of `skill` first, so that the newest version matches the disk. */
  async listSkillVersions(skill: Skill): Promise<SkillHistory> {
    const snapshotError = await this.getObserver()
      .recordImmediately(skill)
      .then(() => undefined, createPausedMessage)
    const key = this.history.keys.getKey(skill.path)
    return {
      key,
      ...this.history.listVersions(key),
      currentId: snapshotError ? undefined : this.history.records.findLatestVersion(key)?.id,
      versionNumber: getVersionNumber(skill),
      snapshotError,
    }
  }

  /** Records nothing. `skillPath` may also be the former path of a moved or deleted skill. */
  listVersionsAtPath(skillPath: string) {
    const { directory, key } = resolveHistoryPath(this.history, skillPath)
    return {
      ...this.history.listVersions(key),
      hasInterruptedChange: Journal.listAll(this.history).some(({ entry }) =>
        entry.subjects.some(({ path }) => path === directory),
      ),
    }
  }

  compareVersions(key: string, fromVersionId: string | undefined, toVersionId: string) {
    const { records, objects } = this.history
    const fromTree = fromVersionId ? records.readVersion(key, fromVersionId).tree : []
    return compareTrees(fromTree, records.readVersion(key, toVersionId).tree, (hash) => objects.findObject(hash))
  }

  async labelVersion(key: string, versionId: string, label?: VersionLabel): Promise<void> {
    const { lock, records } = this.history
    await lock.runExclusive(() => records.writeVersion(key, { ...records.readVersion(key, versionId), label }, true))
    this.events.emit('historyChanged', null)
  }

  /** Concurrent calls share one traversal, because versions can be recorded faster than a large history is read. */
  getHistorySize(): Promise<HistorySize> {
    return (this.pendingSize ??= computeHistorySize(this.history).finally(() => (this.pendingSize = undefined)))
  }
}
