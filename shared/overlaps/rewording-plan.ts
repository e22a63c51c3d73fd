import { parseClaims } from '../matching/claims.ts'
import { MAX_MATCHED_CHARACTERS } from '../matching/profile.ts'
import { createMessage, type Message } from '../messages/message.ts'
import {
  findGeneratedSentences,
  getAuthorText,
  removeSentences,
  type GeneratedSentence,
} from './generated-sentences.ts'
import { extractIntent } from './intent.ts'
import { computeSharedStemRatio } from './own-requests.ts'
import { getSentenceTemplates, insertSentence, normalizeIntent, type LengthLimits } from './sentence-templates.ts'

/** From this share of common stems, two wordings count as the same request. */
const MIN_SAME_REQUEST_RATIO = 0.5

export interface RewordingSkill {
  /** The name that agents list. */
  readonly name: string
  /** Other names by which an earlier sentence may refer to it. */
  readonly aliases?: readonly string[]
  readonly description: string
  /** The sentences of `description` that have the form of a template, but that no resolution wrote. */
  readonly authorSentences?: readonly string[]
  /** Undefined if the skill is read-only. */
  readonly lengthLimits?: LengthLimits
}

export interface RewordingInput<Skill> {
  readonly request: string
  /** A model's statement of what `request` asks for. */
  readonly draftedIntent?: string
  /** The user's own statement of it, which is not filtered. */
  readonly intent?: string
  /** The requests that a review wrote for these skills. Its model read only descriptions, so their words are not private. */
  readonly reviewedRequests?: readonly string[]
  readonly winner?: Skill
  readonly losers: readonly Skill[]
  /** The skills that are loaded with them, through which a referral can lead back to a loser. */
  readonly otherSkills?: readonly Skill[]
  /** The `authorSentences` whose deletion the user has accepted. */
  readonly deletedSentences?: readonly string[]
}

export interface RewordingPlan<Skill> {
  /** The editable losers, the editable winner, and then any other skill that changes. */
  readonly descriptions: ReadonlyMap<Skill, string>
  readonly intent?: string
  readonly warnings: readonly Message[]
  /** The author's sentences that contradict the decision. They stay unless they are in `deletedSentences`. */
  readonly opposingSentences: readonly { readonly name: string; readonly sentence: string }[]
  /** False if no description could take the decision. */
  readonly isExpressed: boolean
}

interface OwnedSentence<Skill> extends GeneratedSentence {
  readonly owner: Skill
  /** The direction in which the sentence sends requests. */
  readonly edge?: { readonly source: Skill; readonly target: Skill }
}

function collectSentences<Skill extends RewordingSkill>(skills: readonly Skill[]): OwnedSentence<Skill>[] {
  const findSkill = (name: string) =>
    skills.find((skill) => skill.name === name) ?? skills.find(({ aliases }) => aliases?.includes(name))
  return skills.flatMap((owner) =>
    findGeneratedSentences(owner.description).map((sentence) => {
      const named = sentence.name === undefined ? undefined : findSkill(sentence.name)
      const isReferral = sentence.kind === 'referral'
      const edge = named && (isReferral ? { source: owner, target: named } : { source: named, target: owner })
      return { ...sentence, owner, edge }
    }),
  )
}

/** Returns the earlier sentences that the decision replaces: those within the group, and those that would close a cycle. */
function findSupersededSentences<Skill extends RewordingSkill>(
  { winner, losers, otherSkills = [] }: RewordingInput<Skill>,
  group: readonly Skill[],
  intent: string | undefined,
): OwnedSentence<Skill>[] {
  const sentences = collectSentences([...group, ...otherSkills])
  const skillsReachingLoser = new Set(losers)
  for (const skill of skillsReachingLoser) {
    for (const { edge } of sentences)
      if (edge?.target === skill && edge.source !== winner) skillsReachingLoser.add(edge.source)
  }
  function isSupersededEdge({ edge, requests }: OwnedSentence<Skill>): boolean {
    if (!edge) return false
    if (edge.source === winner && skillsReachingLoser.has(edge.target)) return true
    const isSameRequest = requests.every((request) => request === intent?.toLowerCase())
    // A referral of other requests to the winner agrees with the decision, and the author may have written it.
    if (edge.target === winner) return group.includes(edge.source) && isSameRequest
    if (!group.includes(edge.source)) return false
    return group.includes(edge.target) || (losers.includes(edge.source) && requests.length > 0 && isSameRequest)
  }
  const supersededRequests = new Set(sentences.filter(isSupersededEdge).flatMap(({ requests }) => requests))
  if (intent) supersededRequests.add(intent.toLowerCase())
  // A claim or an exclusion names no skill, so it is matched by its request.
  return sentences.filter((sentence) =>
    sentence.name === undefined
      ? group.includes(sentence.owner) && sentence.requests.some((request) => supersededRequests.has(request))
      : isSupersededEdge(sentence),
  )
}

