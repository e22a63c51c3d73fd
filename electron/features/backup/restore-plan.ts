import path from 'node:path'
import { getPathPrefixes } from '../../../shared/install/files.ts'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { ProposedChange } from '../../../shared/changes/change.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import type { RestoreOutcome, RestoreSummary } from '../../../shared/backup/backup.ts'
import { isReadOnly, SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import { getEnablementState } from '../enablement/cells.ts'
import { ROOT_ENTRY } from '../../changes/history/tree.ts'
import { createInMemorySkill } from '../../library/in-memory-skill.ts'
import { Library } from '../../library/library.ts'
import { toDisplayPath, getPathAndAncestors } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { EnablementPlanner } from '../enablement/enablement-planner.ts'
import type { Backup, ProgressListener } from './backup-format.ts'
import type { BackedUpSkill, BackedUpVersion } from './backup-schema.ts'
import type { SharingStore } from '../enablement/sharing-store.ts'
import { supportsDisableByMove } from '../../library/disabled-root.ts'
import { createSkillLocation } from '../enablement/skill-locations.ts'
import { DestinationResolver } from './restore-destinations.ts'
import { listVersionsWithFiles } from './restore-edited.ts'
import { SkillIdentityMatcher } from './restore-identity.ts'
import { listIndistinctProjects } from './restore-legacy-projects.ts'
import type { RestoreLog } from './restore-log.ts'
import { addOverrideSteps, isOverrideMissing } from './restore-overrides.ts'
import { isLinkTree, PathAllocator, computeTreePlacements, type TreePlacement } from './restore-placement.ts'
import { listBackupProjects, type ProjectMapping } from './restore-projects.ts'
import { RestoreStepBuilder } from './restore-steps.ts'
import { resolveRealPath } from '../../platform/real-path.ts'
import { listAddedHomes } from '../../library/added-homes.ts'

export interface RestorePlan extends RestoreTargets {
  readonly change: ProposedChange
  readonly summary: RestoreSummary
}

export interface RestoreTargets {
  /**
   * Maps each backup key to the skill's path after the change is applied, or to its former path if the skill is
   * deleted.
   */
  readonly directories: ReadonlyMap<string, string>
  /** The keys of the skills that the change creates. */
  readonly createdKeys: ReadonlySet<string>
  /** Replaces the versions of each locally edited skill, by key, so that they include the backup's files. */
  readonly editedVersions: ReadonlyMap<string, readonly BackedUpVersion[]>
  /** The paths of the trees whose project is missing, and the former paths of those that move into their project. */
  readonly deferredPaths: string[]
  readonly movedPaths: string[]
  /** The directories that the settings must list for every restored skill to be shown. */
  readonly scope: { readonly projects: readonly string[]; readonly directories: readonly string[] }
}

function listBackupAgents({ roots, trees, skills }: Backup): string[] {
  const usedRoots = new Set(trees.map(({ location }) => (location.kind === 'root' ? location.root : undefined)))
  const agents = [
    ...roots.flatMap(({ readers, alias }, index) => (usedRoots.has(alias?.root ?? index) ? readers : [])),
    ...skills.flatMap(({ switchedOff }) => switchedOff),
  ].map(({ agent }) => agent)
  const audiences = trees.flatMap(({ location }) =>
    location.kind === 'audience' ? [...location.agents, ...location.parkedFor] : [],
  )
  return [...new Set([...agents, ...audiences])]
}

/** Builds a `Skill` with only the fields that an agent's enablement setting depends on: path, names and scope. */
function toEnablementSkill(
  state: LibraryState,
  backup: Backup,
  skill: BackedUpSkill,
  location: string,
  project?: string,
): Skill {
  const file = path.posix.join(skill.entry?.file ?? ROOT_ENTRY, SKILL_FILE_NAME)
  const node = backup.trees[skill.entry?.tree ?? -1]?.entries.find(([name]) => name === file)?.[1]
  const reference = node?.type === 'link' ? node.reference : undefined
  const content = reference
    ? backup.trees[reference.tree]?.entries.find(([name]) => name === reference.file)?.[1]
    : node
  const bytes = (content?.type === 'file' && backup.objects.get(content.hash)) || new Uint8Array()
  const locations = skill.switchedOff.flatMap(({ agent, segments }) => {
    const root = state.roots.find(
      (candidate) =>
        supportsDisableByMove(candidate) && candidate.project === project && candidate.readers.includes(agent),
    )
    return root ? createSkillLocation(root, segments, false) : []
  })
  return createInMemorySkill(new Map([[SKILL_FILE_NAME, { bytes, executable: false }]]), location, locations)
}

/** Narrows the outcome of a tree to that of the skill at its entry `directory`. */
function getSkillOutcome({ outcome, difference }: TreePlacement, directory: string, isEdited: boolean): RestoreOutcome {
  if (!difference || (outcome !== 'same' && outcome !== 'completed')) return outcome
  if (difference.missing.has(directory)) return 'new'
  if (isEdited) return 'edited'
  const isInSkill = (file: string) => directory === ROOT_ENTRY || `${file}/`.startsWith(`${directory}/`)
  return difference.missing.values().some(isInSkill) || difference.masked.values().some(isInSkill)
    ? 'completed'
    : 'same'
}

/**
 * The plan only adds files, except that it completes trees that an earlier restore masked or deferred because their
 * project was missing.
 */
export async function planRestore(
  {
    library: { state: currentState, host },
    sharingStore,
    history,
    restoreLog,
  }: {
    library: Library
    sharingStore: SharingStore
    history: History
    restoreLog: RestoreLog
  },
  backup: Backup,
  mapping: ProjectMapping,
  onProgress: ProgressListener,
): Promise<RestorePlan> {
  const agents = listBackupAgents(backup)
  const projects = [...mapping.values()].filter((project) => project !== null)
  // Includes agents that are not installed yet, so that their skills and enablement settings exist when they are
  // installed.
  const library = new Library(host, {
    projects: [...new Set([...currentState.projects, ...projects])],
    alsoAgents: agents,
    homes: listAddedHomes(currentState.roots),
  })
  const { state } = library
  const resolver = new DestinationResolver(library, currentState, backup, mapping)
  const pathAllocator = new PathAllocator()
  const log = restoreLog.read()
  const identityMatcher = new SkillIdentityMatcher(history, backup, log)
  const placements = await computeTreePlacements(state, backup, {
    resolver,
    pathAllocator,
    identityMatcher,
    deferredPaths: log.deferredPaths,
    onProgress,
  })
  const builder = new RestoreStepBuilder(library, backup, resolver, pathAllocator, placements)
  const steps = builder.buildSteps()

  const planner = new EnablementPlanner(state, sharingStore)
  const managedSkills = Map.groupBy(state.skills.filter(isReadOnly), ({ directoryName }) => directoryName)
  const directories = new Map<string, string>()
  const createdKeys = new Set<string>()
  const editedVersions = new Map<string, BackedUpVersion[]>()
  const localSkills = new Map(state.skills.map((skill) => [skill.path, skill]))
  const disabledLinkTargets = new Set(
    placements.values().flatMap(({ tree, outcome }) => {
      const node = tree.entries[0]?.[1]
      return outcome === 'name-taken' && node?.type === 'link' && node.reference
        ? [`${node.reference.tree} ${node.reference.file}`]
        : []
    }),
  )
  const skillsToConfigure: BackedUpSkill[] = []
  const rows: RestoreSummary['skills'][number][] = []
  for (const skill of backup.skills) {
    const { key, entry, formerLocation, folderName: directoryName } = skill
    const disabledAgents = state.agents.filter(({ id }) => skill.switchedOff.some(({ agent }) => agent === id))
    const managedSkill = skill.kind === 'managed' ? managedSkills.get(directoryName)?.[0] : undefined
    // A repeated restore preserves the enablement settings that the user has changed since.
    if (managedSkill && disabledAgents.length > 0 && steps.length > 0)
      planner.addSkill(
        { ...managedSkill, locations: managedSkill.locations.filter(({ isLink }) => !isLink) },
        disabledAgents,
      )
    if (skill.kind === 'deleted') {
      const backupRoot = backup.roots[formerLocation?.root ?? -1]
      const root = (backupRoot && resolver.resolveRoot(backupRoot)) ?? resolver.defaultRoot
      directories.set(key, path.join(resolveRealPath(root.path), formerLocation?.file ?? directoryName))
    }
    const placement = entry && placements.get(entry.tree)
    if (!entry || !placement) continue
    const location = path.join(placement.path, entry.file)
    const isCreated = !placement.difference || placement.difference.missing.has(entry.file)
    const isLinked = getPathAndAncestors(location).some((ancestor) => builder.linkedPaths.has(ancestor))
    const isEdited = placement.editedSkills?.has(skill) ?? false
    if (isEdited) editedVersions.set(key, listVersionsWithFiles(skill, backup))
    let outcome = getSkillOutcome(placement, entry.file, isEdited)
    const hasDisabledLink = [ROOT_ENTRY, ...getPathPrefixes(entry.file)].some((file) =>
      disabledLinkTargets.has(`${entry.tree} ${file}`),
    )
    if (!placement.difference && hasDisabledLink && !isLinked) outcome = 'name-taken'
    if (outcome === 'same' && isLinked) outcome = 'completed'

    const project = skill.project === undefined ? undefined : mapping.get(skill.project)
    const isInScope = Boolean(project) || skill.project === undefined
    const localSkill = ['same', 'completed', 'edited'].includes(outcome) ? localSkills.get(location) : undefined
    let agentsToDisable: typeof disabledAgents = []
    if (isInScope && (['new', 'moved', 'relocated'].includes(outcome) || isLinked)) {
      agentsToDisable = disabledAgents
      skillsToConfigure.push(skill)
    } else if (isInScope && localSkill && !identityMatcher.isKnownLocally(skill, location)) {
      // Applies only to a first restore, since the local settings of a known skill are newer than the backup's.
      agentsToDisable = disabledAgents.filter((agent) => getEnablementState(state, localSkill, agent) === 'on')
      skillsToConfigure.push(skill)
      if (outcome === 'same' && (agentsToDisable.length > 0 || isOverrideMissing(state, skill))) outcome = 'configured'
    }
    if (agentsToDisable.length > 0)
      planner.addSkill(toEnablementSkill(state, backup, skill, location, project ?? undefined), agentsToDisable)
    if (isCreated) createdKeys.add(key)
    directories.set(key, location)
    rows.push({ name: directoryName, outcome, location: toDisplayPath(host.home, location) })
  }

  const skillTreeIndexes = new Set(backup.skills.map(({ entry }) => entry?.tree))
  const otherPaths = [...placements]
    .filter(([index, { tree, outcome }]) => !skillTreeIndexes.has(index) && !isLinkTree(tree) && outcome !== 'same')
    .map(([, placement]) => placement.path)
    .concat(builder.sharedFileCopies)
    .map((location) => toDisplayPath(host.home, location))
  const indistinctProjects = listIndistinctProjects(backup)
  const listPaths = (outcome: RestoreOutcome) =>
    [...placements.values()]
      .filter((placement) => placement.outcome === outcome)
      .map(({ movedFrom, path }) => movedFrom ?? path)
  const addedDirectories = [...placements.values()]
    .filter(
      ({ tree: { location }, outcome }) =>
        location.kind === 'path' && location.isAddedFolder && outcome !== 'no-project',
    )
    .map((placement) => placement.path)
  const { change } = planner.buildPlan(createMessage('backup.restore.title'), steps)
  return {
    change: {
      ...change,
      reason: 'restore',
      warnings: [
        ...indistinctProjects.map((project) => createMessage('backup.indistinctProject', { project })),
        ...(change.warnings ?? []),
      ],
      steps: addOverrideSteps(state, change.steps, skillsToConfigure),
    },
    summary: {
      createdAt: backup.createdAt,
      skills: rows,
      otherPaths,
      missingAgents: agents.filter((agent) => !currentState.agents.some(({ id }) => id === agent)).map(getAgentName),
      missingProjects: listBackupProjects(backup).filter(
        (project) => !mapping.get(project) && !indistinctProjects.includes(project),
      ),
      omissions: [...backup.omissions, ...builder.omissions],
    },
    directories,
    createdKeys,
    editedVersions,
    deferredPaths: listPaths('no-project'),
    movedPaths: listPaths('moved'),
    scope: { projects, directories: addedDirectories },
  }
}
