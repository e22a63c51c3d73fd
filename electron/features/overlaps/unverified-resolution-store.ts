import path from 'node:path'
import * as z from 'zod'
import type { Overlap } from '../../../shared/matching/matching.ts'
import { getAllPairs, getPairKey } from '../../../shared/overlaps/pair.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { keySchema, type SkillKeyStore } from '../../changes/history/keys.ts'
import type { Library } from '../../library/library.ts'
import { findAgentsListingSkills, findGroupsContaining } from '../../library/skill-groups.ts'
import type { EventBus } from '../../platform/events.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import { createSkillKeyMapper } from '../trigger-tests/skill-keys.ts'

const schema = z.object({ pairs: z.array(z.tuple([keySchema, keySchema])) })
type StoredResolutions = z.infer<typeof schema>
type KeyPair = StoredResolutions['pairs'][number]

const joinKeys = (pair: KeyPair) => pair.toSorted().join()

/**
 * Stores the pairs whose resolution no model has verified. They stay on the map, because the matcher stops flagging a
 * pair as soon as one skill names the other.
 */
export class UnverifiedResolutionStore {
  private readonly library: Library
  private readonly skillKeys: SkillKeyStore
  private readonly events: EventBus
  private readonly file: StoredFile<StoredResolutions>
  private lastMerge?: { overlaps: readonly Overlap[]; signature: string; result: readonly Overlap[] }

  constructor(library: Library, skillKeys: SkillKeyStore, events: EventBus) {
    this.library = library
    this.skillKeys = skillKeys
    this.events = events
    this.file = new StoredFile(
      path.join(library.host.dataDir, 'unverified-resolutions.json'),
      { version: 1, schema, initial: { pairs: [] } },
      (notice) => events.emit('noticePosted', notice),
    )
  }

  /** Records every pair of `skills`. Returns a rollback function. */
  addPairs(skills: readonly Skill[]): () => void {
    const storedKeys = new Set(this.file.read().pairs.map(joinKeys))
    const keyPairs = this.getKeyPairs(skills)
    const previousPairs = keyPairs.filter((pair) => storedKeys.has(joinKeys(pair)))
    this.replacePairs(keyPairs, keyPairs)
    return () => this.replacePairs(keyPairs, previousPairs)
  }

  removePairs(skills: readonly Skill[]): void {
    this.replacePairs(this.getKeyPairs(skills), [])
  }

  /** Appends the stored pairs that are still loaded together. Unchanged inputs return the same array instance. */
  appendToOverlaps(overlaps: readonly Overlap[]): readonly Overlap[] {
    const { pairs } = this.file.readOrInitial()
    if (pairs.length === 0) return overlaps
    const { state } = this.library
    const { getIdByKey } = createSkillKeyMapper(state, this.skillKeys)
    const flaggedKeys = new Set(overlaps.map(getPairKey))
    const addedOverlaps = pairs.flatMap((keys): Overlap | [] => {
      const [a, b] = keys.flatMap((key) => state.byId.get(getIdByKey(key) ?? '') ?? [])
      if (!a || !b || flaggedKeys.has(getPairKey({ a: a.id, b: b.id }))) return []
      if (findGroupsContaining(state, [a, b]).length === 0) return []
      const agents = findAgentsListingSkills(state, [a, b])
      return { a: a.id, b: b.id, score: 0, flagged: true, kind: 'same-job', agents }
    })
    const signature = JSON.stringify(addedOverlaps)
    if (this.lastMerge?.overlaps !== overlaps || this.lastMerge.signature !== signature)
      this.lastMerge = { overlaps, signature, result: [...overlaps, ...addedOverlaps] }
    return this.lastMerge.result
  }

  private getKeyPairs(skills: readonly Skill[]): KeyPair[] {
    return getAllPairs(skills.map((skill) => this.skillKeys.getKey(skill.path)))
  }

  private replacePairs(removedPairs: readonly KeyPair[], addedPairs: readonly KeyPair[]): void {
    const removedKeys = new Set(removedPairs.map(joinKeys))
    this.file.update(
      ({ pairs }) => ({ pairs: [...pairs.filter((pair) => !removedKeys.has(joinKeys(pair))), ...addedPairs] }),
      { deletesIfInitial: true },
    )
    this.events.emit('resolutionsChanged', null)
  }
}
