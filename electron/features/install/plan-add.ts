import { isLinkRefused } from '../../../shared/agents/reachability.ts'
import path from 'node:path'
import toLatin from 'any-ascii'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { ProposedChange, ChangeStep } from '../../../shared/changes/change.ts'
import { createNameFromTitle, validateSkillName } from '../../../shared/editor/names.ts'
import {
  areFileSetsEqual,
  EMPTY_INSTALLED_DIRECTORY,
  createSyncSteps,
  setSkillNameInFiles,
} from '../../../shared/install/files.ts'
import type { FileSet, DirectoryLayout } from '../../../shared/install/files.ts'
import { computeReplacement } from '../../../shared/install/replace.ts'
import type { NameConflictPolicy } from '../../../shared/ipc/install.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type SkillLocation, type Root, type Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { getSymlinkSupportProbe } from '../enablement/skill-locations.ts'
import { isInProject } from '../enablement/skill-layout.ts'
import type { LibraryState } from '../../library/state.ts'
import { createInMemorySkill } from '../../library/in-memory-skill.ts'
import type { SkillPackage } from './skill-package.ts'
import { applySymlinkFallback } from './inner-links.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import {
  listAgentsWithAccess,
  computePlacement,
  type InstallScope,
  type Placement,
  type InstallTarget,
} from '../../library/placement.ts'
import { SharedFilePlanner, type SharedFilePlan } from './plan-shared-files.ts'
import type { NewCopy } from '../enablement/copies.ts'
import { createSourceRecord, type SourceRecord, type SourceStore } from './source-store.ts'
import { canLinkInto } from '../../library/added-homes.ts'

export interface PackageSelection {
  readonly skillPackage: SkillPackage
  readonly conflictResolution?: NameConflictPolicy
}

export interface Addition {
  readonly skillPackage: SkillPackage
  /** The skill as it will be after installation. */
  readonly skill: Skill
  /** The installed skills that have the same name. */
  readonly conflictingSkills: readonly Skill[]
  readonly isIdentical: boolean
  /** There is a name conflict and no resolution was specified, so `steps` must not be applied. */
  readonly hasUnresolvedConflict: boolean
  readonly replacedSkills: readonly Skill[]
  /** Every real directory that will contain the skill. */
  readonly directories: readonly string[]
  readonly files: FileSet
  readonly layout: DirectoryLayout
  /** The effect of the replacement on the existing files. */
  readonly replacement?: Record<'kept' | 'replaced' | 'removed', readonly string[]>
  readonly sharedFilePlan: SharedFilePlan
  readonly steps: readonly ChangeStep[]
  /** Symlinks that other agents need. `steps` omits them, because symlink support can be detected only by trying. */
  readonly links: readonly { root: Root; path: string }[]
}

export interface AddPlan {
  readonly project?: string
  readonly placement: Placement
  readonly additions: readonly Addition[]
}

const normalizeName = (name: string) => name.normalize('NFC').toLowerCase()

function createSkillLocations(targets: readonly InstallTarget[], name: string, directory: string): SkillLocation[] {
  return targets.flatMap(({ roots, realPath }) =>
    roots.map((root) => ({
      root,
      segments: [name],
      path: path.join(root.path, name),
      isLink: path.join(realPath, name) !== directory,
      insideSkill: false,
    })),
  )
}

const listLinkPaths = (targets: readonly InstallTarget[], name: string) =>
  targets.map(({ root, realPath }) => ({ root, path: path.join(realPath, name) }))

const createInstallSteps = (
  directory: string,
  { files, layout }: { files: FileSet; layout: DirectoryLayout },
): ChangeStep[] => [
  { kind: 'create-folder', directory, mode: layout.directories.get('.') },
  ...createSyncSteps(directory, EMPTY_INSTALLED_DIRECTORY, files, layout),
]

/** Assigns a directory to each package, taking earlier packages of the same batch into account. */
class AddPlanner {
  private readonly state: LibraryState
  private readonly scope: InstallScope
  readonly placement: Placement
  /** The writable skills that the same agents discover, indexed by name and by directory name. */
  private readonly skillsByName: Map<string, { skill: Skill }[]>
  private readonly skillsByDirectoryName: Map<string, { skill: Skill }[]>
  private readonly reservedNames = new Set<string>()
  private readonly sourceStore: SourceStore
  private readonly sharedFilePlanner: SharedFilePlanner

