import type { ProposedChange, ChangeStep } from '../../../shared/changes/change.ts'
import type { RewordingPrediction, Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import type { SkillMetadata } from '../../../shared/matching/matching.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import {
  findAgentsUnaffectedByEdit,
  computeLengthLimits,
  computeVisibleLengths,
} from '../../../shared/overlaps/length-limits.ts'
import { isDescriptionChanged } from '../../../shared/overlaps/tracked-changes.ts'
import { findGeneratedSentences } from '../../../shared/overlaps/generated-sentences.ts'
import { planRewordings } from '../../../shared/overlaps/rewording-plan.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import { isReadOnly, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import { getSkillMetadata } from '../../matching/skill-metadata.ts'
import { findAgentsListingSkills, findCoListedSkills } from '../../library/skill-groups.ts'
import type { Library } from '../../library/library.ts'
import type { History } from '../../changes/history/history.ts'
import type { SourceStore } from '../install/source-store.ts'
import { findTrackedSkills, formatSourceLabel } from '../install/updates.ts'
import type { ReviewStore } from './review-store.ts'
import { findReviewedPairs } from './reviewed-pairs.ts'
import { findAuthorSentences } from './sentence-provenance.ts'

export function getDecisionSkills(library: Library, decision: RoutingDecision) {
  const winner = decision.winner === null ? undefined : library.getSkill(decision.winner)
  const losers = [...new Set(decision.losers)].filter((id) => id !== decision.winner).map((id) => library.getSkill(id))
  return { winner, losers, allSkills: winner ? [...losers, winner] : losers }
}

/**
 * Returns the metadata of `skill` with the name used in agents' listings, which may be its directory name or have a
 * plugin prefix.
 */
export function getListedMetadata(library: Library, skill: Skill): SkillMetadata {
  const entries = library.state.listings.flatMap(({ entries }) => entries.filter(({ skillId }) => skillId === skill.id))
  const [name, ...otherNames] = new Set(entries.map((entry) => entry.name))
  return name !== undefined && otherNames.length === 0 ? { ...getSkillMetadata(skill), name } : getSkillMetadata(skill)
}

/** Returns the text of the skill's file with the new description. */
export function formatRewordedText(library: Library, { skillId, after }: Rewording): string {
  const skill = library.getSkill(skillId)
  return setField(getSkillDocument(skill).text, 'description', after.trim(), skill.directoryName)
}

function createRewordingStep(library: Library, rewording: Rewording): ChangeStep {
  const { skillId, before, after } = rewording
  const skill = library.getSkill(skillId)
  const { source } = skill
  const { name, description, encoding } = getSkillDocument(skill)
  const excessLength = after.trim().length - computeLengthLimits(skill, library.state.listings).limit
  if (source.kind !== 'file' || description !== before) throw new UserFacingError('settle.changedMeanwhile', { name })
  if (encoding !== 'utf-8') throw new UserFacingError('settle.encoding', { name })
  if (!after.trim()) throw new UserFacingError('settle.emptyDescription')
  if (excessLength > 0) throw new UserFacingError('settle.tooLong', { count: excessLength })
  const bytes = new TextEncoder().encode(formatRewordedText(library, rewording))
  return { kind: 'write', directory: skill.path, file: source.fileName, bytes, base: source.bytes }
}

export function createRewordingChange(
  library: Library,
  decisions: readonly RoutingDecision[],
  rewordings: readonly Rewording[],
): ProposedChange {
  const winnerId = decisions[0]?.winner
  const singleTitle = winnerId
    ? createMessage('settle.title', { name: getSkillDocument(library.getSkill(winnerId)).name })
    : createMessage('settle.titleNone')
  return {
    reason: 'settle',
    title: decisions.length > 1 ? createMessage('batch.changeTitle', { count: decisions.length }) : singleTitle,
    steps: rewordings.filter(isDescriptionChanged).map((rewording) => createRewordingStep(library, rewording)),
  }
}

export interface RewordingServiceDependencies {
  readonly library: Library
  readonly history: History
  readonly reviewStore: ReviewStore
  readonly sourceStore: SourceStore
}

export interface RewordingOptions {
  /** A model's statement of what the decision's request asks for. */
  readonly draftedIntent?: string
  /** Unsaved descriptions from earlier decisions, which replace the saved ones. */
  readonly pendingDescriptions?: ReadonlyMap<SkillId, string>
}

function planDecisionRewordings(
  { library, history, reviewStore }: RewordingServiceDependencies,
  decision: RoutingDecision,
  { draftedIntent, pendingDescriptions }: RewordingOptions,
) {
  const getDescription = (skill: Skill) => pendingDescriptions?.get(skill.id) ?? getSkillDocument(skill).description
  const { winner, losers, allSkills } = getDecisionSkills(library, decision)
  const toRewordingSkill = (skill: Skill) => ({
    ...getListedMetadata(library, skill),
    skillId: skill.id,
    description: getDescription(skill),
    authorSentences: findAuthorSentences(history, skill),
    aliases: [getSkillDocument(skill).name, skill.directoryName],
    lengthLimits: isReadOnly(skill) ? undefined : computeLengthLimits(skill, library.state.listings),
  })
  const { descriptions, ...plan } = planRewordings({
    request: decision.request,
    draftedIntent,
    intent: decision.intent,
    reviewedRequests: findReviewedPairs(reviewStore.readReviews(), [{ skills: allSkills }]).map(
      ({ request }) => request,
    ),
    deletedSentences: decision.deletedSentences,
    winner: winner && toRewordingSkill(winner),
    losers: losers.map(toRewordingSkill),
    // Only a skill that has a generated sentence, or is named by one, can be part of a cycle.
    otherSkills: selectLinkedSkills(findCoListedSkills(library.state, allSkills), allSkills, getDescription).map(
      toRewordingSkill,
    ),
  })
  const rewordings = [...descriptions].map(([{ skillId, description: before }, after]): Rewording => ({
    skillId,
    before,
    after,
  }))
  return { ...plan, rewordings }
}

