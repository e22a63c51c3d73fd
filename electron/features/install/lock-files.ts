import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { parseRepositoryAddress } from '../../../shared/install/address.ts'
import type { FileSet, SkillFile } from '../../../shared/install/files.ts'
import type { Origin } from '../../../shared/install/origin.ts'
import { computeLineSimilarity, MIN_SIMILARITY } from '../../../shared/install/similarity.ts'
import { memoize } from '../../../shared/memoize.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { isReadOnly, SKILL_FILE_NAME, type Root, type Skill } from '../../../shared/skill/skill.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'

const INSTALLER_ROOT = '.agents/skills'

const lockEntrySchema = z.object({
  source: z.string(),
  sourceType: z.string(),
  ref: z.string().optional(),
  skillPath: z.string().optional(),
  skillFolderHash: z.string().optional(),
  computedHash: z.string().optional(),
  updatedAt: z.string().optional(),
})
const lockFileSchema = z.object({ skills: z.record(z.string(), lockEntrySchema.optional().catch(undefined)) })

/** A skill's entry in a lock file of the `skills` installer. */
export interface LockEntry {
  readonly name: string
  readonly source: string
  /** Undefined for a source that cannot be checked for updates, such as GitLab. */
  readonly origin?: Origin
  readonly hash?: string
  readonly time?: string
}

function parseLockOrigin(
  { source, sourceType, ref, skillPath = '' }: z.infer<typeof lockEntrySchema>,
  lockFilePath: string,
): Origin | undefined {
  const skillDirectory = skillPath.replaceAll('\\', '/').replace(/\/?skill\.md$/i, '')
  if (sourceType === 'local')
    return { kind: 'file', location: path.resolve(path.dirname(lockFilePath), source), path: skillDirectory }
  try {
    const address = sourceType === 'github' || sourceType === 'git' ? parseRepositoryAddress(source) : undefined
    const isOnGitHub = sourceType === 'github' || source.includes('github.com')
    return address && isOnGitHub
      ? { kind: 'github', owner: address.owner, repo: address.repo, ref, path: skillDirectory }
      : undefined
  } catch {
    return undefined
  }
}

/** Returns the directory name that the installer uses for a skill called `name`. */
const toInstallerDirectoryName = (name: string) =>
  (name.toLowerCase().match(/[a-z0-9._]+/g) ?? []).join('-').replace(/^\./, '')

/** Another program owns `file`: it is treated as empty if unreadable, and is never written. */
function readLockFile(file: string): Map<string, LockEntry> {
  try {
    const { skills } = lockFileSchema.parse(JSON.parse(new TextDecoder().decode(fs.readFileSync(file))))
    return new Map(
      Object.entries(skills).flatMap(([name, entry]) => {
        if (!entry) return []
        const hash = entry.skillFolderHash || entry.computedHash
        return [
          [
            toInstallerDirectoryName(name),
            { name, source: entry.source, origin: parseLockOrigin(entry, file), hash, time: entry.updatedAt },
          ],
        ]
      }),
    )
  } catch {
    return new Map()
  }
}

function getLockFilePath({ kind, project, home: addedHome }: Root, host: HostEnvironment): string | undefined {
  const [home, stateHome] = addedHome ? [addedHome.path] : [host.home, host.env.XDG_STATE_HOME]
  // A skill that is disabled by move keeps its entry.
  if ((kind === 'project' || kind === 'parked') && project) return path.join(project, 'skills-lock.json')
  if (kind !== 'user' && kind !== 'parked') return undefined
  return path.join(stateHome ? path.join(stateHome, 'skills') : path.join(home, '.agents'), '.skill-lock.json')
}

/** A lock entry has only a name, which an unrelated skill in another agent's root may have too. */
function isUnrelatedToInstalledCopy({ source, path: skillPath }: Skill, installedDirectory: string): boolean {
  if (source.kind !== 'file' || skillPath === installedDirectory) return false
  try {
    const installedBytes = fs.readFileSync(path.join(installedDirectory, SKILL_FILE_NAME))
    return (
      !installedBytes.equals(source.bytes) &&
      computeLineSimilarity(decodeBytes(source.bytes).text, decodeBytes(installedBytes).text) < MIN_SIMILARITY
    )
  } catch {
    // In its copy mode, the installer writes only to the agents' own roots.
    return false
  }
}

