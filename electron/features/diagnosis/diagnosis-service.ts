import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { ListedSkill, Listing, ListingRow } from '../../../shared/agents/listing.ts'
import {
  compareRecordedDescription,
  createHiddenFinding,
  isDecisiveRanking,
  isTruncationHarmless,
  type RecordedState,
} from '../../../shared/diagnosis/causes.ts'
import type { Cause, CauseFinding, Cure, Diagnosis } from '../../../shared/diagnosis/diagnosis.ts'
import type { DiagnosisQuery } from '../../../shared/ipc/diagnosis.ts'
import { createMessage, type Message, type MessageId } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import { parseRecordedListing } from '../../../shared/usage/conversation/recorded-listing.ts'
import type { History } from '../../changes/history/history.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import { getSkillMetadata } from '../../matching/skill-metadata.ts'
import type { EventBus } from '../../platform/events.ts'
import type { ConversationReader, RecordedRequest } from '../../transcripts/conversation-reader.ts'
import { resolveAgentListing } from '../agents/listings.ts'
import {
  findListedEntry,
  findListingCause,
  findOmittedEntry,
  selectClosestSkill,
  type DiagnosisTarget,
} from './listing-causes.ts'
import type { UploadTracker } from '../chat-apps/upload-tracker.ts'
import { findUploadCause, markUploadUnconfirmed } from './upload-causes.ts'

const LIKELY_SKILL_COUNT = 6
const RECORD_TITLES: Partial<Record<Cause, MessageId>> = {
  'not-installed': 'diagnosis.past.not-installed',
  'description-hidden': 'diagnosis.past.description-hidden',
  outranked: 'diagnosis.past.outranked',
  none: 'diagnosis.past.none',
}

export interface DiagnosisServiceDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly uploads: UploadTracker
  readonly history: History
  readonly conversations: ConversationReader
  readonly events: EventBus
}

/** A recorded request, with what its listing says about the expected skill. */
interface RecordEvidence {
  readonly request: RecordedRequest
  readonly descriptions?: ReadonlyMap<string, string>
  readonly state?: RecordedState
}

/** Codex's records name a skill by its directory. */
const isRowNamed = (row: ListingRow, name: string) => row.name === name || row.file.split(/[\\/]/).at(-2) === name

function getRecordEvidence({ listing, skill }: DiagnosisTarget, request: RecordedRequest): RecordEvidence {
  const descriptions = parseRecordedListing(request.listingEvents)
  const entry = findListedEntry(listing, skill)
  const { name } = entry ?? findOmittedEntry(listing, skill) ?? getSkillDocument(skill)
  const { description } = entry ?? getSkillDocument(skill)
  return {
    request,
    descriptions,
    state: descriptions && compareRecordedDescription(descriptions.get(name), description),
  }
}

/** Returns the first skill that the turn used. Codex's inferred names are checked against the listings. */
function findRecordedRival(listing: Listing, { request, descriptions }: RecordEvidence): CauseFinding['rival'] {
  for (const name of request.usedSkillNames) {
    const row = listing.rows.find((candidate) => isRowNamed(candidate, name))
    if (row || descriptions?.has(name)) return { name: row?.name ?? name, skillId: row?.skillId }
  }
  return undefined
}

/** Finds the first cause for which an agent does not use a skill for a request. */
export class DiagnosisService {
  private readonly dependencies: DiagnosisServiceDependencies
  private readonly movedSkillIds = new Map<SkillId, SkillId>()

  constructor(dependencies: DiagnosisServiceDependencies) {
    this.dependencies = dependencies
    dependencies.events.on('skillMoved', ({ from, to }) => {
      for (const [id, currentId] of this.movedSkillIds) if (currentId === from) this.movedSkillIds.set(id, to)
      this.movedSkillIds.set(from, to)
    })
  }

  /** A cure can move the skill, which changes its id while the dialog still holds the old one. */
  getCurrentSkill(skillId: SkillId): Skill {
    const { library } = this.dependencies
    return library.state.byId.get(skillId) ?? library.getSkill(this.movedSkillIds.get(skillId) ?? skillId)
  }

  async listLikelySkills(text: string): Promise<SkillId[]> {
    const { library, matcher } = this.dependencies
    const candidates = library.state.skills.map(getSkillMetadata)
    const { ranked } = await matcher.rank(text, candidates, { limit: LIKELY_SKILL_COUNT })
    return ranked.filter(({ score }) => score > 0).map(({ skill }) => skill.skillId)
  }

  /** The user may have picked another agent's copy of the skill, so the agent's own copy replaces it. */
  resolveTarget({ skillId, agentId, projectId }: DiagnosisQuery): DiagnosisTarget {
    const { library } = this.dependencies
    const { agent, listing } = resolveAgentListing(library.state, { agentId, projectId })
    const pickedSkill = this.getCurrentSkill(skillId)
    const { name, description } = getSkillDocument(pickedSkill)
    const isInListing = findListedEntry(listing, pickedSkill) ?? findOmittedEntry(listing, pickedSkill)
    const copies = library.state.skills.filter((skill) => {
      const document = getSkillDocument(skill)
      return document.name === name && (!isInListing || document.description === description)
    })
    return { agent, listing, skill: selectClosestSkill(listing, [pickedSkill, ...copies]) ?? pickedSkill }
  }