function isAgreeingSentence<Skill>({ kind, owner, edge }: OwnedSentence<Skill>, winner?: Skill): boolean {
  return edge ? edge.target === winner : (kind === 'claim') === (owner === winner)
}

/** A sentence that quotes no request covers all of them, as does a decision without `intent`. */
const isCoveringIntent = ({ requests }: GeneratedSentence, intent?: string) =>
  !intent ||
  requests.length === 0 ||
  requests.some((request) => computeSharedStemRatio(intent, request) >= MIN_SAME_REQUEST_RATIO)

function hasReferral(description: string, name: string): boolean {
  const text = description.slice(0, MAX_MATCHED_CHARACTERS)
  const namePattern = new RegExp(`(?<![\\w-])${RegExp.escape(name)}(?![\\w-])`)
  return parseClaims(text).exclusions.some(({ from, to }) => namePattern.test(text.slice(from, to)))
}

/**
 * Plans the descriptions that express a routing decision. It inserts sentences and removes earlier generated ones. It
 * removes a sentence of the author's only if it is in `deletedSentences`.
 */
export function planRewordings<Skill extends RewordingSkill>(input: RewordingInput<Skill>): RewordingPlan<Skill> {
  const { request, draftedIntent, winner, losers, reviewedRequests = [], deletedSentences = [] } = input
  const group = winner ? [...losers, winner] : losers
  const authorTexts = group.map(({ description }) => getAuthorText(description))
  // A capitalized word that no description has is an invented example, which would make the sentence too narrow.
  const reviewedTexts = reviewedRequests.map((text) => text.replace(/(?<= )\p{Lu}\p{L}*/gu, ''))
  const intent =
    normalizeIntent(input.intent) ||
    extractIntent(draftedIntent ?? request, [...authorTexts, ...reviewedTexts], request)
  const { retained = [], removed = [] } = Object.groupBy(
    findSupersededSentences(input, group, intent),
    ({ owner, text }) =>
      owner.authorSentences?.includes(text) && !deletedSentences.includes(text) ? 'retained' : 'removed',
  )
  const opposing = retained.filter((sentence) => sentence.owner.lengthLimits && !isAgreeingSentence(sentence, winner))
  const opposingSentences = opposing.map(({ owner, text }) => ({ name: owner.name, sentence: text }))
  const isLoop = retained.some(
    (sentence) => winner && sentence.edge?.source === winner && isCoveringIntent(sentence, intent),
  )
  const superseded = Map.groupBy(isLoop ? [] : removed, ({ owner }) => owner)
  const descriptions = new Map(
    [...group, ...superseded.keys()]
      .filter(({ lengthLimits }) => lengthLimits)
      .map((skill) => [skill, removeSentences(skill.description, superseded.get(skill) ?? [])]),
  )
  const warnings: Message[] = []
  let isExpressed = false
  const createPlan = () => ({ descriptions, intent, warnings, opposingSentences, isExpressed })
  if (isLoop) {
    warnings.push(createMessage('resolve.wouldLoop'))
    return createPlan()
  }

  /** Returns false if `skill` is read-only or the sentence does not fit. */
  function addSentence(skill: Skill, sentence: string): boolean {
    const description = descriptions.get(skill)
    if (description === undefined || !skill.lengthLimits) return false
    const extendedDescription = insertSentence(description, sentence, skill.lengthLimits)
    const excessLength = extendedDescription.length - skill.lengthLimits.limit
    if (excessLength > 0) {
      warnings.push(createMessage('resolve.noRoom', { name: skill.name, sentence, count: excessLength }))
      return false
    }
    descriptions.set(skill, extendedDescription)
    return (isExpressed = true)
  }
  const getTemplates = ({ description }: Skill) => getSentenceTemplates(getAuthorText(description) || request)

  if (!intent) warnings.push(createMessage(winner && losers.length > 0 ? 'resolve.generalIntent' : 'resolve.noIntent'))
  if (!winner) {
    if (intent) for (const loser of losers) addSentence(loser, getTemplates(loser).formatExclusion(intent))
    return createPlan()
  }

  const winnerText = getAuthorText(winner.description)
  let hasClaim = false
  for (const loser of losers) {
    // A sentence that cannot be removed may already send the request the other way.
    if (hasReferral(winner.lengthLimits ? winnerText : winner.description, loser.name))
      warnings.push(createMessage('resolve.authorReferral', { winner: winner.name, loser: loser.name }))
    if (addSentence(loser, getTemplates(loser).formatReferral(intent, winner.name))) continue
    addSentence(winner, getTemplates(winner).formatPrecedenceClaim(intent, loser.name))
    hasClaim = true
  }
  if (intent && !hasClaim && (losers.length === 0 || computeSharedStemRatio(intent, winnerText) < 1))
    addSentence(winner, getTemplates(winner).formatClaim(intent))
  return createPlan()
}