  constructor(
    state: LibraryState,
    scope: InstallScope,
    sourceStore: SourceStore,
    selections: readonly PackageSelection[],
  ) {
    this.sourceStore = sourceStore
    this.state = state
    this.scope = scope
    const placement = (this.placement = computePlacement(state, scope))
    const { project } = scope
    if (scope.agents.length === 0) throw new UserFacingError('add.noAgents')
    if (placement.unreachableAgents.length > 0) {
      throw new UserFacingError(project ? 'add.noProjectFolder' : 'add.noUserFolder', {
        agents: placement.unreachableAgents.map(getAgentName),
      })
    }
    const readers = new Set(placement.targets.flatMap((target) => target.readers))
    const isVisibleInScope = ({ root }: SkillLocation) =>
      root.kind === (project ? 'project' : 'user') &&
      root.project === project &&
      root.readers.some((id) => readers.has(id))
    const visibleSkills = state.skills.filter((skill) => !isReadOnly(skill) && skill.locations.some(isVisibleInScope))
    const nameEntries = visibleSkills.map((skill) => ({ skill, name: normalizeName(getSkillDocument(skill).name) }))
    const directoryEntries = visibleSkills.flatMap((skill) =>
      skill.locations
        .filter(isVisibleInScope)
        .map((location) => ({ skill, name: normalizeName(path.basename(location.path)) })),
    )
    this.skillsByName = Map.groupBy(nameEntries, ({ name }) => name)
    this.skillsByDirectoryName = Map.groupBy(directoryEntries, ({ name }) => name)
    this.sharedFilePlanner = new SharedFilePlanner(state, placement.targets[0]?.realPath ?? '')
    this.sharedFilePlanner.assignCollections(
      selections.map(({ skillPackage }) => skillPackage),
      this.supportsLinks,
    )
  }

  private readonly supportsLinks = () =>
    this.placement.targets.slice(0, 1).every(({ root }) => getSymlinkSupportProbe(this.state)(root))

  planAddition(selection: PackageSelection): Addition {
    const addition = this.planSkill(selection)
    const sharedFilePlan = this.sharedFilePlanner.planFiles(
      selection.skillPackage,
      addition.skill.path,
      selection.conflictResolution === 'replace',
    )
    return { ...addition, sharedFilePlan, steps: [...sharedFilePlan.steps, ...addition.steps] }
  }

  private planSkill({ skillPackage, conflictResolution }: PackageSelection): Omit<Addition, 'sharedFilePlan'> {
    const name = normalizeName(skillPackage.name)
    // An invalid name needs a generated directory name, which is no conflict with a skill that happens to use it.
    const directoryMatches = validateSkillName(name) ? [] : (this.skillsByDirectoryName.get(name) ?? [])
    const conflictingSkills = [
      ...new Set([...(this.skillsByName.get(name) ?? []), ...directoryMatches].map(({ skill }) => skill)),
    ]
    const isDuplicate = this.reservedNames.has(`name ${name}`)
    this.reservedNames.add(`name ${name}`)
    const isIdentical = conflictingSkills.some((skill) =>
      areFileSetsEqual(readInstalledFiles(skill).files, skillPackage.files),
    )
    const baseAddition = {
      skillPackage,
      conflictingSkills,
      isIdentical,
      hasUnresolvedConflict: conflictingSkills.length > 0 && !conflictResolution && !isDuplicate,
    }
    if (conflictResolution === 'replace' && conflictingSkills.length > 0 && !isDuplicate) {
      return {
        ...baseAddition,
        replacedSkills: conflictingSkills,
        ...this.planConflictReplacement(skillPackage, conflictingSkills),
      }
    }
    if (baseAddition.hasUnresolvedConflict) {
      const directoryName = createNameFromTitle(skillPackage.name, toLatin, () => false)
      return {
        ...baseAddition,
        replacedSkills: [],
        ...this.planCreation(skillPackage, skillPackage.files, directoryName),
      }
    }
    const directoryName = this.reserveAvailableName(skillPackage.name, [])
    const isRenamed =
      conflictingSkills.length > 0 || isDuplicate || (!validateSkillName(name) && directoryName !== name)
    const files = isRenamed ? setSkillNameInFiles(skillPackage.files, directoryName) : skillPackage.files
    return { ...baseAddition, replacedSkills: [], ...this.planCreation(skillPackage, files, directoryName) }
  }

