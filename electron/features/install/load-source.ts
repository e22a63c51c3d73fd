import fs from 'node:fs'
import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { formatRepositoryName, type RepositoryAddress } from '../../../shared/install/address.ts'
import { areFileSetsEqual } from '../../../shared/install/files.ts'
import { ARCHIVE_LIMITS, toMegabytes } from '../../../shared/install/limits.ts'
import { isSkillText, parsePastedInput } from '../../../shared/install/pasted.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { MAX_SKILL_FILE_BYTES, SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { SKILL_FILE_NAME_VARIANTS } from '../../library/read-directory.ts'
import { createSourceEntry, listSourceEntries, runSourceRead } from './directory-entries.ts'
import { isExportedArchive } from '../../platform/write-zip.ts'
import { embedArchivedSharedFiles, embedSharedFiles } from './embed-shared-files.ts'
import { addUnselectedFiles } from './unselected-files.ts'
import { downloadCommit, resolveCommit } from './github.ts'
import { findSkillPackages, isArchiveName, type SkillPackage, type SkillSearchOptions } from './skill-package.ts'
import type { HttpClient } from '../../platform/http.ts'
import { openZip, type SourceEntry } from './zip.ts'

/** The skills in a source, read into memory. Nothing has been written. */
export interface LoadedSource {
  /** Empty for pasted text. */
  readonly label: string
  readonly skills: readonly SkillPackage[]
  /** The skills requested by name or, if no names were given, the first skill of each name. */
  readonly defaultSelection: readonly SkillPackage[]
  /** Symlinks and unreadable entries outside every skill. */
  readonly skipped: readonly string[]
  /** The agents that a pasted command specifies. */
  readonly agents: readonly AgentId[] | 'all'
}

/** Ignores letter case, and whether words are separated by spaces, underscores or hyphens. */
const normalizeName = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, '-')
export const matchesSkillName = (skill: SkillPackage, name: string) =>
  [skill.name, path.posix.basename(skill.path)].some(
    (candidateName) => normalizeName(candidateName) === normalizeName(name),
  )

const getExplicitNames = (names: readonly string[]) => (names.includes('*') ? [] : names)

function createLoadedSource(
  label: string,
  packages: readonly SkillPackage[],
  names: readonly string[] = [],
): LoadedSource {
  if (packages.length === 0) throw new UserFacingError('add.noSkills', { name: label })
  const packagesByName = new Map<string, SkillPackage[]>()
  for (const skill of packages) {
    const sameNamePackages = packagesByName.get(skill.name) ?? []
    if (!sameNamePackages.some((otherPackage) => areFileSetsEqual(otherPackage.files, skill.files)))
      packagesByName.set(skill.name, [...sameNamePackages, skill])
  }
  const firstPerName = [...packagesByName.values()].flatMap((sameNamePackages) => sameNamePackages.slice(0, 1))
  const requestedPackages = getExplicitNames(names).map((name) => {
    const skill =
      firstPerName.find((candidate) => candidate.name === name) ??
      firstPerName.find((candidate) => matchesSkillName(candidate, name)) ??
      packages.find((candidate) => candidate.path === name)
    if (!skill)
      throw new UserFacingError('add.noSuchSkill', {
        name,
        source: label,
        names: [...packagesByName.keys()].slice(0, 30),
      })
    return skill
  })
  const defaultSelection = requestedPackages.length > 0 ? [...new Set(requestedPackages)] : firstPerName
  // Requested skills are listed first, so that they are visible.
  return {
    label,
    skills: [...new Set([...requestedPackages, ...[...packagesByName.values()].flat()])],
    defaultSelection,
    skipped: [],
    agents: [],
  }
}

/** A single file has no skill directory to take a name from, and its parent is usually Downloads. */
function readSingleFileSkill(entry: SourceEntry, text: string, fileName = ''): Promise<SkillPackage[]> {
  const stem = SKILL_FILE_NAME_VARIANTS.test(fileName) ? '' : path.parse(fileName).name
  const name = stem || /^# (.{1,80})/m.exec(text)?.[1]?.replaceAll('/', ' ').trim() || 'skill'
  return findSkillPackages(
    [{ ...entry, path: SKILL_FILE_NAME, executable: false, mode: entry.mode && entry.mode & 0o666 }],
    {
      name,
    },
  )
}

