import fs from 'node:fs'
import path from 'node:path'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { hasSecretsFileName } from '../../../shared/secrets/files.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import type { ExportOmission } from '../../../shared/export/export.ts'
import { createSecretOmission } from '../../../shared/export/secret-omission.ts'
import { findRelativePaths, hasHiddenSegment } from '../../../shared/export/references.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { listTree, readNode, type TreeListingEntry } from '../../changes/history/read-tree.ts'
import { isSkillFile } from '../../changes/history/tree.ts'
import { isInternalLink } from '../install/inner-links.ts'
import { HAS_POSIX_MODES } from '../../changes/history/read-installed.ts'
import { isOsMetadataFile, isWithin, SKIPPED_DIRECTORIES, getPathAndAncestors } from '../../platform/paths.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import { findCollectionDirectory, isInCollection, isInOtherSkill } from './collection.ts'

export type CopiedNode =
  | { readonly type: 'file'; readonly bytes: Uint8Array; readonly mode?: number }
  | { readonly type: 'directory'; readonly mode?: number }
  | { readonly type: 'link'; readonly target: string }

export const toPosixRelative = (from: string, to: string) => path.relative(from, to).replaceAll(path.sep, '/')

/** An in-memory copy of a skill and the shared files that it references, unmodified except for redacted secrets. */
export class ExactCopy {
  readonly skill: Skill
  /** The skill's directory in `nodes`. A single-file skill gets a directory, because no agent loads it without one. */
  readonly directory: string
  readonly collectionDirectory?: string
  /** Keyed by absolute path. */
  readonly nodes = new Map<string, CopiedNode>()
  readonly omissions: ExportOmission[] = []
  readonly adjustments: Message[] = []
  private readonly exportedPaths: ReadonlySet<string>
  private readonly visitedPaths = new Set<string>()

  /** `exportedPaths` are the paths of the skills in the same archive. */
  constructor(skill: Skill, home: string, exportedPaths: ReadonlySet<string>) {
    this.skill = skill
    this.exportedPaths = exportedPaths
    this.directory = skill.isStandaloneFile ? path.join(path.dirname(skill.path), skill.directoryName) : skill.path
    this.collectionDirectory = findCollectionDirectory(skill, home)
    if (skill.isStandaloneFile) {
      this.copyFile(skill.path, path.join(this.directory, SKILL_FILE_NAME))
      this.adjustments.push(
        createMessage('export.loneFile', { file: path.basename(skill.path), folder: skill.directoryName }),
      )
    } else this.copyDirectory(skill.path, skill.path)
    // Map iteration also visits entries added during the loop, so references are followed transitively through shared
    // files.
    for (const [location, node] of this.nodes) if (node.type === 'file') this.followReferences(location, node.bytes)
    this.omitBrokenLinks()
  }

  /** Omits each symlink that resolves on disk but would dangle in the archive, because its target was omitted. */
  private omitBrokenLinks(): void {
    const omittedPaths = new Set(this.omissions.map(({ file }) => path.resolve(this.directory, file)))
    const isOmitted = (target: string) =>
      getPathAndAncestors(target).some((ancestor) => omittedPaths.has(ancestor) && !this.nodes.has(ancestor))
    const brokenLinks = [...this.nodes].filter(
      ([link, node]) =>
        node.type === 'link' &&
        fs.existsSync(link) &&
        [resolveSymlink(link), path.resolve(link, '..', node.target)].some(isOmitted),
    )
    for (const [link] of brokenLinks) {
      this.nodes.delete(link)
      this.recordOmission(link, 'link')
    }
    // An omitted symlink may be the target of another.
    if (brokenLinks.length > 0) this.omitBrokenLinks()
  }

  private recordOmission(location: string, reason: ExportOmission['why']): void {
    this.omissions.push({ file: toPosixRelative(this.directory, location), why: reason })
  }

  private copyFile(source: string, destination: string, listedEntry?: TreeListingEntry): void {
    const file = toPosixRelative(this.directory, destination)
    const node = readNode(listedEntry ?? { location: source, stats: fs.lstatSync(source) }, ({ mode }, bytes) => {
      // For a symlink, either the link name or the target name can mark the file as a secret.
      const isSecret = source !== destination && !redactFile(toPosixRelative(this.directory, source), bytes)
      const redacted = isSecret ? undefined : redactFile(file, bytes)
      if (redacted)
        this.nodes.set(destination, { type: 'file', bytes: redacted, mode: HAS_POSIX_MODES ? mode : undefined })
      if (redacted !== bytes) this.omissions.push(createSecretOmission(file, bytes, redacted))
    })
    if (node.type !== 'file') this.recordOmission(destination, 'unreadable')
  }

