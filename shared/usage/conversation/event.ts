/** A skill listing as an agent recorded it. It is parsed only on demand, by `parseRecordedListing`. */
export interface ListingEvent {
  readonly kind: 'listing'
  readonly text: string
  /** The listed names, if the agent records them separately. */
  readonly names?: readonly string[]
  /** False if the entries are added to the previous listing. */
  readonly isComplete: boolean
}

/** An agent-independent event. Unlike `TranscriptEvent` it contains private text, and must never be stored. */
export type ConversationEvent =
  | { readonly kind: 'turn'; readonly timeMs: number }
  /** `command` is a slash command that the user typed, which is not a request. */
  | { readonly kind: 'request' | 'command' | 'reply'; readonly text: string }
  | { readonly kind: 'skill-use'; readonly names: readonly string[] }
  | { readonly kind: 'directory'; readonly path: string }
  /** The transcript belongs to a subagent, whose prompts a model wrote. */
  | { readonly kind: 'subagent' }
  | ListingEvent

export interface ConversationFormat {
  /** Used in addition to `TranscriptFormat.lineMarkers`. */
  readonly lineMarkers: readonly string[]
  /** Selects the lines that contain the model's replies, which most readers skip. */
  readonly replyMarker: string
  /** Returns every event of `line` except `skill-use`, which `TranscriptFormat.parseEvent` provides. */
  parseEvents(line: unknown): ConversationEvent[]
}
