import type { AgentId } from '../agent-id.ts'

export const SKILL_FILE_NAME = 'SKILL.md'
/** Over three times the largest real SKILL.md, and the size at which Claude Code skips one. */
export const MAX_SKILL_FILE_BYTES = 1_000_000

export type SkillId = string

/**
 * `custom` is a directory that the user added or passed on the command line; its skills are treated as loaded together.
 * `parked` is a sibling of an agent's root that contains the skills disabled by moving them out of that root.
 */
export type RootKind =
  | 'user'
  | 'project'
  | 'managed'
  | 'plugin'
  | 'built-in'
  | 'desktop'
  | 'custom'
  | 'examples'
  | 'parked'

/** A home directory other than the user's own. `path` is a real path, and `name` is unique. */
export interface AddedHome {
  readonly name: string
  readonly path: string
}

/** A directory that contains skill directories, or is one. It may not exist yet. */
export interface Root {
  /** The path as the agents specify it, with symlinks unresolved. */
  readonly path: string
  readonly kind: RootKind
  readonly readOnly: boolean
  /** The installed agents that scan this root. */
  readonly readers: readonly AgentId[]
  readonly home?: AddedHome
  readonly project?: string
  readonly plugin?: string
  /** For a custom root, the manifest entries that would prevent Claude Code from loading the skills in `directory`. */
  readonly invalidEntries?: readonly (InvalidPluginEntry & { readonly directory: string })[]
  readonly linkScope?: LinkScope
}

/** An item of a plugin's `skills` list that names SKILL.md (`file`), or that lacks the leading `./` (`prefix`). */
export interface InvalidPluginEntry {
  readonly kind: 'file' | 'prefix'
  readonly entry: string
  /** The manifest that contains `entry`. */
  readonly file: string
}

/** In a root with this scope, `agent` loads only skills whose real directory is inside one of `realPaths`. */
export interface LinkScope {
  readonly agent: AgentId
  readonly realPaths: readonly string[]
}

/** One path through which a skill is reachable. */
export interface SkillLocation {
  readonly root: Root
  /** Directory names from the root to the skill; empty if the root is the skill. */
  readonly segments: readonly string[]
  /** The root's path joined with the segments. */
  readonly path: string
  /** True if the last segment is a symlink. */
  readonly isLink: boolean
  /** True if a directory between the root and this one is also a skill. */
  readonly insideSkill: boolean
  /** Set two segments below the root, when the directory above holds anything else. */
  readonly hasSiblings?: boolean
}

export type UnusableCause =
  | 'empty-folder'
  | 'no-skill-file'
  | 'dangling-link'
  | 'link-loop'
  /** A text file that holds the path in `detail`, in place of a symlink to a directory. */
  | 'link-as-text'
  | 'unreadable'
  | 'too-large'
  | 'too-many-folders'

/** `fileName` is the name on disk, so it may be a variant such as `skill.md` or `SKILL.md.txt`. */
export type SkillFileSource =
  | {
      readonly kind: 'file'
      readonly fileName: string
      readonly bytes: Uint8Array
      readonly isLink: boolean
      /** The name of the file that a link leads to. */
      readonly linkedName?: string
    }
  | { readonly kind: 'unusable'; readonly cause: UnusableCause; readonly detail?: string }

/**
 * One real directory, regardless of how many symlinks point to it. Immutable: any change inside it yields a new object.
 */
export interface Skill {
  /** Derived from `path`. */
  readonly id: SkillId
  /** The real path of the directory, or of the file if `isStandaloneFile`. */
  readonly path: string
  /** The last segment of `path`, without `.md` if `isStandaloneFile`. */
  readonly directoryName: string
  /** True for a Markdown file with skill front matter that is directly in a root instead of in its own directory. */
  readonly isStandaloneFile: boolean
  readonly locations: readonly SkillLocation[]
  readonly source: SkillFileSource
  /** Every file in the directory, including the skill file: sorted, relative, with forward slashes. */
  readonly files: readonly string[]
  /** False if the directory exceeds the scan limit, so a path that is missing from `files` may still exist. */
  readonly filesComplete: boolean
}

export interface SkillFileStats {
  readonly size: number
  readonly executable: boolean
  readonly modifiedMs: number
}

/** Lazy file system access for pure code. Paths are relative to the skill; `undefined` means missing or unreadable. */
export interface SkillFiles {
  getStats(skill: Skill, file: string): SkillFileStats | undefined
  /** Reads only regular files inside the skill directory, up to `MAX_SKILL_FILE_BYTES`. */
  readBytes(skill: Skill, file: string): Uint8Array | undefined
  /** Reads the same files as `readBytes`, decoded as UTF-8. */
  readText(skill: Skill, file: string): string | undefined
  /** Equal for identical contents or identical symlinks. Also available when `readBytes` returns undefined. */
  getDigest(skill: Skill, file: string): string | undefined
  /** Also accepts directories, and paths above the skill directory. */
  exists(skill: Skill, path: string): boolean
}

/** A skill that a plugin or app manages stays read-only even if the user symlinks to it from elsewhere. */
export function isReadOnly(skill: Skill): boolean {
  return skill.locations.some((location) => location.root.readOnly)
}

export const isDisabledByMove = (skill: Skill) => skill.locations.every(({ root }) => root.kind === 'parked')

/** Returns the installed agents that scan a root of this skill, whether or not they can load it. */
export function getSkillReaders(skill: Skill): AgentId[] {
  return [...new Set(skill.locations.flatMap((location) => location.root.readers))]
}

/** Returns a copy of `skill` with `text` as the contents of its skill file. */
export function replaceSkillText(skill: Skill, text: string): Skill {
  const { source } = skill
  return source.kind === 'file' ? { ...skill, source: { ...source, bytes: new TextEncoder().encode(text) } } : skill
}
