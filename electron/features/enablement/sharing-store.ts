import path from 'node:path'
import * as z from 'zod'
import type { Message } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { keySchema, type SkillKeyStore } from '../../changes/history/keys.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { LibraryState } from '../../library/state.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import { convertTagsToSets } from './tag-migration.ts'

export const setSchema = z.object({ name: z.string(), keys: z.array(keySchema) })

const copySchema = z.object({
  of: keySchema,
  /** Identifies a plugin's skill, whose path and key change with each plugin update. */
  plugin: z.string().optional(),
  /** Digest of the files when the copy was last synchronized with the original. */
  digest: z.string(),
})

const sharingDataSchema = z.object({
  sets: z.array(setSchema),
  /** Keyed by the copy's skill key. */
  copies: z.record(keySchema, copySchema),
})

const sharingDataV1Schema = sharingDataSchema.extend({ tags: z.record(keySchema, z.array(z.string())) })

function migrateSharingDataV1(content: unknown): SharingData {
  const { tags, sets, copies } = sharingDataV1Schema.parse(content)
  return { sets: convertTagsToSets(sets, Object.entries(tags)), copies }
}

export type SharingData = z.infer<typeof sharingDataSchema>
export type CopyRecord = z.infer<typeof copySchema>

/**
 * Persists sets and tracked copies. Entries of deleted skills are retained, so that restoring a skill restores
 * them.
 */
export class SharingStore extends StoredFile<SharingData> {
  readonly host: HostEnvironment
  private readonly skillKeys: SkillKeyStore

  constructor(host: HostEnvironment, skillKeys: SkillKeyStore, notify: (notice: Message) => void) {
    const initial = { sets: [], copies: {} }
    super(
      path.join(host.dataDir, 'sharing.json'),
      { version: 2, migrations: { 1: migrateSharingDataV1 }, schema: sharingDataSchema, initial },
      notify,
    )
    this.host = host
    this.skillKeys = skillKeys
  }

  getSkillKey(skill: Pick<Skill, 'path'>): string {
    return this.skillKeys.getKey(skill.path)
  }

  getSkillsByKey(state: LibraryState): Map<string, Skill> {
    return this.skillKeys.indexSkillsByKey(state.skills)
  }

  /** Applies `edit` and returns a rollback function that reverts only the entries that it changed. */
  updateWithRollback(edit: (before: SharingData) => Partial<SharingData>): () => void {
    let before = this.format.initial
    const after = this.update((current) => {
      before = current
      return { ...current, ...edit(current) }
    })
    const indexSetsByName = ({ sets }: SharingData) => Object.fromEntries(sets.map((set) => [set.name, set]))
    return () =>
      void this.update((current) => ({
        copies: revertEntries(current.copies, before.copies, after.copies),
        sets: Object.values(revertEntries(indexSetsByName(current), indexSetsByName(before), indexSetsByName(after))),
      }))
  }
}

function revertEntries<Value>(...records: Record<string, Value>[]): Record<string, Value> {
  const [current, before, after] = records.map((record) => new Map(Object.entries(record)))
  const unchangedEntries = [...(current ?? [])].filter(([key]) => before?.get(key) === after?.get(key))
  return Object.fromEntries([
    ...unchangedEntries,
    ...[...(before ?? [])].filter(([key, value]) => value !== after?.get(key)),
  ])
}
