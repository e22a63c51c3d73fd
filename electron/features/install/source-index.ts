import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { escapeBidiControls } from '../../../shared/escape-invisible.ts'
import { formatRepositoryName } from '../../../shared/install/address.ts'
import { originSchema, type Origin } from '../../../shared/install/origin.ts'
import type { SourceSummary } from '../../../shared/ipc/library.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { listDirectoryNames, readJsonRecord } from '../../storage/private-file.ts'
import { createLockEntryReader } from './lock-files.ts'

const originFileSchema = z.object({ source: z.object({ origin: originSchema }).nullable().optional() })

interface CachedRecord {
  readonly fingerprint: string
  /** `null` overrides a lock file, as in `SourceStore`. */
  readonly source?: SourceSummary | null
}

/** An unreadable or newer record must not hide the library. `SourceStore` reports it when the skill is opened. */
function readIgnoringErrors<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

function readFingerprint(file: string): string {
  const stats = readIgnoringErrors(() => fs.statSync(file, { throwIfNoEntry: false }))
  return `${stats?.ino} ${stats?.ctimeMs}`
}

const createSummary = (kind: SourceSummary['kind'], name: string, id = name): SourceSummary => ({
  kind,
  id: escapeBidiControls(id),
  name: escapeBidiControls(name),
})

/** Returns the directory that groups `skill` inside a root, such as a cloned repository. */
function findCollection({ locations }: Skill, home: string): SourceSummary | undefined {
  const location = locations.find(({ root, segments }) => !root.readOnly && !root.plugin && segments.length > 1)
  const name = location?.segments[0]
  return name ? createSummary('collection', name, toDisplayPath(home, path.join(location.root.path, name))) : undefined
}

/** Summarizes every skill's source for the renderer. A record holds whole files, so it is parsed only once. */
export class SourceIndex {
  private readonly host: HostEnvironment
  private readonly skillKeys: SkillKeyStore
  private records = new Map<string, CachedRecord>()
  private directoryFingerprint?: string

  constructor(host: HostEnvironment, skillKeys: SkillKeyStore) {
    this.host = host
    this.skillKeys = skillKeys
  }

  /** Two writes can fall within one tick of the directory's timestamp, so a known write must call this. */
  invalidate(): void {
    this.directoryFingerprint = undefined
  }

  listSources(skills: readonly Skill[]): Map<SkillId, SourceSummary> {
    this.refreshRecords()
    const findLockEntry = createLockEntryReader(this.host)
    const sources = new Map<SkillId, SourceSummary>()
    for (const [key, skill] of this.skillKeys.indexSkillsByKey(skills)) {
      const recordedSource = this.records.get(`${key}.json`)?.source
      const lockEntry = recordedSource === undefined ? findLockEntry(skill) : undefined
      const lockSource = lockEntry?.origin
        ? this.summarizeOrigin(lockEntry.origin)
        : lockEntry && createSummary('repository', lockEntry.source)
      const source = recordedSource ?? lockSource ?? findCollection(skill, this.host.home)
      if (source) sources.set(skill.id, source)
    }
    return sources
  }

  private summarizeOrigin(origin: Origin): SourceSummary {
    return origin.kind === 'file'
      ? createSummary('file', path.basename(origin.location), toDisplayPath(this.host.home, origin.location))
      : createSummary('repository', formatRepositoryName(origin), formatRepositoryName(origin).toLowerCase())
  }

  private refreshRecords(): void {
    const directory = path.join(this.host.dataDir, 'sources')
    const directoryFingerprint = readFingerprint(directory)
    if (directoryFingerprint === this.directoryFingerprint) return
    this.directoryFingerprint = directoryFingerprint
    const entries = (readIgnoringErrors(() => listDirectoryNames(directory)) ?? []).map(
      (name): [string, CachedRecord] => {
        const file = path.join(directory, name)
        const [fingerprint, cachedRecord] = [readFingerprint(file), this.records.get(name)]
        if (cachedRecord?.fingerprint === fingerprint) return [name, cachedRecord]
        const source = readIgnoringErrors(() => readJsonRecord(file, originFileSchema))?.source
        return [name, { fingerprint, source: source && this.summarizeOrigin(source.origin) }]
      },
    )
    this.records = new Map(entries)
  }
}