function selectLinkedSkills(
  candidates: readonly Skill[],
  group: readonly Skill[],
  getDescription: (skill: Skill) => string,
): Skill[] {
  const getSentences = (skill: Skill) => findGeneratedSentences(getDescription(skill))
  const linkedNames = new Set(
    [...candidates, ...group].flatMap(getSentences).map(({ name }) => name?.split(':').at(-1)),
  )
  return candidates.filter(
    (skill) =>
      !group.includes(skill) &&
      (linkedNames.has(getSkillDocument(skill).name) ||
        linkedNames.has(skill.directoryName) ||
        getSentences(skill).length > 0),
  )
}

/** Returns the agents whose listing does not include the changed part of the description. */
export function findUnaffectedAgents(library: Library, { skillId, before, after }: Rewording) {
  const visibleLengths = computeVisibleLengths(library.getSkill(skillId), library.state.listings)
  return findAgentsUnaffectedByEdit(before, after.trim(), visibleLengths)
}

/** Whether agents list the reworded skills, but none of them sends any changed text to its model. */
export function areRewordingsHidden(library: Library, rewordings: readonly Rewording[]): boolean {
  const visibilities = rewordings.filter(isDescriptionChanged).flatMap((rewording) => {
    const unaffectedAgents = findUnaffectedAgents(library, rewording)
    const agents = findAgentsListingSkills(library.state, [library.getSkill(rewording.skillId)])
    return agents.map((agent) => !unaffectedAgents.includes(agent))
  })
  return visibilities.length > 0 && !visibilities.includes(true)
}

/** Proposes new descriptions from templates, and reports what the user should know before saving them. */
export class RewordingService {
  private readonly dependencies: RewordingServiceDependencies

  constructor(dependencies: RewordingServiceDependencies) {
    this.dependencies = dependencies
  }

  planRewordings(decision: RoutingDecision, options: RewordingOptions = {}) {
    return planDecisionRewordings(this.dependencies, decision, options)
  }

  /** Says, for each skill that `rewordings` change, where it comes from and what an update does to the edit. */
  describeSources(rewordings: readonly Rewording[]) {
    const { library, sourceStore } = this.dependencies
    const changedSkills = rewordings.filter(isDescriptionChanged).map(({ skillId }) => library.getSkill(skillId))
    const trackedSkills = findTrackedSkills(changedSkills, sourceStore)
    const sourceWarnings = trackedSkills.map((tracked) =>
      createMessage(tracked.lockEntry ? 'resolve.fromInstaller' : 'resolve.fromSource', {
        name: getSkillDocument(tracked.skill).name,
        source: formatSourceLabel(tracked, library.host.home),
      }),
    )
    const untrackedNames = changedSkills
      .filter((skill) => !trackedSkills.some((tracked) => tracked.skill === skill))
      .map((skill) => getSkillDocument(skill).name)
    return { changedSkills, sourceWarnings, untrackedNames }
  }

  /** Makes no routing forecast: a description that names the winner would pass one by construction. */
  predictRewordingEffects(decision: RoutingDecision, rewordings: readonly Rewording[]): RewordingPrediction {
    const { library } = this.dependencies
    const { listings } = library.state
    const plan = this.planRewordings(decision)
    const { changedSkills, sourceWarnings, untrackedNames } = this.describeSources(rewordings)
    const isSuggestedText = plan.rewordings.every(({ after }, i) => after === rewordings[i]?.after)
    // The user needs a sentence that did not fit while making room for it.
    const planWarnings = plan.warnings.filter(({ id, values }) =>
      id === 'resolve.noRoom'
        ? !rewordings.some(({ after }) => typeof values?.sentence === 'string' && after.includes(values.sentence))
        : isSuggestedText || id === 'resolve.authorReferral',
    )
    return {
      warnings: [...planWarnings, ...sourceWarnings],
      opposingSentences: plan.opposingSentences,
      untrackedNames,
      isHidden: areRewordingsHidden(library, rewordings),
      skills: rewordings.map((rewording) => {
        const { skillId } = rewording
        const { limit } = computeLengthLimits(library.getSkill(skillId), listings)
        const unaffectedAgents = findUnaffectedAgents(library, rewording)
        return { skillId, limit: Number.isFinite(limit) ? limit : undefined, unaffectedAgents }
      }),
      agents: [...new Set(changedSkills.flatMap((skill) => findAgentsListingSkills(library.state, [skill])))],
    }
  }
}
