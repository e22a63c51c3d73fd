import path from 'node:path'
import { checkSkill } from '../../shared/checks/engine.ts'
import type { CheckContext, Finding } from '../../shared/checks/finding.ts'
import { RULES } from '../../shared/checks/rules.ts'
import { getPathPrefixes, type FileSet } from '../../shared/install/files.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import type { SkillLocation, Skill, SkillFiles } from '../../shared/skill/skill.ts'
import { computeBytesDigest } from './check-context.ts'
import { computeSkillId } from '../platform/paths.ts'

const DANGER_RULE_IDS = new Set<string>(RULES.danger.map(({ id }) => id))

/** A danger finding with `warning` severity, such as `sudo` in installation notes, blocks only with `blocksInstall`. */
const isDanger = ({ rule, severity, blocksInstall = false }: Finding) =>
  DANGER_RULE_IDS.has(rule) && (severity === 'error' || blocksInstall)

const filesBySkill = new WeakMap<Skill, FileSet>()

/** Creates the skill that `files` would form in `directory`, so that they can be checked before they are written. */
export function createInMemorySkill(files: FileSet, directory: string, locations: readonly SkillLocation[]): Skill {
  const bytes = files.get(SKILL_FILE_NAME)?.bytes ?? new Uint8Array()
  const skill: Skill = {
    id: computeSkillId(directory),
    path: directory,
    directoryName: path.basename(directory),
    isStandaloneFile: false,
    locations,
    source: { kind: 'file', fileName: SKILL_FILE_NAME, bytes, isLink: false },
    files: [...files.keys()].sort(),
    filesComplete: true,
  }
  filesBySkill.set(skill, files)
  return skill
}

/** Has no size limit, unlike reads from disk: padding a script must not let it bypass the checks. */
const getInMemoryBytes = (skill: Skill, file: string) => filesBySkill.get(skill)?.get(file)?.bytes

/** Reads skills from `createInMemorySkill` from memory, and all others from `diskFiles`. */
export function createInMemoryOverlay(diskFiles: SkillFiles): SkillFiles {
  return {
    getStats(skill, file) {
      if (!filesBySkill.has(skill)) return diskFiles.getStats(skill, file)
      const content = filesBySkill.get(skill)?.get(file)
      return content && { size: content.bytes.length, executable: content.executable, modifiedMs: 0 }
    },
    readBytes: (skill, file) =>
      filesBySkill.has(skill) ? getInMemoryBytes(skill, file) : diskFiles.readBytes(skill, file),
    readText(skill, file) {
      if (!filesBySkill.has(skill)) return diskFiles.readText(skill, file)
      const bytes = getInMemoryBytes(skill, file)
      return bytes && Buffer.from(bytes).toString()
    },
    getDigest(skill, file) {
      if (!filesBySkill.has(skill)) return diskFiles.getDigest(skill, file)
      const bytes = getInMemoryBytes(skill, file)
      return bytes && computeBytesDigest(bytes)
    },
    exists(skill, requestedPath) {
      const normalizedPath = path.posix.normalize(requestedPath).replace(/\/$/, '')
      if (!filesBySkill.has(skill) || normalizedPath.startsWith('..')) return diskFiles.exists(skill, requestedPath)
      return (
        normalizedPath === '.' ||
        skill.files.some((file) => file.startsWith(normalizedPath) && getPathPrefixes(file).includes(normalizedPath))
      )
    },
  }
}

export interface SkillCheckResult {
  readonly dangers: readonly Finding[]
  /** All findings other than `dangers`. */
  readonly findings: readonly Finding[]
}

/** The checks skip a nested skill, but it is installed with its parent, and some agents load it. */
function findNestedSkillDangers(skill: Skill, context: CheckContext): Finding[] {
  const files = [...(filesBySkill.get(skill) ?? [])]
  return skill.files.flatMap((skillFile) => {
    if (!skillFile.endsWith(`/${SKILL_FILE_NAME}`)) return []
    const prefix = skillFile.slice(0, -SKILL_FILE_NAME.length)
    const nestedFiles = files.flatMap(([file, content]) =>
      file.startsWith(prefix) ? [[file.slice(prefix.length), content] as const] : [],
    )
    return checkSkill(
      createInMemorySkill(new Map(nestedFiles), path.resolve(skill.path, prefix), skill.locations),
      context,
    )
      .filter(isDanger)
      .map(({ location, ...finding }) => ({
        ...finding,
        location: location && { ...location, file: prefix + location.file },
      }))
  })
}

/** Returns the danger findings in files that `skill` accesses indirectly: shared files and symlink targets. */
export function findDangersInLinkedFiles(skill: Skill, linkedFiles: FileSet, diskContext: CheckContext): Finding[] {
  if (linkedFiles.size === 0) return []
  const files = new Map([...(filesBySkill.get(skill) ?? []), ...linkedFiles])
  const { dangers } = checkInMemorySkill(createInMemorySkill(files, skill.path, skill.locations), diskContext)
  return dangers.filter(({ location }) => location && linkedFiles.has(location.file))
}

export function checkInMemorySkill(skill: Skill, diskContext: CheckContext): SkillCheckResult {
  const context = { ...diskContext, files: createInMemoryOverlay(diskContext.files) }
  const allFindings = checkSkill(skill, context)
  return {
    dangers: [...allFindings.filter(isDanger), ...findNestedSkillDangers(skill, context)],
    findings: allFindings.filter((finding) => !isDanger(finding)),
  }
}
