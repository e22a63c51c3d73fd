import path from 'node:path'
import { createMessage } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import { isWithin, getPathAndAncestors } from '../../platform/paths.ts'
import { findCommonAncestor, listEnclosingRoots } from './collection.ts'
import { ExactCopy, toPosixRelative, type CopiedNode } from './exact-copy.ts'
import { createBlockedBundle, type ExportBundle } from './export.ts'
import type { ZipEntry } from '../../platform/write-zip.ts'

const hasContents = ({ source }: Skill) =>
  source.kind === 'file' || ['empty-folder', 'no-skill-file', 'too-large'].includes(source.cause)

/** Returns the directory that maps to the archive root, chosen so that relative paths between `copies` remain valid. */
function findBaseDirectory(copies: readonly ExactCopy[]): string {
  const customRoots = copies.length > 1 ? copies.flatMap(({ skill }) => listEnclosingRoots(skill, ['custom'])) : []
  const locations = copies.flatMap(({ directory, nodes }) => [directory, ...nodes.keys()])
  return (
    findCommonAncestor([...new Set([...locations.map((location) => path.dirname(location)), ...customRoots])]) ?? ''
  )
}

/** Returns, for each copy, a function that maps an absolute path to its archive path. */
function assignArchivePaths(copies: readonly ExactCopy[]): Map<ExactCopy, (location: string) => string> {
  const getAnchorDirectory = ({ collectionDirectory, directory }: ExactCopy) => collectionDirectory ?? directory
  const anchors = new Set(copies.map(getAnchorDirectory))
  const collections = Map.groupBy(copies, (copy) =>
    getPathAndAncestors(getAnchorDirectory(copy)).findLast((candidatePath) => anchors.has(candidatePath)),
  )
  const usedNames = new Set<string>()
  const mappers = new Map<ExactCopy, (location: string) => string>()
  for (const members of collections.values()) {
    const baseDirectory = findBaseDirectory(members)
    const getTopLevelName = (location: string) =>
      toPosixRelative(baseDirectory, location).replace(/\/.*/s, '').toLowerCase()
    const topLevelNames = new Set(members.flatMap(({ nodes }) => [...nodes.keys()].map(getTopLevelName)))
    // Collections with conflicting names, such as two skills named `notes`, get a directory prefix instead of being
    // renamed.
    let prefix = ''
    for (let suffix = 2; prefix ? usedNames.has(prefix) : !usedNames.isDisjointFrom(topLevelNames); suffix++) {
      prefix = `skills-${suffix}`
    }
    for (const name of prefix ? [prefix] : topLevelNames) usedNames.add(name)
    for (const copy of members)
      mappers.set(copy, (candidatePath) => path.posix.join(prefix, toPosixRelative(baseDirectory, candidatePath)))
  }
  return mappers
}

function toZipEntry(archivePath: string, node: CopiedNode): ZipEntry {
  if (node.type === 'link') return { path: archivePath, type: 'link', read: () => Buffer.from(node.target) }
  const bytes = node.type === 'file' ? node.bytes : new Uint8Array()
  return { path: archivePath, type: node.type, mode: node.mode, read: () => bytes }
}

function toExportBundle(copy: ExactCopy, getArchivePath: (location: string) => string): ExportBundle {
  const { skill, directory, nodes, omissions, adjustments } = copy
  const filePaths = [...nodes].flatMap(([location, { type }]) => (type === 'directory' ? [] : location))
  const listFiles = (isInsideSkill: boolean) =>
    filePaths
      .filter((filePath) => isWithin(directory, filePath) === isInsideSkill)
      .map((filePath) => toPosixRelative(directory, filePath))
  return {
    entries: [...nodes].map(([location, node]) => toZipEntry(getArchivePath(location), node)),
    summary: {
      skillId: skill.id,
      name: getSkillDocument(skill).name,
      exportedAs: getArchivePath(directory),
      files: listFiles(true),
      sharedFiles: listFiles(false),
      bytes: nodes.values().reduce((total, node) => total + (node.type === 'file' ? node.bytes.length : 0), 0),
      omissions,
      adjustments,
    },
  }
}

/**
 * Creates the bundles for one archive, identical to the files on disk except for secrets. Invalid skills are included
 * unmodified.
 */
export async function createColleagueBundles(
  skills: readonly Skill[],
  home: string,
  onSkillStart?: () => void,
): Promise<ExportBundle[]> {
  const readableSkills = skills.filter(hasContents)
  const exportedPaths = new Set(
    readableSkills.filter(({ isStandaloneFile }) => !isStandaloneFile).map((skill) => skill.path),
  )
  const copies = await mapWithYield(readableSkills, (skill) => {
    onSkillStart?.()
    return new ExactCopy(skill, home, exportedPaths)
  })
  const bundlesBySkill = new Map(
    [...assignArchivePaths(copies)].map(([copy, mapper]) => [copy.skill, toExportBundle(copy, mapper)]),
  )
  return skills.map(
    (skill) => bundlesBySkill.get(skill) ?? createBlockedBundle(skill, createMessage('export.unreadable')),
  )
}