/** Returns a function that looks up a skill in the installer's lock files, reading each file once. */
export function createLockEntryReader(host: HostEnvironment): (skill: Skill) => LockEntry | undefined {
  const entriesByLockFile = new Map<string, Map<string, LockEntry>>()
  const getCachedLockFilePath = memoize((root: Root) => getLockFilePath(root, host))
  return (skill) => {
    if (isReadOnly(skill) || skill.isStandaloneFile) return undefined
    for (const { root, segments } of skill.locations) {
      const file = segments.length === 1 ? getCachedLockFilePath(root) : undefined
      if (file && !entriesByLockFile.has(file)) entriesByLockFile.set(file, readLockFile(file))
      const lockEntry = file ? entriesByLockFile.get(file)?.get(segments[0] ?? '') : undefined
      if (
        lockEntry &&
        !isUnrelatedToInstalledCopy(
          skill,
          path.join(root.project ?? root.home?.path ?? host.home, INSTALLER_ROOT, ...segments),
        )
      )
        return lockEntry
    }
    return undefined
  }
}

function hashGitObject(type: string, content: Uint8Array): Buffer {
  return createHash('sha1').update(`${type} ${content.length}\0`).update(content).digest()
}

function hashGitTree(files: readonly (readonly [string, SkillFile])[]): Buffer {
  // Git sorts a directory as if its name ended in a slash.
  const groups = Map.groupBy(files, ([file]) => (file.includes('/') ? file.slice(0, file.indexOf('/') + 1) : file))
  const rows = [...groups]
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .flatMap(([name, groupFiles]) => {
      if (name.endsWith('/')) {
        const subtreeFiles = groupFiles.map(([file, content]) => [file.slice(name.length), content] as const)
        return [Buffer.from(`40000 ${name.slice(0, -1)}\0`), hashGitTree(subtreeFiles)]
      }
      return groupFiles.flatMap(([, { bytes, executable }]) => [
        Buffer.from(`${executable ? '100755' : '100644'} ${name}\0`),
        hashGitObject('blob', bytes),
      ])
    })
  return hashGitObject('tree', Buffer.concat(rows))
}

/** Returns whether `files` match the recorded `hash`, which is a Git tree hash or the installer's own SHA-256. */
function matchesLockHash({ hash }: LockEntry, files: FileSet): boolean {
  if (hash?.length === 40) return hashGitTree([...files]).toString('hex') === hash
  const hasher = createHash('sha256')
  for (const [file, { bytes }] of [...files].sort(([a], [b]) => a.localeCompare(b))) hasher.update(file).update(bytes)
  return hasher.digest('hex') === hash
}

/** Converts the text files that `isSelected` accepts. Like Git, it treats a file with a NUL byte as binary. */
function convertLineEndings(files: FileSet, lineEnding: string, isSelected = (_file: string) => true): FileSet {
  return new Map(
    [...files].map(([file, content]) => {
      if (content.bytes.includes(0) || !isSelected(file)) return [file, content]
      const text = Buffer.from(content.bytes).toString('latin1').replace(/\r?\n/g, lineEnding)
      return [file, { ...content, bytes: Buffer.from(text, 'latin1') }]
    }),
  )
}

/**
 * Returns the one of `candidates` that the installer recorded. It clones with the user's `core.autocrlf`, so the files
 * on disk can have CRLF where the repository has LF. A Git tree hash describes the repository, and the installer's own
 * hash describes the clone.
 */
export function findInstalledFiles(
  lockEntry: LockEntry,
  candidates: readonly FileSet[],
  upstreamFiles: FileSet,
): FileSet | undefined {
  const hasUpstreamCrlf = (file: string) => Buffer.from(upstreamFiles.get(file)?.bytes ?? []).includes('\r\n')
  const conversions = [
    (files: FileSet) => files,
    (files: FileSet) => convertLineEndings(files, '\n', (file) => !hasUpstreamCrlf(file)),
    (files: FileSet) => convertLineEndings(files, '\r\n'),
  ]
  return candidates.find((files) => conversions.some((convert) => matchesLockHash(lockEntry, convert(files))))
}