  private reserveAvailableName(title: string, replacedSkills: readonly Skill[]): string {
    const isNameInUse = (name: string) =>
      [...(this.skillsByName.get(name) ?? []), ...(this.skillsByDirectoryName.get(name) ?? [])].some(
        ({ skill }) => !replacedSkills.includes(skill),
      )
    const isBeingReplaced = (location: string) => replacedSkills.some((skill) => skill.path === location)
    const isOnDisk = (name: string) =>
      this.placement.targets
        .map(({ realPath }) => path.join(realPath, name))
        .some(
          (candidatePath) =>
            !isBeingReplaced(candidatePath) &&
            (lstatIfExists(candidatePath) || this.sharedFilePlanner.isPlannedDirectory(candidatePath)),
        )
    const name = createNameFromTitle(
      title,
      toLatin,
      (candidateName) => this.reservedNames.has(candidateName) || isNameInUse(candidateName) || isOnDisk(candidateName),
    )
    this.reservedNames.add(name)
    return name
  }

  private planCreation(skillPackage: SkillPackage, sourceFiles: FileSet, name: string) {
    const { targets } = this.placement
    const collectionPath = this.sharedFilePlanner.getCollectionPath(skillPackage)
    const directory = collectionPath
      ? path.join(collectionPath, skillPackage.path)
      : path.join(targets[0]?.realPath ?? '', name)
    const content = applySymlinkFallback({ files: sourceFiles, layout: skillPackage.layout }, this.supportsLinks)
    return {
      ...content,
      skill: createInMemorySkill(content.files, directory, createSkillLocations(targets, name, directory)),
      directories: [directory],
      steps: createInstallSteps(directory, content),
      links: listLinkPaths(targets.slice(collectionPath ? 0 : 1), name),
    }
  }

  private planReplacement(skill: Skill, { files, layout }: SkillPackage) {
    const installed = readInstalledFiles(skill)
    const record = this.sourceStore.readRecord(skill)
    const replacement = computeReplacement(
      installed.files,
      files,
      record ? new Map(record.base) : undefined,
      computeSha256,
    )
    const retargetedLinks = [...(installed.layout?.links ?? [])]
      .filter(([file, targetFiles]) => (layout.links.get(file) ?? targetFiles) !== targetFiles)
      .map(([file]) => file)
    // A symlink in the new skill replaces an existing file, as a regular file would.
    const displacedFiles = replacement.kept.filter((file) => layout.links.has(file))
    const targetFiles = new Map([...replacement.files].filter(([file]) => !displacedFiles.includes(file)))
    return {
      kept: replacement.kept.filter((file) => !displacedFiles.includes(file)),
      replaced: [...replacement.replaced, ...retargetedLinks, ...displacedFiles],
      removed: replacement.removed,
      steps: createSyncSteps(skill.path, installed, targetFiles, layout, retargetedLinks),
    }
  }

  /** A directory is replaced in place, so that it retains its history, symlinks and tests. */
  private planConflictReplacement(skillPackage: SkillPackage, conflictingSkills: readonly Skill[]) {
    const directorySkills = conflictingSkills.filter((skill) => lstatIfExists(skill.path)?.isDirectory())
    const removals = conflictingSkills.flatMap((skill): ChangeStep[] =>
      directorySkills.includes(skill) ? [] : [{ kind: 'trash-folder', directory: skill.path }],
    )
    const [firstSkill] = directorySkills
    if (!firstSkill) {
      const creation = this.planCreation(
        skillPackage,
        skillPackage.files,
        this.reserveAvailableName(skillPackage.name, conflictingSkills),
      )
      return { ...creation, steps: [...removals, ...creation.steps] }
    }
    const content = applySymlinkFallback(skillPackage, this.supportsLinks)
    const { files, layout } = content
    const plans = directorySkills.map((skill) => this.planReplacement(skill, content))
    const listFiles = (outcome: 'kept' | 'replaced' | 'removed') => [...new Set(plans.flatMap((plan) => plan[outcome]))]
    const coveredAgents = directorySkills.flatMap((skill) => listAgentsWithAccess(skill, this.scope.project))
    const { targets } = computePlacement(this.state, this.scope, coveredAgents)
    const name = path.basename(firstSkill.locations[0]?.path ?? firstSkill.path)
    return {
      skill: createInMemorySkill(files, firstSkill.path, [
        ...firstSkill.locations,
        ...createSkillLocations(targets, name, firstSkill.path),
      ]),
      directories: directorySkills.map((skill) => skill.path),
      files,
      layout,
      replacement: { kept: listFiles('kept'), replaced: listFiles('replaced'), removed: listFiles('removed') },
      steps: [...removals, ...plans.flatMap(({ steps }) => steps)],
      links: listLinkPaths(targets, name),
    }
  }
}

