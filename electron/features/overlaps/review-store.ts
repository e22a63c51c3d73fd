import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { memoize } from '../../../shared/memoize.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { CONFLICT_TEST_OUTCOMES, getPairKey } from '../../../shared/overlaps/pair.ts'
import type { ReviewConflict } from '../../../shared/overlaps/review-prompt.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { StoredFile } from '../../storage/stored-file.ts'

/** Enough for every agent and project, and for undoing recent edits without another review. */
const MAX_REVIEWED_SETS = 40
const MAX_PROMPTS = 200
const POLL_INTERVAL_MS = 1000

const promptSchema = z.object({
  id: z.string(),
  members: z.array(z.object({ label: z.string(), digest: z.string(), isTarget: z.boolean() })),
})
const testSchema = z.object({
  outcome: z.enum(CONFLICT_TEST_OUTCOMES),
  query: z.string(),
  expectedDigest: z.string(),
  runs: z.int(),
  expectedWinCount: z.int(),
  competitorWinCount: z.int(),
})
const conflictSchema = z.object({
  a: z.string(),
  b: z.string(),
  request: z.string(),
  reason: z.string(),
  test: testSchema.optional(),
})
const schema = z.object({
  /** The prompts that were copied, so that a reply can be matched after a restart or an edit. */
  prompts: z.array(promptSchema),
  /** Sets of digests that have been reviewed together, most recent last. */
  reviewedSets: z.array(z.array(z.string())),
  conflicts: z.array(conflictSchema),
})
export type StoredReviews = z.infer<typeof schema>
export type StoredConflict = z.infer<typeof conflictSchema>
export type IssuedPrompt = z.infer<typeof promptSchema>

const computeShortHash = (text: string) => hash('sha256', text.replace(/\s+/g, ' ').trim()).slice(0, 12)

/** Identifies what a model reads of `skill`, as `NAME_HASH-DESCRIPTION_HASH`. Whitespace does not affect it. */
export const getReviewDigest = memoize((skill: Skill) => {
  const { name, description } = getSkillDocument(skill)
  return `${computeShortHash(name)}-${computeShortHash(description)}`
})

export const getNameHash = (digest: string) => digest.slice(0, digest.indexOf('-'))

/** Returns the largest subset of `digests` whose members have been reviewed together. */
export function findReviewedDigests({ reviewedSets }: StoredReviews, digests: ReadonlySet<string>): Set<string> {
  const subsets = reviewedSets.map((reviewedSet) => reviewedSet.filter((digest) => digests.has(digest)))
  return new Set(subsets.reduce((largest, subset) => (subset.length >= largest.length ? subset : largest), []))
}

/** Returns `reviews` with the verdict on `prompt`, whose members were drawn from the digests in `scope`. */
export function addVerdict(
  reviews: StoredReviews,
  prompt: IssuedPrompt,
  scope: ReadonlySet<string>,
  newConflicts: readonly ReviewConflict<string>[],
): StoredReviews {
  const members = new Set(prompt.members.map(({ digest }) => digest))
  const targets = new Set(prompt.members.filter(({ isTarget }) => isTarget).map(({ digest }) => digest))
  const isJudged = ({ a, b }: ReviewConflict<string>) =>
    members.has(a) && members.has(b) && (targets.has(a) || targets.has(b))

  const reviewedSet = findReviewedDigests(reviews, scope).union(targets)
  const reviewedSets = [
    ...reviews.reviewedSets.filter((digests) => !digests.every((digest) => reviewedSet.has(digest))),
    [...reviewedSet],
  ].slice(-MAX_REVIEWED_SETS)

  const retainedDigests = new Set(reviewedSets.flat())
  const conflicts = [
    ...reviews.conflicts.filter(
      (conflict) => !isJudged(conflict) && (retainedDigests.has(conflict.a) || retainedDigests.has(conflict.b)),
    ),
    ...new Map(newConflicts.filter(isJudged).map((conflict) => [getPairKey(conflict), conflict])).values(),
  ]
  return { ...reviews, reviewedSets, conflicts }
}

/** Returns `reviews` with `conflicts` in place of any earlier entries for the same digests. */
export function upsertConflicts(reviews: StoredReviews, conflicts: readonly StoredConflict[]): StoredReviews {
  const entries = [...reviews.conflicts, ...conflicts].map((conflict) => [getPairKey(conflict), conflict] as const)
  return { ...reviews, conflicts: [...new Map(entries).values()] }
}

export function addPrompts(reviews: StoredReviews, newPrompts: readonly IssuedPrompt[]): StoredReviews {
  const newIds = new Set(newPrompts.map(({ id }) => id))
  const prompts = [
    ...reviews.prompts.filter(({ id }) => !newIds.has(id)).slice(-MAX_PROMPTS),
    ...newPrompts.map(({ id, members }) => ({ id, members })),
  ]
  return { ...reviews, prompts }
}

/** Stores the results of library reviews. They are keyed by digest, so they lapse when a description changes. */
export class ReviewStore {
  private readonly filePath: string
  private readonly file: StoredFile<StoredReviews>

  constructor(dataDir: string, notify: (notice: Message) => void) {
    const format = { version: 1, schema, initial: { prompts: [], reviewedSets: [], conflicts: [] } }
    this.filePath = path.join(dataDir, 'reviews.json')
    this.file = new StoredFile<StoredReviews>(this.filePath, format, notify)
  }

  /** Calls `listener` after any process writes the file. Polls, because the file and its directory may not exist yet. */
  watchReviews(listener: () => void): Disposable {
    fs.watchFile(this.filePath, { interval: POLL_INTERVAL_MS, persistent: false }, listener)
    return { [Symbol.dispose]: () => fs.unwatchFile(this.filePath, listener) }
  }

  /** Reads the file on every call, because a command may have written it while the window is open. */
  readReviews(): StoredReviews {
    return this.file.readOrInitial()
  }

  updateReviews(transform: (reviews: StoredReviews) => StoredReviews): StoredReviews {
    return this.file.update(transform)
  }
}
