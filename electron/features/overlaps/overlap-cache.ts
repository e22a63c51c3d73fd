import { hash } from 'node:crypto'
import type { Overlap } from '../../../shared/matching/matching.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { computeClusterTopics } from '../../../shared/overlaps/topics.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { BuildCache } from '../../storage/build-cache.ts'
import { runWithYield } from '../../platform/yielder.ts'
import type { SkillGroup } from '../../library/state.ts'
import { toMatcherGroup, getSkillMetadata } from '../../matching/skill-metadata.ts'
import type { Matcher } from '../../matching/matcher.ts'
import { computeOverlapHighlights, type OverlapHighlights } from './highlights.ts'

interface CachedValues {
  overlaps: readonly Overlap[]
  highlights: OverlapHighlights
  topics: readonly Message[]
}
type CacheKind = keyof CachedValues
/** Entries of input digest and value, most recently used last. */
type CacheEntries = { [Key in CacheKind]: [string, CachedValues[Key]][] }

/** The inbox cards need highlights for up to 13 overlap groups, and the map needs topics for each agent. */
const MAX_ENTRIES: Record<CacheKind, number> = { overlaps: 1, highlights: 32, topics: 8 }

const computeDigest = (value: unknown) => hash('sha1', JSON.stringify(value), 'base64')
const getMetadataDigest = memoize((skill: Skill) => computeDigest(getSkillMetadata(skill)))
const getBodyDigest = memoize((skill: Skill) => computeDigest(getSkillDocument(skill).body))

/**
 * Returns every input that overlaps depend on. The body matters only to distinguish copies from other skills with the
 * same description.
 */
function computeOverlapInputs(groups: readonly SkillGroup[]) {
  const skills = [...new Set(groups.flatMap((group) => group.skills))]
  const skillsByDescription = Map.groupBy(skills, (skill) => getSkillDocument(skill).description)
  const sameDescriptionSkills = [...skillsByDescription.values()].flatMap((matchingSkills) =>
    matchingSkills.length > 1 ? matchingSkills : [],
  )
  const groupSignatures = groups.map((group, i) => [
    toMatcherGroup(group, i),
    group.skills.map(getMetadataDigest).join(''),
  ])
  return [groupSignatures, sameDescriptionSkills.map(getBodyDigest)]
}

/**
 * An LRU cache of the results for the inbox and the map, keyed by their inputs and persisted between launches. Until a
 * description changes, the matcher then reads no skill and loads no vector.
 */
export class OverlapCache {
  private readonly matcher: Matcher
  private readonly buildCache?: BuildCache<CacheEntries>
  private readonly entriesByKind: CacheEntries
  private statusChangeCount = 0
  private isDirty = false

  /** Without `buildCache`, entries are not persisted. */
  constructor(matcher: Matcher, buildCache?: BuildCache<CacheEntries>) {
    this.matcher = matcher
    this.buildCache = buildCache
    this.entriesByKind = buildCache?.read() ?? { overlaps: [], highlights: [], topics: [] }
    matcher.onChange(() => this.statusChangeCount++)
  }

  [Symbol.dispose](): void {
    if (this.isDirty) this.buildCache?.write(this.entriesByKind)
  }

  /** Returns the same array instance while the inputs are unchanged. */
  getOverlaps(groups: readonly SkillGroup[]): Promise<readonly Overlap[]> {
    return this.getOrCompute('overlaps', computeOverlapInputs(groups), () => this.matcher.findOverlaps(groups))
  }

  getHighlights(skills: readonly Skill[]): Promise<OverlapHighlights> {
    return this.getOrCompute('highlights', skills.map(getMetadataDigest), () =>
      computeOverlapHighlights(this.matcher, skills.map(getSkillMetadata)),
    )
  }

  getTopics(clusters: readonly (readonly Skill[])[]): Promise<readonly Message[]> {
    const inputs = clusters.map((skills) => skills.map(getMetadataDigest))
    return this.getOrCompute('topics', inputs, () =>
      runWithYield(computeClusterTopics(clusters.map((skills) => skills.map(getSkillMetadata)))),
    )
  }

  private async getOrCompute<Key extends CacheKind>(
    kind: Key,
    inputs: unknown,
    computeValue: () => Promise<CachedValues[Key]>,
  ) {
    const { status, modelVersion } = this.matcher
    const key = computeDigest([status.kind === 'words-only' || modelVersion, inputs])
    const entries: [string, CachedValues[Key]][] = this.entriesByKind[kind]
    let value = entries.find(([entryKey]) => entryKey === key)?.[1]
    if (value === undefined) {
      const { statusChangeCount } = this
      value = await computeValue()
      // Do not cache a value that was computed while some vectors were missing.
      if (status.kind === 'indexing' || this.statusChangeCount !== statusChangeCount) return value
      this.isDirty = true
    }
    const otherEntries = entries.splice(0).filter(([entryKey]) => entryKey !== key)
    entries.push(...otherEntries, [key, value])
    entries.splice(0, entries.length - MAX_ENTRIES[kind])
    return value
  }
}
