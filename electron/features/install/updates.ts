import fs from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { ProposedChange } from '../../../shared/changes/change.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import { formatRepositoryName } from '../../../shared/install/address.ts'
import {
  EMPTY_LAYOUT,
  areFileSetsEqual,
  getPathPrefixes,
  createSyncSteps,
  type FileSet,
  type InstalledDirectory,
} from '../../../shared/install/files.ts'
import { mergeUpdate, type BaseSet, type MergeResult } from '../../../shared/install/merge.ts'
import type { Origin } from '../../../shared/install/origin.ts'
import { memoize } from '../../../shared/memoize.ts'
import { createMessage, toErrorMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import { isOsMetadataFile, toDisplayPath } from '../../platform/paths.ts'
import { getSymlinkSupportProbe } from '../enablement/skill-locations.ts'
import type { LibraryState } from '../../library/state.ts'
import {
  createInMemorySkill,
  checkInMemorySkill,
  findDangersInLinkedFiles,
  type SkillCheckResult,
} from '../../library/in-memory-skill.ts'
import { downloadCommit, resolveCommit } from './github.ts'
import { findSkillPackages, type SkillPackage } from './skill-package.ts'
import { embedSharedFiles } from './embed-shared-files.ts'
import { applySymlinkFallback, listLinkedFiles } from './inner-links.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import { createLockEntryReader, findInstalledFiles, type LockEntry } from './lock-files.ts'
import { matchesSkillName, readSkillPackages } from './load-source.ts'
import { createMergeBase, createSourceRecord, type SourceRecord, type SourceStore } from './source-store.ts'
import type { HttpClient } from '../../platform/http.ts'

/** A skill whose origin is known, from this app's source record or else from the `skills` installer's lock file. */
export interface TrackedSkill {
  readonly skill: Skill
  readonly name: string
  readonly origin?: Origin
  readonly record?: SourceRecord
  readonly lockEntry?: LockEntry
}

export type UpdateCheckResult = { readonly trackedSkill: TrackedSkill } & (
  | { readonly kind: 'current' }
  | { readonly kind: 'available'; readonly latest: SkillPackage }
  | { readonly kind: 'failed'; readonly cause: Message }
)

export function findTrackedSkills(skills: readonly Skill[], sourceStore: SourceStore): TrackedSkill[] {
  const findLockEntry = createLockEntryReader(sourceStore.host)
  return skills.flatMap((skill): TrackedSkill[] => {
    if (isReadOnly(skill) || skill.isStandaloneFile || skill.source.kind !== 'file') return []
    const record = sourceStore.readRecord(skill)
    if (record) return [{ skill, name: record.name, origin: record.origin, record }]
    const lockEntry = record === null ? undefined : findLockEntry(skill)
    return lockEntry ? [{ skill, name: lockEntry.name, origin: lockEntry.origin, lockEntry }] : []
  })
}

/** Users delete a download after installing it, which should not be reported as a failure on every check. */
export const canCheckForUpdate = ({ origin }: TrackedSkill) =>
  origin !== undefined && (origin.kind === 'github' || fs.existsSync(origin.location))

export function formatSourceLabel({ origin, lockEntry }: TrackedSkill, home: string): string {
  if (!origin) return lockEntry?.source ?? ''
  return origin.kind === 'file'
    ? toDisplayPath(home, origin.location)
    : formatRepositoryName(origin) + (origin.ref ? `#${origin.ref}` : '')
}

/** The installer stores only a hash, not a copy. A file set that matches that hash is what it installed. */
function findMergeBase({ record, lockEntry }: TrackedSkill, mine: FileSet, theirs: FileSet): BaseSet | undefined {
  if (record) return new Map(record.base)
  const localFiles = [...mine].filter(([file]) => !isOsMetadataFile(file))
  // Windows has no executable bit, and the user may have added files.
  const upstreamMatches = localFiles.flatMap(([file, { bytes }]) => {
    const executable = theirs.get(file)?.executable
    return executable === undefined ? [] : [[file, { bytes, executable }] as const]
  })
  const installedFiles =
    lockEntry && findInstalledFiles(lockEntry, [theirs, new Map(localFiles), new Map(upstreamMatches)], theirs)
  return installedFiles && createMergeBase(installedFiles)
}

function hasUpdate(trackedSkill: TrackedSkill, latest: SkillPackage): boolean {
  const installedLinks = new Map(trackedSkill.record?.links)
  const { links } = latest.layout
  // If the record has a file where the source has a symlink, the file system did not support symlinks.
  const hasCopies = trackedSkill.record?.base.some(([file]) =>
    getPathPrefixes(file).some((prefix) => links.has(prefix)),
  )
  if (!hasCopies && !isDeepStrictEqual(installedLinks, links)) return true
  const theirs = applySymlinkFallback(latest, () => !hasCopies).files
  const mine = readInstalledFiles(trackedSkill.skill).files
  const base = findMergeBase(trackedSkill, mine, theirs)
  if (areFileSetsEqual(mine, theirs)) return false
  const matchesBase = ([file, { bytes, executable }]: [string, { bytes: Uint8Array; executable: boolean }]) =>
    base?.get(file)?.hash === computeSha256(bytes) && base.get(file)?.executable === executable
  return base?.size !== theirs.size || ![...theirs].every(matchesBase)
}

/**
 * Returns the source's current skills, or undefined when GitHub is still at the commit that all `trackedSkills` came
 * from.
 */
async function fetchLatestPackages(
  httpClient: HttpClient,
  origin: Origin,
  trackedSkills: readonly TrackedSkill[],
): Promise<SkillPackage[] | undefined> {
  if (origin.kind === 'file') return readSkillPackages(origin.location, true)
  const { commit } = await resolveCommit(httpClient, origin, [origin])
  if (
    trackedSkills.every(
      (trackedSkill) => trackedSkill.origin?.kind === 'github' && trackedSkill.origin.commit === commit,
    )
  )
    return undefined
  const packages = await findSkillPackages(await downloadCommit(httpClient, origin, commit), {
    name: formatRepositoryName(origin),
    includesNested: true,
  })
  return packages.map((skill) => ({ ...embedSharedFiles(skill), origin: { ...origin, commit, path: skill.path } }))
}

const indexByPath = memoize(
  (packages: readonly SkillPackage[]) => new Map(packages.map((skill) => [skill.path, skill])),
)

function computeUpdateStatus(trackedSkill: TrackedSkill, packages: readonly SkillPackage[]): UpdateCheckResult {
  const { name, origin } = trackedSkill
  // At the root of a download, a skill with a different name is an unrelated skill that overwrote the file.
  const samePathPackage =
    origin && (origin.path !== '' || origin.kind === 'github') ? indexByPath(packages).get(origin.path) : undefined
  const latest = samePathPackage ?? packages.find((skill) => matchesSkillName(skill, name))
  if (!latest) return { trackedSkill, kind: 'failed', cause: createMessage('update.gone') }
  if (latest.problem) return { trackedSkill, kind: 'failed', cause: latest.problem }
  return hasUpdate(trackedSkill, latest)
    ? { trackedSkill, kind: 'available', latest }
    : { trackedSkill, kind: 'current' }
}

const getSourceKey = ({ origin }: TrackedSkill) =>
  origin?.kind === 'github' ? `${formatRepositoryName(origin).toLowerCase()}#${origin.ref}` : (origin?.location ?? '')

/** Fetches each source once, however many skills came from it. A failing source does not stop the others. */
export async function checkForUpdates(
  httpClient: HttpClient,
  skills: readonly TrackedSkill[],
  reportProgress: (completedCount: number, totalCount: number) => void,
): Promise<UpdateCheckResult[]> {
  const results: UpdateCheckResult[] = []
  let networkError: UserFacingError | undefined
  for (const sourceSkills of Map.groupBy(skills, getSourceKey).values()) {
    reportProgress(results.length, skills.length)
    const origin = sourceSkills[0]?.origin
    try {
      if (!origin) throw new UserFacingError('update.otherSite')
      if (networkError && origin.kind === 'github') throw networkError
      const packages = await fetchLatestPackages(httpClient, origin, sourceSkills)
      results.push(
        ...(await mapWithYield(sourceSkills, (trackedSkill): UpdateCheckResult =>
          packages ? computeUpdateStatus(trackedSkill, packages) : { trackedSkill, kind: 'current' },
        )),
      )
    } catch (error) {
      const cause = toErrorMessage(error)
      // Further requests would only extend a rate limit, or the wait.
      if (['github.rateLimited', 'web.offline', 'web.cancelled'].includes(cause.id))
        networkError = error as UserFacingError
      results.push(...sourceSkills.map((trackedSkill): UpdateCheckResult => ({ trackedSkill, kind: 'failed', cause })))
    }
  }
  return results
}

/** `dangers` and `findings` contain only those that the update introduces. */
export interface UpdatePlan extends MergeResult, SkillCheckResult {
  readonly skill: Skill
  readonly change: ProposedChange
  readonly mine: FileSet
  readonly record: SourceRecord | null
}

/**
 * Returns the directories and symlinks added or changed upstream. The user's removals and retargeted symlinks are
 * preserved.
 */
function mergeLayout(
  { record }: TrackedSkill,
  mine: InstalledDirectory,
  { files, layout }: SkillPackage,
  mergedFiles: FileSet,
) {
  const baseLinks = new Map(record?.links)
  const listDirectories = (fileSet: FileSet) => new Set([...fileSet.keys()].flatMap(getPathPrefixes))
  const [sourceDirectories, mergedDirectories] = [listDirectories(files), listDirectories(mergedFiles)]
  const directories = [...layout.directories].filter(
    ([directory]) => mergedDirectories.has(directory) || !sourceDirectories.has(directory),
  )
  const links = [...layout.links].filter(([file, target]) => baseLinks.get(file) !== target)
  const obsoleteLinks = [...baseLinks]
    .filter(([file, target]) => mine.layout?.links.get(file) === target && layout.links.get(file) !== target)
    .map(([file]) => file)
  return { layout: { directories: new Map(directories), links: new Map(links) }, obsoleteLinks }
}

export function planUpdate(
  state: LibraryState,
  trackedSkill: TrackedSkill,
  fetchedPackage: SkillPackage,
  takeTheirs: readonly string[],
): UpdatePlan {
  const { skill } = trackedSkill
  const latest = applySymlinkFallback(fetchedPackage, () =>
    skill.locations.every(({ root }) => getSymlinkSupportProbe(state)(root)),
  )
  const mine = readInstalledFiles(skill)
  const theirs = latest.files
  const merged = mergeUpdate({
    base: findMergeBase(trackedSkill, mine.files, theirs),
    isBasePartial: trackedSkill.record?.isBasePartial,
    mine,
    theirs,
    takeTheirs,
    computeHash: computeSha256,
  })
  const { layout, obsoleteLinks } = mergeLayout(trackedSkill, mine, latest, merged.files)
  function checkFiles(files: FileSet, candidateLayout = EMPTY_LAYOUT): SkillCheckResult {
    const candidate = createInMemorySkill(files, skill.path, skill.locations)
    const { dangers, findings } = checkInMemorySkill(candidate, state.checkContext)
    const linkedFiles = listLinkedFiles({ files, layout: candidateLayout })
    return { dangers: [...dangers, ...findDangersInLinkedFiles(candidate, linkedFiles, state.checkContext)], findings }
  }
  const getFindingKey = ({ rule, location }: Finding) => `${rule} ${location?.file} ${location?.excerpt}`
  const [before, after] = [checkFiles(mine.files, mine.layout), checkFiles(merged.files, latest.layout)]
  const existingFindingKeys = new Set([...before.dangers, ...before.findings].map(getFindingKey))
  const isNew = (finding: Finding) => finding.severity !== 'tip' && !existingFindingKeys.has(getFindingKey(finding))
  const title = createMessage('update.change', { name: getSkillDocument(skill).name })
  return {
    ...merged,
    skill,
    mine: mine.files,
    change: { reason: 'update', title, steps: createSyncSteps(skill.path, mine, merged.files, layout, obsoleteLinks) },
    dangers: after.dangers.filter(isNew),
    findings: after.findings.filter(isNew),
    record: createSourceRecord(latest),
  }
}

/** Combines `plans` into one change. */
export function combineUpdatePlans(plans: readonly UpdatePlan[]): ProposedChange {
  if (plans[0] && plans.length === 1) return plans[0].change
  const title = createMessage('update.changeMany', { count: plans.length })
  return { reason: 'update', title, steps: plans.flatMap(({ change }) => change.steps) }
}
