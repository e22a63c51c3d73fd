import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { Listing } from '../../../shared/agents/listing.ts'
import { createOmissionMessage } from '../../../shared/agents/messages.ts'
import type { PredictedSelection, SkillMatch, RequestEstimate } from '../../../shared/ipc/routing.ts'
import type { SkillMetadata, Ranking } from '../../../shared/matching/matching.ts'
import { memoize } from '../../../shared/memoize.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { isRewordingVisible } from '../../../shared/overlaps/length-limits.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import type { LibraryState, SkillGroup } from '../../library/state.ts'
import { getSkillMetadata } from '../../matching/skill-metadata.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'

const MAX_MATCHES = 6

type Candidate = SkillMetadata & { readonly skillId?: SkillId }

/** Deduplicates copies of a skill in several agents' directories, which would otherwise fill a ranking. */
export function getUniqueCandidates(skills: readonly Skill[]) {
  const copyGroups = Map.groupBy(skills, (skill) => {
    const { name, description } = getSkillMetadata(skill)
    return `${name}\n${description}`
  })
  return [...copyGroups.values()].flatMap((copies) =>
    copies
      .slice(0, 1)
      .map((first) => ({ ...getSkillMetadata(first), path: first.path, copies: copies.map(({ id }) => id) })),
  )
}

const getLibraryCandidates = memoize((state: LibraryState) =>
  getUniqueCandidates(state.skills.filter(({ source }) => source.kind === 'file')),
)

/** Returns what the model receives: descriptions as truncated by the budget, and the agent's built-in skills. */
function getListedCandidates({ listing, skills }: SkillGroup): Candidate[] {
  if (!listing) return skills.map(getSkillMetadata)
  const skillIdByEntry = new Map<object, SkillId>(listing.entries.map((entry) => [entry, entry.skillId]))
  return listing.rows.map((row) => ({
    skillId: skillIdByEntry.get(row),
    name: row.name,
    description: row.shownDescription,
  }))
}

/** Groups identical candidate lists, which many agents share, so that each is ranked once. */
const getDistinctCandidateLists = memoize((state: LibraryState) => {
  const groupCandidates = state.groups.map((group) => ({ group, candidates: getListedCandidates(group) }))
  return [...Map.groupBy(groupCandidates, ({ candidates }) => JSON.stringify(candidates)).values()].map(
    (equalListings) => ({
      groups: equalListings.map(({ group }) => group),
      candidates: equalListings[0]?.candidates ?? [],
    }),
  )
})

const toMatches = ({ ranked }: Ranking<Candidate>): SkillMatch[] =>
  ranked.map(({ skill: { skillId, name }, score }) => ({ skillId, name, score }))

async function getGroupLabel(
  { listing, skills }: SkillGroup,
  getTranslator: () => Promise<Translate>,
): Promise<string | undefined> {
  if (listing) return listing.project && path.basename(listing.project)
  const root = skills[0]?.locations.find((location) => location.root.readers.length === 0)?.root
  return root?.kind === 'examples' ? (await getTranslator())('try.examples') : path.basename(root?.path ?? '')
}

function explainOmission(library: Library, copyIds: readonly SkillId[], listing: Listing): Message {
  const omittedSkill = listing.omitted.find(({ skillId }) => copyIds.includes(skillId))
  if (!omittedSkill) return createMessage('try.notInstalled', { agent: getAgentName(listing.agent) })
  const shadowingPath =
    omittedSkill.reason === 'shadowed' ? toDisplayPath(library.host.home, library.getSkill(omittedSkill.by).path) : ''
  return createOmissionMessage(listing.agent, omittedSkill, shadowingPath)
}

function explainMiss(library: Library, { name, copies }: { name: string; copies: SkillId[] }, listing: Listing) {
  const shown = listing.entries.find(({ skillId }) => copies.includes(skillId))?.shown
  if (shown) return shown === 'full' ? undefined : createMessage(`try.why.${shown}`, { name })
  if (!listing.omitted.some(({ skillId }) => copies.includes(skillId))) return createMessage('try.why.absent', { name })
  return createMessage('try.why.leftOut', { name, reason: explainOmission(library, copies, listing) })
}

/** Returns why none of `agents` shows its model the description of `skill`, or null. Rewording cannot help then. */
export function explainUnlistedSkill(library: Library, skill: Skill, agents: readonly AgentId[]): Message | null {
  const listings = library.state.listings.filter(({ agent }) => agents.includes(agent))
  const entries = listings.flatMap((listing) => listing.entries.filter(({ skillId }) => skillId === skill.id))
  if (!listings[0] || entries.some(isRewordingVisible)) return null
  const { name, shown } = entries[0] ?? {}
  if (name && shown && shown !== 'full') return createMessage(`try.why.${shown}`, { name })
  return explainOmission(library, [skill.id], listings[0])
}

/** `groups` maps the id of each pick to one representative skill group. */
export async function estimateRouting(
  library: Library,
  matcher: Matcher,
  getTranslator: () => Promise<Translate>,
  request: string,
): Promise<{ estimate: RequestEstimate; groups: Map<string, SkillGroup> }> {
  const { state } = library
  const libraryRanking = await matcher.rank(request, getLibraryCandidates(state), { limit: MAX_MATCHES })
  const picks: (Omit<PredictedSelection, 'id'> & { group: SkillGroup })[] = []
  for (const { groups, candidates } of getDistinctCandidateLists(state)) {
    const ranking = await matcher.rank(request, candidates, { limit: 1 })
    const pick = (ranking.pick && toMatches(ranking)[0]) ?? null
    // A built-in skill is not in `libraryRanking` and may be the better match.
    const isBuiltInBetter = pick && !pick.skillId && pick.score >= (libraryRanking.ranked[0]?.score ?? 0)
    const missedSkill =
      isBuiltInBetter || libraryRanking.pick?.copies.includes(pick?.skillId ?? '') ? undefined : libraryRanking.pick
    for (const group of groups) {
      const agents = group.listing ? [group.listing.agent] : []
      picks.push({
        group,
        agents,
        scopeName: await getGroupLabel(group, getTranslator),
        pick,
        explanation: missedSkill && group.listing ? explainMiss(library, missedSkill, group.listing) : undefined,
      })
    }
  }
  const picksByOutcome = Map.groupBy(picks, ({ scopeName, pick, explanation }) =>
    JSON.stringify([scopeName, pick?.skillId ?? pick?.name, explanation]),
  )
  const groups = new Map<string, SkillGroup>()
  const rows = [...picksByOutcome.values()].flatMap((equalPicks) =>
    equalPicks.slice(0, 1).map(({ group, ...first }) => {
      const agents = equalPicks.flatMap((groupPick) => groupPick.agents)
      const id = JSON.stringify([agents, first.scopeName, first.pick?.name])
      groups.set(id, group)
      return { ...first, id, agents }
    }),
  )
  const matches = toMatches(libraryRanking).filter(({ score }) => score > 0)
  return { estimate: { request, matches, meetsThreshold: libraryRanking.pick !== null, picks: rows }, groups }
}
