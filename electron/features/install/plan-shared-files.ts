import fs from 'node:fs'
import path from 'node:path'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { createWriteSteps, type SkillFile } from '../../../shared/install/files.ts'
import { areBytesEqual } from '../../../shared/bytes-equal.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { getPathAndAncestors } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { getWritePolicy } from '../../changes/writer/write-policy.ts'
import { isArchiveName, type SkillPackage } from './skill-package.ts'

/** A hidden directory, so that agents discover each skill in it only once, through its symlink. */
const COLLECTIONS_DIRECTORY = '.collections'

export interface SharedFilePlan {
  readonly steps: readonly ChangeStep[]
  /** Paths, relative to the skill, of the shared files that will be written or already exist. */
  readonly installed: readonly string[]
  /** Shared files that cannot be written, because the path is outside the skills directory or has different content. */
  readonly skipped: readonly string[]
}

/**
 * Decides where the files that skills share (`../shared/style.md`) go. They are only ever written below `rootPath`,
 * the agent's skills directory, and never into a skill: a source must not be able to reach an agent's settings.
 */
export class SharedFilePlanner {
  private readonly state: LibraryState
  private readonly rootPath: string
  private readonly plannedFiles = new Map<string, SkillFile>()
  private readonly plannedDirectories = new Set<string>()
  /** By skill, the directory that reproduces its archive's layout. */
  private readonly collectionPaths = new Map<SkillPackage, string>()

  constructor(state: LibraryState, rootPath: string) {
    this.state = state
    this.rootPath = rootPath
  }

  /**
   * Assigns a collection directory to each archived skill whose shared files cannot be written next to it, and to the
   * skills it references.
   */
  assignCollections(skills: readonly SkillPackage[], supportsLinks: () => boolean): void {
    const claimedBytes = new Map<string, Uint8Array>()
    const fitsInRoot = ({ sharedFiles }: SkillPackage) =>
      [...sharedFiles].every(([file, content]) => {
        const location = path.join(this.rootPath, 'skill', file)
        // Skills from different collections can reference different files by the same relative path.
        const bytes = claimedBytes.get(location) ?? content.bytes
        claimedBytes.set(location, bytes)
        return areBytesEqual(bytes, content.bytes) && this.canWrite(location, content, false)
      })
    const getArchivePath = ({ origin }: SkillPackage) =>
      origin?.kind === 'file' && isArchiveName(origin.location) ? origin.location : undefined
    const pendingSkills = new Set(
      skills.filter((skill) => getArchivePath(skill) && !fitsInRoot(skill) && supportsLinks()),
    )
    const pathsByArchive = new Map<string, string>()
    for (const skill of pendingSkills) {
      const archive = getArchivePath(skill) ?? ''
      const stem = path.join(this.rootPath, COLLECTIONS_DIRECTORY, path.parse(archive).name)
      let directory = pathsByArchive.get(archive)
      for (let suffix = 1; !directory; suffix++) {
        const candidate = suffix > 1 ? `${stem}-${suffix}` : stem
        if (!lstatIfExists(candidate) && ![...pathsByArchive.values()].includes(candidate)) directory = candidate
      }
      pathsByArchive.set(archive, directory)
      this.collectionPaths.set(skill, directory)
      for (const otherSkill of skills) {
        if (skill.referencedSkills.includes(otherSkill.path) && getArchivePath(otherSkill) === archive)
          pendingSkills.add(otherSkill)
      }
    }
  }

  getCollectionPath(skill: SkillPackage): string | undefined {
    return this.collectionPaths.get(skill)
  }

  /** The returned steps must precede those that create `skillDirectory`. */
  planFiles(skill: SkillPackage, skillDirectory: string, overwrites: boolean): SharedFilePlan {
    const collectionPath = this.collectionPaths.get(skill)
    const isInCollection = collectionPath && getPathAndAncestors(skillDirectory).includes(collectionPath)
    const steps = isInCollection ? this.planDirectory(collectionPath) : []
    const [installed, skipped]: [string[], string[]] = [[], []]
    for (const [relativePath, content] of skill.sharedFiles) {
      const location = path.join(skillDirectory, relativePath)
      const directory = isInCollection ? collectionPath : this.findTopDirectory(location)
      const currentBytes = this.readCurrentBytes(location)
      if (areBytesEqual(currentBytes, content.bytes)) installed.push(relativePath)
      else if (directory && (isInCollection || this.canWrite(location, content, overwrites))) {
        const file = path.relative(directory, location).replaceAll(path.sep, '/')
        const currentFile = currentBytes && {
          bytes: currentBytes,
          executable: false,
          mode: lstatIfExists(location)?.mode,
        }
        steps.push(...this.planDirectory(directory), ...createWriteSteps(directory, file, content, currentFile))
        this.plannedFiles.set(location, content)
        installed.push(relativePath)
      } else skipped.push(relativePath)
    }
    return { steps, installed, skipped }
  }

  isPlannedDirectory(location: string): boolean {
    return this.plannedDirectories.has(location)
  }

  private planDirectory(directory: string): ChangeStep[] {
    if (this.plannedDirectories.has(directory) || lstatIfExists(directory)) return []
    this.plannedDirectories.add(directory)
    return [{ kind: 'create-folder', directory }]
  }

  private findTopDirectory(location: string): string | undefined {
    return getPathAndAncestors(path.dirname(location)).find((ancestor) => path.dirname(ancestor) === this.rootPath)
  }

  private readCurrentBytes(location: string): Uint8Array | undefined {
    return (
      this.plannedFiles.get(location)?.bytes ??
      (lstatIfExists(location)?.isFile() ? fs.readFileSync(location) : undefined)
    )
  }

  private canWrite(location: string, { bytes }: SkillFile, overwrites: boolean): boolean {
    const directory = this.findTopDirectory(location)
    if (!directory) return false
    const currentBytes = this.readCurrentBytes(location)
    if (areBytesEqual(currentBytes, bytes)) return true
    const source = getWritePolicy(this.state).skills.get(directory)?.source
    const isUsable = !lstatIfExists(directory) || (source?.kind === 'unusable' && source.cause === 'no-skill-file')
    return isUsable && !this.plannedFiles.has(location) && (currentBytes ? overwrites : !lstatIfExists(location))
  }
}
