import { createHash } from 'node:crypto'
import path from 'node:path'
import * as z from 'zod'
import { memoize } from '../../../shared/memoize.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { getAllPairs } from '../../../shared/overlaps/pair.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { keySchema, type SkillKeyStore } from '../../changes/history/keys.ts'
import { StoredFile } from '../../storage/stored-file.ts'

const memberSchema = z.object({ key: keySchema, description: z.string() })
const schema = z.object({ pairs: z.array(z.tuple([memberSchema, memberSchema])) })
type StoredAcceptedOverlaps = z.infer<typeof schema>
type PairMember = z.infer<typeof memberSchema>

/** Collapses whitespace, so that line endings and wrapping do not change the hash. */
const getDescriptionHash = memoize((skill: Skill) =>
  createHash('sha256').update(getSkillDocument(skill).description.replace(/\s+/g, ' ')).digest('hex').slice(0, 16),
)

const joinSkillKeys = (members: readonly PairMember[]) =>
  members
    .map(({ key }) => key)
    .sort()
    .join()
const joinKeysAndHashes = (members: readonly PairMember[]) =>
  members
    .map(({ key, description }) => key + description)
    .sort()
    .join()

/** Stores the overlaps that the user has accepted. An entry applies only while both descriptions are unchanged. */
export class AcceptedOverlapStore {
  private readonly skillKeys: SkillKeyStore
  private readonly file: StoredFile<StoredAcceptedOverlaps>
  private state: StoredAcceptedOverlaps

  constructor(dataDir: string, skillKeys: SkillKeyStore, notify: (notice: Message) => void) {
    this.skillKeys = skillKeys
    const format = { version: 1, schema, initial: { pairs: [] } }
    this.file = new StoredFile(path.join(dataDir, 'either-is-fine.json'), format, notify)
    this.state = this.file.readOrInitial()
  }

  /** Returns a predicate that is cheap enough to call for every flagged pair. */
  createAcceptedPredicate(): (a: Skill, b: Skill) => boolean {
    const descriptionHashes = new Set(this.state.pairs.flat().map(({ description }) => description))
    const acceptedKeys = new Set(this.state.pairs.map(joinKeysAndHashes))
    return (...skills) =>
      skills.every((skill) => descriptionHashes.has(getDescriptionHash(skill))) &&
      acceptedKeys.has(joinKeysAndHashes(skills.map((skill) => this.toPairMember(skill))))
  }

  setAccepted(skills: readonly Skill[], isAccepted: boolean): void {
    const updatedPairs = getAllPairs(skills.map((skill) => this.toPairMember(skill)))
    const updatedKeys = new Set(updatedPairs.map(joinSkillKeys))
    this.state = this.file.update(({ pairs }) => ({
      pairs: [...pairs.filter((pair) => !updatedKeys.has(joinSkillKeys(pair))), ...(isAccepted ? updatedPairs : [])],
    }))
  }

  private toPairMember(skill: Skill): PairMember {
    return { key: this.skillKeys.getKey(skill.path), description: getDescriptionHash(skill) }
  }
}
