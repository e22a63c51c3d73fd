import fs from 'node:fs'
import path from 'node:path'
import { SKILL_FILE_NAME, type SkillId } from '../../shared/skill/skill.ts'

/** Directories managed by other tools: never listed, watched or versioned. */
export const SKIPPED_DIRECTORIES: ReadonlySet<string> = new Set([
  '.git',
  'node_modules',
  '__pycache__',
  '.venv',
  'venv',
])

/**
 * During the skill search, a directory with such a name may itself be a skill: `venv` is a plausible name for a Python
 * helper.
 */
export function isToolDirectory(location: string): boolean {
  return SKIPPED_DIRECTORIES.has(path.basename(location)) && !fs.existsSync(path.join(location, SKILL_FILE_NAME))
}

/** Both paths must be absolute and normalized. A directory counts as within itself. */
export function isWithin(directory: string, candidate: string): boolean {
  return (
    candidate === directory || candidate.startsWith(directory.endsWith(path.sep) ? directory : directory + path.sep)
  )
}

/** Returns `startPath` and all its ancestors, nearest first. */
export function getPathAndAncestors(startPath: string): string[] {
  const paths = [startPath]
  for (let parent = path.dirname(startPath); parent !== paths.at(-1); parent = path.dirname(parent)) paths.push(parent)
  return paths
}

export function computeSkillId(realPath: string): SkillId {
  return process.getBuiltinModule('node:crypto').hash('sha256', realPath).slice(0, 16)
}

/** Formats `location` for display, abbreviating `home` to `~`. */
export function toDisplayPath(home: string, location: string): string {
  return isWithin(home, location) ? path.join('~', location.slice(home.length)) : location
}

/** Returns whether `file` is a metadata file created by Finder or Explorer. */
export const isOsMetadataFile = (file: string) =>
  /(?:^|\/)(?:__MACOSX(?:\/|$)|\._|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/i.test(file)

/** Up to macOS 13, iCloud replaces an evicted file `NAME` with `.NAME.icloud`. Returns `NAME` for such a placeholder. */
export const parseCloudPlaceholderName = (name: string) => /^\.([^/]+)\.icloud$/.exec(name)?.[1]

/** Splits a Windows path into a WSL distribution, such as `\\wsl.localhost\Ubuntu\home`. Undefined for other paths. */
export function parseWslPath(location: string): { distribution: string; linuxPath: string } | undefined {
  const [, distribution, remainder = ''] = /^\\\\wsl(?:\$|\.localhost)\\([^\\]+)(.*)$/i.exec(location) ?? []
  return distribution ? { distribution, linuxPath: remainder.replaceAll('\\', '/') || '/' } : undefined
}