  private copyDirectory(source: string, destination: string): void {
    const { entries = [], skipped = [] } = listTree({ path: source, kind: 'folder' }) ?? {}
    for (const file of skipped) {
      this.recordOmission(
        path.join(destination, file),
        SKIPPED_DIRECTORIES.has(path.basename(file)) ? 'working' : 'unreadable',
      )
    }
    for (const entry of entries) {
      const { file, location, stats, isExcluded } = entry
      const copyPath = path.join(destination, file)
      if (this.visitedPaths.has(copyPath)) continue
      this.visitedPaths.add(copyPath)
      if (isOsMetadataFile(file)) this.recordOmission(copyPath, 'litter')
      else if (source !== this.skill.path && hasHiddenSegment(file)) this.recordOmission(copyPath, 'outside')
      else if (file.includes('\\')) this.recordOmission(copyPath, 'name')
      else if (stats.isSymbolicLink()) this.copyLink(location, copyPath)
      else if (stats.isDirectory() && !isExcluded) {
        this.nodes.set(copyPath, { type: 'directory', mode: HAS_POSIX_MODES ? stats.mode & 0o777 : undefined })
      } else this.copyFile(location, copyPath, entry)
    }
  }

  /**
   * Preserves a symlink if its target is also exported. If the target is another file in the collection, copies that
   * file instead.
   */
  private copyLink(link: string, destination: string): void {
    const file = toPosixRelative(this.directory, destination)
    const isInsideSkill = isWithin(this.directory, link)
    const rawTarget = fs.readlinkSync(link)
    const target = resolveSymlink(link)
    const relativeTarget = toPosixRelative(path.dirname(link), target) || '.'
    const keepLink = (linkText: string) => void this.nodes.set(destination, { type: 'link', target: linkText })
    const stats = fs.existsSync(target) ? fs.statSync(target) : undefined
    if (isInsideSkill && isWithin(this.directory, target)) {
      return keepLink(isInternalLink(file, rawTarget) ? rawTarget : relativeTarget)
    }
    const isAllowed =
      stats !== undefined && (isSkillFile(file) || isInCollection(target, this.skill, this.collectionDirectory))
    if (!isAllowed || isWithin(target, this.directory)) return this.recordOmission(destination, 'link')
    const isShared = isInsideSkill && !isSkillFile(file) && !isInOtherSkill(target, this.skill)
    if (isShared && (stats.isDirectory() || !hasSecretsFileName(file))) {
      this.copySharedPath(target)
      return this.nodes.has(target) ? keepLink(relativeTarget) : this.recordOmission(destination, 'link')
    }
    if (!stats.isFile()) return this.recordOmission(destination, 'link')
    this.copyFile(target, destination)
    if (this.nodes.has(destination)) this.adjustments.push(createMessage('export.linkCopied', { file }))
  }

  private followReferences(location: string, bytes: Uint8Array): void {
    const isInsideSkill = isWithin(this.directory, location)
    // Paths in scripts and reference files are often relative to the skill's directory.
    const baseDirectories = new Set([path.dirname(location), ...(isInsideSkill ? [this.directory] : [])])
    for (const reference of findRelativePaths(bytes, !isInsideSkill)) {
      for (const baseDirectory of baseDirectories) {
        const target = path.resolve(baseDirectory, reference)
        const isOutside = !isWithin(this.directory, target) && !isWithin(target, this.directory)
        // Only the skill's own files can include a whole directory, because a shared README links to most of its
        // repository.
        if (isOutside && fs.existsSync(target) && (isInsideSkill || fs.statSync(target).isFile()))
          this.copySharedPath(target)
      }
    }
  }

  private copySharedPath(location: string): void {
    const isExported = getPathAndAncestors(location).some((ancestor) => this.exportedPaths.has(ancestor))
    if (isExported || this.visitedPaths.has(location)) return
    const source = resolveSymlink(location)
    const isDirectory = fs.statSync(source).isDirectory()
    if (!isInCollection(location, this.skill, this.collectionDirectory)) {
      if (!isDirectory) this.recordOmission(location, 'outside')
    } else if (isInOtherSkill(location, this.skill)) this.recordOmission(location, 'other-skill')
    else if (!isDirectory) this.copyFile(source, location)
    else if (!containsSkill(source)) this.copyDirectory(source, location)
    this.visitedPaths.add(location)
  }
}

function containsSkill(directory: string): boolean {
  try {
    const { entries = [] } = listTree({ path: directory, kind: 'folder' }) ?? {}
    return entries.some(({ file }) => isSkillFile(path.basename(file)))
  } catch {
    // An unreadable directory cannot be copied either.
    return true
  }
}
