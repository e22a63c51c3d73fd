import type { AgentSetup } from '../../shared/agents/agent.ts'
import { computeListing, type Listing } from '../../shared/agents/listing.ts'
import { checkLibrary } from '../../shared/checks/engine.ts'
import type { CheckContext, Finding, InstructionFile } from '../../shared/checks/finding.ts'
import { memoize } from '../../shared/memoize.ts'
import type { Root, Skill, SkillId } from '../../shared/skill/skill.ts'

/**
 * An immutable snapshot of the library. Derived properties are computed lazily; an unchanged skill keeps its object
 * identity.
 */
export interface LibraryState {
  readonly agents: readonly AgentSetup[]
  readonly roots: readonly Root[]
  readonly projects: readonly string[]
  readonly skills: readonly Skill[]
  /** Directories of files that skills share. They are not skills, but the writer may modify them. */
  readonly sharedDirectories: readonly Skill[]
  /** Claude Desktop's copies of skills in `skills`, which are not listed a second time. */
  readonly accountCopies: readonly Skill[]
  readonly instructionFiles: readonly InstructionFile[]
  readonly byId: ReadonlyMap<SkillId, Skill>
  readonly checkContext: CheckContext
  /** Returns the per-skill findings, memoized for the lifetime of `checkContext`. */
  readonly getSkillFindings: (skill: Skill) => readonly Finding[]
  /** One per agent, plus one for each project that adds skills to that agent. */
  readonly listings: readonly Listing[]
  /** Sets of competing skills: one per listing, and one per custom directory. */
  readonly groups: readonly SkillGroup[]
  readonly findings: readonly Finding[]
}

export interface SkillGroup {
  /** Undefined for a directory that no agent reads. */
  readonly listing?: Listing
  readonly skills: readonly Skill[]
}

type StateInputs = Pick<
  LibraryState,
  | 'agents'
  | 'roots'
  | 'projects'
  | 'skills'
  | 'sharedDirectories'
  | 'accountCopies'
  | 'instructionFiles'
  | 'checkContext'
  | 'getSkillFindings'
>

/** Memoized per agent, so a change to one agent's settings does not invalidate the other agents' listings. */
const getListingCache = memoize((_skills: readonly Skill[]) =>
  memoize((_agent: AgentSetup) => new Map<string | undefined, Listing>()),
)

function computeListings({ agents, projects, skills, checkContext: { files } }: StateInputs): Listing[] {
  return agents.flatMap((agent) => {
    const hasProjectSkills = (project: string) =>
      skills.some(({ locations }) =>
        locations.some(({ root }) => root.project === project && root.readers.includes(agent.id)),
      )
    const listingCache = getListingCache(skills)(agent)
    return [undefined, ...projects.filter(hasProjectSkills)].map((project) => {
      const listing = listingCache.get(project) ?? computeListing(agent, skills, { project, files })
      listingCache.set(project, listing)
      return listing
    })
  })
}

function computeGroups({ listings, byId, roots, skills }: LibraryState): SkillGroup[] {
  const readableSkills = skills.filter((skill) => skill.source.kind === 'file')
  const listingGroups = listings.map((listing) => ({
    listing,
    skills: listing.entries.flatMap(({ skillId }) => byId.get(skillId) ?? []),
  }))
  const readerlessGroups = roots
    .filter((root) => root.readers.length === 0 && root.kind !== 'parked')
    .map((root) => ({
      skills: readableSkills.filter(({ locations }) => locations.some((place) => place.root === root)),
    }))
  return [...listingGroups, ...readerlessGroups].filter((group) => group.skills.length > 0)
}

function computeFindings({
  agents,
  skills,
  checkContext,
  getSkillFindings,
  listings,
  instructionFiles,
}: LibraryState): Finding[] {
  return [
    ...skills.flatMap(getSkillFindings),
    ...checkLibrary({ ...checkContext, agents, skills, listings, instructionFiles }),
  ]
}

export function deriveState(inputs: StateInputs): LibraryState {
  let listings: Listing[] | undefined
  let groups: SkillGroup[] | undefined
  let findings: Finding[] | undefined
  const state: LibraryState = {
    ...inputs,
    byId: new Map(inputs.skills.map((skill) => [skill.id, skill])),
    get listings() {
      return (listings ??= computeListings(inputs))
    },
    get groups() {
      return (groups ??= computeGroups(state))
    },
    get findings() {
      return (findings ??= computeFindings(state))
    },
  }
  return state
}
