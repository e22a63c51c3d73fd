import type { Message } from '../messages/message.ts'
import type { FileDiff } from './file-diff.ts'

/**
 * The bytes expected on disk. Null means the file must not exist; `any` overwrites any content, which history retains.
 */
export type BaseContent = Uint8Array | null | 'any'

/**
 * `directory` is a skill's real path, and `file` is relative to it, with forward slashes. Steps run in order, each on
 * the result of the previous ones.
 */
export type ChangeStep =
  /**
   * `mode` is applied exactly, regardless of the umask. Without it an existing file keeps its mode, and a new file
   * derives it from its parent.
   */
  | { kind: 'write'; directory: string; file: string; bytes: Uint8Array; base: BaseContent; mode?: number }
  /** Creates a directory inside a skill, with any missing parents. If it exists, only `mode` is applied. */
  | { kind: 'create-directory'; directory: string; file: string; mode?: number }
  /** Creates a symlink inside a skill; `file` must not exist. `target` is stored verbatim, and need not exist. */
  | { kind: 'create-inner-link'; directory: string; file: string; target: string }
  /** Moves a file or subdirectory to the trash. */
  | { kind: 'delete-file'; directory: string; file: string }
  | { kind: 'move-file'; directory: string; from: string; to: string }
  | { kind: 'set-executable'; directory: string; file: string; executable: boolean }
  /** Creates a new skill directory in a root. The path must not exist. */
  | { kind: 'create-folder'; directory: string; mode?: number }
  /**
   * Copies any skill, including a read-only one, to a new directory. The copy is writable and has a separate history.
   */
  | { kind: 'copy-folder'; directory: string; to: string }
  /** Renames a skill directory and updates the symlinks to it. `to` is an absolute path. */
  | { kind: 'move-folder'; directory: string; to: string }
  /** Moves the contents of a doubly nested directory into its parent. `directory` is the inner one. */
  | { kind: 'unnest'; directory: string }
  /** Moves a standalone Markdown file into a new directory as its SKILL.md. */
  | { kind: 'adopt-file'; path: string; directory: string }
  /** Moves a skill to the trash, and removes the symlinks to it. */
  | { kind: 'trash-folder'; directory: string }
  | { kind: 'create-link'; path: string; directory: string; isRelative?: boolean }
  /** Rejected unless the last segment of `path` is itself a symlink. */
  | { kind: 'remove-link'; path: string }
  /** Writes an agent's settings file, which is outside every skill. */
  | { kind: 'write-settings'; path: string; bytes: Uint8Array; base: BaseContent }
  /**
   * Creates `entries`, parents first, at a real path that may be outside every skill and root: the caller must validate
   * `directory`. File size is not limited. `skillFiles` are the relative paths of the skills in the tree.
   */
  | { kind: 'create-tree'; directory: string; entries: readonly TreeEntry[]; skillFiles: readonly string[] }
  | { kind: 'move-tree'; directory: string; to: string; skillFiles: readonly string[] }
  /** Restores `directory`, or only `file`, to version `versionId` of the history under `key`. */
  | {
      kind: 'restore'
      directory: string
      key: string
      versionId: string
      file?: string
      /** Replaces the version's skill file, so that its `name` can match the directory name. */
      skillFileBytes?: Uint8Array
      relocation?: Relocation
    }

/**
 * The move of a restored skill to the path recorded in its version. `extract` and `nest` invert `adopt` and `unnest`.
 */
export interface Relocation {
  readonly kind: 'move' | 'adopt' | 'extract' | 'nest' | 'unnest'
  readonly to: string
  /** For `nest` and `unnest`: the entries of the outer directory that do not belong to the skill and are not moved. */
  readonly outerEntries?: readonly string[]
}

/** `file` is relative to the tree, and `.` is its root. `replaces` permits overwriting an existing file. */
export type TreeEntry = { readonly file: string } & (
  | { type: 'file'; bytes: Uint8Array; mode: number; replaces?: boolean }
  | { type: 'folder'; mode: number }
  | { type: 'link'; target: string }
)

export type ChangeReason =
  | 'edit'
  | 'fix'
  | 'settle'
  | 'improve'
  | 'switch'
  | 'create'
  | 'add'
  | 'update'
  | 'rename'
  | 'delete'
  | 'restore'
  | 'undo'
  | 'named'

export interface VersionLabel {
  readonly name: string
  readonly note: string
}

/** An assignment to one property of a versioned JSON file in the data directory. */
export interface RecordWrite {
  readonly file: string
  /** The format version that `propertyPath` and the values belong to. */
  readonly version: number
  /** The content that a missing file stands for. */
  readonly initial: Record<string, unknown>
  readonly propertyPath: string[]
  /** Undefined means that the property is absent. */
  readonly from?: unknown
  readonly to?: unknown
}

/** A record about one skill, which the writer journals, applies, undoes and recovers together with the steps. */
export interface ProposedRecord {
  /** The skill's real path once the change is applied. */
  readonly skillPath: string
  /**
   * Called under the history lock. `getKey` returns the key that a skill has once the change is applied. Returns
   * undefined if no write is needed.
   */
  prepareWrite(getKey: (skillPath: string) => string): RecordWrite | undefined
}

/** Every write in the product is a `ProposedChange`, so that preview, history and undo are implemented once. */
export interface ProposedChange {
  readonly reason: ChangeReason
  /** The title of the preview and of the version in history: "Put the description in quotes". */
  readonly title: Message
  readonly steps: readonly ChangeStep[]
  readonly records?: readonly ProposedRecord[]
  /** The label of the version that the change creates. */
  readonly label?: VersionLabel
  /** Side effects that the user may not expect. A change with warnings is always previewed before it is applied. */
  readonly warnings?: readonly Message[]
}

/** A proposed change as sent to the renderer. The steps remain in the backend, stored under `id`. */
export interface ChangePreview {
  readonly id: string
  readonly reason: ChangeReason
  readonly title: Message
  readonly files: readonly FileDiff[]
  /** Descriptions of the effects that the diffs do not show: moves, symlinks, trashed files. */
  readonly notes: readonly Message[]
  /** Files that would be replaced or deleted without a copy in history. */
  readonly notKept: readonly string[]
  readonly warnings?: readonly Message[]
  /** The reason that the change cannot be applied. */
  readonly blockingError?: Message
}

/** Unless `kind` is `applied`, the disk is unchanged. */
export type ApplyResult =
  | { kind: 'applied' }
  | { kind: 'changed-on-disk'; path: string; message: Message }
  | { kind: 'failed'; message: Message }

/** A change that was interrupted by a crash. */
export interface InterruptedChange {
  readonly id: string
  readonly title: Message
  readonly time: string
  /** The names of the directories and settings files that it modifies. */
  readonly names: readonly string[]
}

export const RECOVERY_CHOICES = ['finish', 'undo', 'leave'] as const
export type RecoveryChoice = (typeof RECOVERY_CHOICES)[number]
