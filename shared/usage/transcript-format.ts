/** The data parsed from one line of an agent's transcript. */
export interface TranscriptEvent {
  readonly timeMs: number
  /** Whether a user turn starts at this line. */
  readonly startsTurn: boolean
  /** The names of the skills that this line shows in use. */
  readonly names: readonly string[]
}

/** Describes how an agent stores its transcripts, as JSON Lines. */
export interface TranscriptFormat {
  /** Path templates, in the same notation as the agent table. */
  readonly directories: readonly string[]
  /** Whether the agent moves files between these directories, so that a file is identified by its name alone. */
  readonly movesFiles: boolean
  /** Only lines that contain one of these substrings are parsed, which skips nearly all of a transcript. */
  readonly lineMarkers: readonly string[]
  /** Whether uses are inferred, because the agent does not log them. */
  readonly isEstimate: boolean
  /** Whether event names are listed skill names or directory names. */
  readonly nameSource: 'listing' | 'folder'
  parseEvent(line: unknown): TranscriptEvent | undefined
}