/** Reads the skills in the directory, archive or single file at `inputPath`. */
export async function readSkillPackages(
  inputPath: string,
  includesNested = false,
  onSkipped?: SkillSearchOptions['onSkipped'],
): Promise<SkillPackage[]> {
  const location = runSourceRead(inputPath, () => fs.realpathSync.native(inputPath))
  const name = path.basename(inputPath)
  const searchOptions = { name, includesNested, onSkipped }
  async function findPackages(): Promise<SkillPackage[]> {
    if (fs.statSync(location).isDirectory())
      return (await findSkillPackages(listSourceEntries(location), searchOptions)).map((skill) =>
        embedSharedFiles(addUnselectedFiles(skill, location)),
      )
    const entry = createSourceEntry(location, name)
    if (entry.size > ARCHIVE_LIMITS.archiveBytes) {
      throw new UserFacingError('zip.tooLarge', { name, megabytes: toMegabytes(ARCHIVE_LIMITS.archiveBytes) })
    }
    const bytes = await entry.read()
    const { text } = decodeBytes(bytes.subarray(0, MAX_SKILL_FILE_BYTES))
    if (SKILL_FILE_NAME_VARIANTS.test(name) || isSkillText(text)) return readSingleFileSkill(entry, text, name)
    if (!isArchiveName(name) && Buffer.from(bytes.subarray(0, 2)).toString() !== 'PK') {
      throw new UserFacingError('add.notASkillFile', { name })
    }
    const skills = await findSkillPackages(await openZip(bytes, { name, isSource: true }), searchOptions)
    return isExportedArchive(bytes) ? skills : embedArchivedSharedFiles(skills)
  }
  return (await findPackages()).map((skill) => ({ ...skill, origin: { kind: 'file', location, path: skill.path } }))
}

export async function loadFileSource(
  locations: readonly string[],
  names: readonly string[] = [],
): Promise<LoadedSource> {
  const packages: SkillPackage[] = []
  const skipped: string[] = []
  for (const location of locations) {
    const skills = await readSkillPackages(location, getExplicitNames(names).length > 0, (file) => skipped.push(file))
    if (skills.length === 0) throw new UserFacingError('add.noSkills', { name: path.basename(location) })
    packages.push(...skills)
  }
  return {
    ...createLoadedSource(locations.map((location) => path.basename(location)).join(', '), packages, names),
    skipped,
  }
}

async function loadRepositorySource(httpClient: HttpClient, address: RepositoryAddress): Promise<LoadedSource> {
  const { owner, repo, skills: names } = address
  const name = formatRepositoryName(address)
  const { ref, commit, path: subpath } = await resolveCommit(httpClient, address, address.refCandidates)
  const entries = await downloadCommit(httpClient, address, commit)
  const packages = await findSkillPackages(entries, {
    name,
    subpath,
    includesNested: getExplicitNames(names).length > 0,
  })
  const baseOrigin = { kind: 'github', owner, repo, ref, commit } as const
  const skills = packages.map((skill) => ({ ...embedSharedFiles(skill), origin: { ...baseOrigin, path: skill.path } }))
  return createLoadedSource(subpath ? `${name}/${subpath}` : name, skills, names)
}

/** Uses the network only when `text` is a repository address or an install command. */
export async function loadPastedSource(
  httpClient: HttpClient,
  text: string,
  names: readonly string[] = [],
): Promise<LoadedSource> {
  const parsedInput = parsePastedInput(text)
  if (parsedInput.kind === 'repository') {
    const { address, agents } = parsedInput
    return {
      ...(await loadRepositorySource(httpClient, { ...address, skills: [...address.skills, ...names] })),
      agents,
    }
  }
  const entry = createTextEntry(SKILL_FILE_NAME, parsedInput.text)
  return createLoadedSource('', await readSingleFileSkill(entry, parsedInput.text))
}

function createTextEntry(file: string, text: string): SourceEntry {
  const bytes = new TextEncoder().encode(text)
  return { path: file, size: bytes.length, executable: false, isLink: false, read: async () => bytes }
}

/** Loads one skill from the text of each of its files. */
export async function loadTextFilesSource(texts: ReadonlyMap<string, string>, name: string): Promise<LoadedSource> {
  const entries = [...texts].map(([file, text]) => createTextEntry(file, text))
  return createLoadedSource(name, await findSkillPackages(entries, { name }))
}
