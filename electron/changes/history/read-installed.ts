import type { InstalledDirectory, SkillFile } from '../../../shared/install/files.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { listTree, readTree } from './read-tree.ts'
import { getNodeContent, toSnapshotTarget, ROOT_ENTRY } from './tree.ts'

/** Windows reports 0o666 for every writable file. */
export const HAS_POSIX_MODES = process.platform !== 'win32'

export function readInstalledFiles(skill: Skill): InstalledDirectory {
  const contents = new Map<string, Uint8Array>()
  const listing = listTree(toSnapshotTarget(skill))
  const files = new Map<string, SkillFile>()
  const layout = { directories: new Map<string, number>(), links: new Map<string, string>() }
  const otherPaths = [...(listing?.skipped ?? [])]
  for (const [file, node] of readTree(listing, ({ hash }, bytes) => contents.set(hash, bytes))) {
    const content = getNodeContent(node)
    const bytes = content && contents.get(content.hash)
    if (node.type === 'folder') layout.directories.set(file, node.mode)
    if (node.type === 'link' && !bytes) layout.links.set(file, node.target)
    const mode = HAS_POSIX_MODES ? content?.mode : undefined
    if (bytes) files.set(file, { bytes, executable: (content.mode & 0o100) !== 0, mode })
    else if (node.type !== 'folder' && file !== ROOT_ENTRY) otherPaths.push(file)
  }
  return { files, otherEntries: otherPaths, layout }
}