export function planAdd(
  state: LibraryState,
  selections: readonly PackageSelection[],
  scope: InstallScope,
  sourceStore: SourceStore,
): AddPlan {
  const planner = new AddPlanner(state, scope, sourceStore, selections)
  // Skills whose name is a valid directory name are planned first, so that a generated name never displaces theirs.
  const getValidNameRank = ({ skillPackage }: PackageSelection) =>
    Number(!validateSkillName(normalizeName(skillPackage.name)))
  const additionsBySelection = new Map(
    selections
      .toSorted((a, b) => getValidNameRank(b) - getValidNameRank(a))
      .map((selection) => [selection, planner.planAddition(selection)]),
  )
  return {
    project: scope.project,
    placement: planner.placement,
    additions: selections.flatMap((selection) => additionsBySelection.get(selection) ?? []),
  }
}

/** Returns messages that list the files that an addition keeps, replaces or removes, and its shared files. */
export function describeFileEffects({ replacement, sharedFilePlan, skillPackage }: Addition): Message[] {
  const lists = [
    ['update.kept', replacement?.kept],
    ['add.replacedFiles', replacement?.replaced],
    ['add.removedFiles', replacement?.removed],
    ['add.sharedFiles', sharedFilePlan.installed],
    ['add.sharedFilesEmbedded', skillPackage.embeddedFiles ?? []],
    ['add.sharedFilesSkipped', sharedFilePlan.skipped],
    ['add.sharedFilesUnselected', skillPackage.unselectedFiles],
  ] as const
  return lists.flatMap(([id, files]) => (files?.length ? createMessage(id, { files }) : []))
}

/**
 * Returns one change for all `additions`, with the source records to save and the copies to track once it is applied.
 */
export function createInstallChange(state: LibraryState, { additions, project }: AddPlan) {
  for (const { skillPackage, hasUnresolvedConflict, conflictingSkills } of additions) {
    const { name, problem } = skillPackage
    if (problem) throw new UserFacingError('add.cannotAdd', { name, cause: problem })
    if (hasUnresolvedConflict)
      throw new UserFacingError('add.taken', { name, folder: conflictingSkills[0]?.path ?? '' })
  }
  const [firstAddition] = additions
  const title =
    firstAddition && additions.length === 1
      ? createMessage('add.change.one', { name: getSkillDocument(firstAddition.skill).name })
      : createMessage('add.change.many', { count: additions.length })
  const steps: ChangeStep[] = []
  const copies: NewCopy[] = []
  const records: [string, SourceRecord | null][] = []
  for (const { skill, files, layout, directories, links, skillPackage, steps: additionSteps } of additions) {
    const installDirectories = [...directories]
    steps.push(...additionSteps)
    for (const { root, path } of links) {
      const isRefused =
        root.readers.every((agent) => isLinkRefused(agent, root, skill.path)) && root.linkScope !== undefined
      if (!isRefused && canLinkInto(state.roots, root, skill.path) && getSymlinkSupportProbe(state)(root)) {
        steps.push({ kind: 'create-link', path, directory: skill.path, isRelative: isInProject(project, skill.path) })
      } else {
        steps.push(
          ...createInstallSteps(
            path,
            applySymlinkFallback({ files, layout }, () => false),
          ),
        )
        copies.push({ original: skill, path, files })
        installDirectories.push(path)
      }
    }
    for (const directory of installDirectories)
      records.push([directory, createSourceRecord(applySymlinkFallback(skillPackage, () => layout.links.size > 0))])
  }
  const warnings = copies.length > 0 ? [createMessage('sharing.caution.copies', { count: copies.length })] : []
  const change: ProposedChange = { reason: 'add', title, steps, warnings }
  return { change, records, copies }
}