  /** `requestId` identifies a recorded request, whose listing and used skills are then taken into account. */
  async diagnose(target: DiagnosisTarget, text: string, requestId?: string): Promise<Diagnosis> {
    const { library, conversations } = this.dependencies
    const record = requestId ? getRecordEvidence(target, await conversations.getRequest(requestId)) : undefined
    const upload = this.dependencies.uploads.listStatuses(target.skill).find(({ appId }) => appId === target.agent.id)
    const uploadCause = upload && findUploadCause(upload)
    // A skill that cannot load is fixed before it is sent. One that is off in the app has no switch here.
    const filesCause = upload?.state === 'off' ? uploadCause : (findListingCause(library, target) ?? uploadCause)
    const finding = filesCause ?? (await this.diagnoseListedSkill(target, text, record))
    const { cause, evidence, rival } = finding
    const values = { agent: target.agent.name, name: getSkillDocument(target.skill).name, rival: rival?.name ?? '' }
    const title = createMessage((evidence === 'record' && RECORD_TITLES[cause]) || `diagnosis.title.${cause}`, values)
    const notes = record ? this.createRecordNotes(target.skill, finding, record) : []
    const diagnosis = { ...finding, title, notes, skillId: target.skill.id }
    return upload?.state === 'unconfirmed' ? markUploadUnconfirmed(diagnosis, upload.appId, values.name) : diagnosis
  }

  private async diagnoseListedSkill(
    { listing, skill }: DiagnosisTarget,
    text: string,
    record?: RecordEvidence,
  ): Promise<CauseFinding> {
    const entry = findListedEntry(listing, skill) as ListedSkill
    const values = { agent: getAgentName(listing.agent), name: entry.name }
    const createRecordFinding = (cause: Cause, id: MessageId, cure: Cure) =>
      ({ cause, evidence: 'record', message: createMessage(id, values), cure }) as const
    const isAmong = (names: Iterable<string> = []) => [...names].some((name) => isRowNamed(entry, name))
    if (isAmong(record?.request.usedSkillNames)) return createRecordFinding('none', 'diagnosis.wasUsed', 'edit-skill')
    if (isAmong(record?.request.loadedSkillNames))
      return createRecordFinding('none', 'diagnosis.wasLoaded', 'edit-skill')
    if (record?.state === 'absent') return createRecordFinding('not-installed', 'diagnosis.wasAbsent', 'retry')

    // The record says nothing about a description that has been rewritten since.
    const validRecord = record?.state === 'different' ? undefined : record
    const recordedRival = validRecord && findRecordedRival(listing, validRecord)
    const pick = await this.estimatePick(text, listing, validRecord?.descriptions)
    const isPicked = !recordedRival && pick?.name === entry.name
    if (entry.shown === 'shortened' && !isTruncationHarmless(entry.shownDescription, entry, isPicked))
      return createHiddenFinding(listing.agent, entry, listing.namesOnly)
    const recordedText = record?.descriptions?.get(entry.name) ?? ''
    if (
      (record?.state === 'name-only' || record?.state === 'shortened') &&
      !isTruncationHarmless(recordedText, entry, isPicked)
    )
      return createRecordFinding('description-hidden', 'diagnosis.wasHidden', 'fit')

    const rival = recordedRival ?? (isPicked ? undefined : pick)
    if (rival) {
      const evidence = recordedRival ? 'record' : 'estimate'
      const message = createMessage(`diagnosis.outranked.${evidence}`, { ...values, rival: rival.name })
      return { cause: 'outranked', evidence, message, cure: 'reword', rival }
    }
    const message = createMessage(isPicked ? 'diagnosis.none' : 'diagnosis.mismatch', values)
    return isPicked
      ? { cause: 'none', evidence: 'estimate', message, cure: 'retry' }
      : { cause: 'description-mismatch', evidence: 'estimate', message, cure: 'reword' }
  }

  /** Ranks the recorded listing if there is one, and otherwise what the model would receive now. */
  private async estimatePick(text: string, listing: Listing, recordedDescriptions?: ReadonlyMap<string, string>) {
    const rowByName = new Map(listing.rows.map((row) => [row.name, row]))
    const candidates = recordedDescriptions
      ? [...recordedDescriptions].map(([name, description]) => ({ name, description, row: rowByName.get(name) }))
      : listing.rows.map((row) => ({ name: row.name, description: row.shownDescription, row }))
    const { matcher } = this.dependencies
    const { pick, ranked } = await matcher.rank(text, candidates, { limit: 2 })
    // Lexical scores have another scale, and are zero for an unrelated skill.
    const isDecisive = matcher.status.kind !== 'ready' || isDecisiveRanking(ranked.map(({ score }) => score))
    return pick && isDecisive ? { name: pick.name, skillId: pick.row?.skillId } : undefined
  }

  private createRecordNotes(skill: Skill, finding: CauseFinding, { request, state }: RecordEvidence): Message[] {
    const { history } = this.dependencies
    const [latestVersion] = history.listVersions(history.keys.getKey(skill.path)).versions
    // A `first` version says only when the app first saw the skill.
    const hasNewerVersion =
      latestVersion && latestVersion.reason !== 'first' && Date.parse(latestVersion.time) > request.timeMs
    const isExplained = finding.evidence === 'record' && finding.cause !== 'outranked'
    return [
      ...(isExplained ? [] : [createMessage(`diagnosis.record.${state ?? 'unknown'}`)]),
      ...(hasNewerVersion ? [createMessage('diagnosis.changedSince', { change: latestVersion.title })] : []),
    ]
  }
}
