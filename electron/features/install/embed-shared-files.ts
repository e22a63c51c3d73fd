import { posix } from 'node:path'
import { replaceParentPaths } from '../../../shared/export/references.ts'
import { getPathPrefixes, type SkillFile } from '../../../shared/install/files.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import type { SkillPackage } from './skill-package.ts'

const EMBEDDED_DIRECTORY = '_shared'

/** Like `embedSharedFiles`, except for skills that reference each other, which depend on the archive's layout. */
export function embedArchivedSharedFiles(skills: readonly SkillPackage[]): SkillPackage[] {
  const referencedPaths = new Set(skills.flatMap(({ referencedSkills }) => referencedSkills))
  return skills.map((skill) =>
    skill.referencedSkills.length > 0 || referencedPaths.has(skill.path) ? skill : embedSharedFiles(skill),
  )
}

/**
 * A shared file two or more levels up would be outside the agent's skills directory. Such a skill gets its own copy
 * of all its shared files, in the source's layout, and its paths to them are rewritten. The result needs no symlink,
 * so it does not matter how an agent resolves `..`.
 */
export function embedSharedFiles(skill: SkillPackage): SkillPackage {
  const { path: skillPath, files, sharedFiles, layout } = skill
  if (!sharedFiles.keys().some((file) => file.startsWith('../../'))) return skill
  const usedNames = new Set([...files.keys(), ...layout.links.keys()].map((file) => file.split('/')[0]?.toLowerCase()))
  let directory = EMBEDDED_DIRECTORY
  while (usedNames.has(directory)) directory = `_${directory}`
  const sourcePaths = new Set([...sharedFiles.keys()].flatMap((file) => getPathPrefixes(posix.join(skillPath, file))))
  for (const ancestor of getPathPrefixes(skillPath)) sourcePaths.delete(ancestor)

  function rewriteFile(file: string, content: SkillFile): SkillFile {
    const { text, encoding } = decodeBytes(content.bytes)
    if (encoding !== 'utf-8') return content
    const rewrittenText = replaceParentPaths(text, (reference) => {
      // A path is relative to its file, or else to the skill.
      for (const base of [posix.dirname(file), '.']) {
        const target = posix.join(skillPath, base, reference.normalize('NFC')).replace(/\/$/, '')
        if (!sourcePaths.has(target)) continue
        const ancestor = posix.join(skillPath, base, /^(?:\.\.\/)+/.exec(reference)?.[0] ?? '')
        return `${posix.relative(`/${base}`, posix.join('/', directory, ancestor))}/`
      }
      return undefined
    })
    return rewrittenText === text ? content : { ...content, bytes: new TextEncoder().encode(rewrittenText) }
  }
  return {
    ...skill,
    files: new Map([
      ...[...files].map(([file, content]) => [file, rewriteFile(file, content)] as const),
      ...[...sharedFiles].map(
        ([file, content]) => [posix.join(directory, posix.join(skillPath, file)), content] as const,
      ),
    ]),
    sharedFiles: new Map(),
    embeddedFiles: [...sharedFiles.keys()],
  }
}
