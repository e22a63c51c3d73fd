import type { ConversationEvent, ListingEvent } from './event.ts'

/** Equals the length that the matcher and a routing decision accept. */
export const MAX_RECORDED_REQUEST_CHARACTERS = 4_000
export const MAX_RECENT_REQUESTS = 200
/** Beyond this many additions the listing is treated as unknown, which bounds the copying. */
const MAX_LISTING_EVENTS = 100

export interface CollectedRequest {
  readonly timeMs: number
  readonly text: string
  /** The agent's working directory. */
  readonly directory?: string
  /** The skills used in this request's turn. */
  readonly usedSkillNames: Set<string>
  /** The skills used earlier in the conversation, whose instructions the model already had. */
  readonly loadedSkillNames: ReadonlySet<string>
  listingEvents: readonly ListingEvent[]
}

/** Reduces the events of one conversation to its last `MAX_RECENT_REQUESTS` requests. */
export class RequestCollector {
  readonly requests: CollectedRequest[] = []
  private currentRequest?: CollectedRequest
  private directory?: string
  private turnMs = Number.NaN
  private listingEvents: readonly ListingEvent[] = []
  private loadedSkillNames: ReadonlySet<string> = new Set()
  private isSubagent = false

  addEvent(event: ConversationEvent): void {
    switch (event.kind) {
      case 'subagent':
        // Older versions of Claude Code interleave a subagent's lines with the main conversation's.
        this.isSubagent ||= this.directory === undefined
        break
      case 'reply':
        break
      case 'directory':
        this.directory = event.path
        break
      case 'turn':
        if (event.timeMs !== this.turnMs) this.currentRequest = undefined
        this.turnMs = event.timeMs
        break
      case 'command':
        this.currentRequest = undefined
        break
      case 'request':
        this.addRequest(event.text)
        break
      case 'skill-use':
        for (const name of event.names) this.currentRequest?.usedSkillNames.add(name)
        if (event.names.some((name) => !this.loadedSkillNames.has(name)))
          this.loadedSkillNames = new Set([...this.loadedSkillNames, ...event.names])
        break
      case 'listing':
        this.listingEvents = event.isComplete ? [event] : [...this.listingEvents, event].slice(-MAX_LISTING_EVENTS)
        // Claude Code records the listing after the request that it accompanies.
        if (this.currentRequest) this.currentRequest.listingEvents = this.listingEvents
    }
  }

  /** Call after skipping lines, which may have changed the listing or started a turn. */
  markGap(): void {
    this.requests.length = 0
    this.listingEvents = []
    this.currentRequest = undefined
    this.turnMs = Number.NaN
  }

  private addRequest(text: string): void {
    if (this.isSubagent || Number.isNaN(this.turnMs)) return
    this.currentRequest = {
      timeMs: this.turnMs,
      // `structuredClone` copies the slice, which would otherwise retain the whole line.
      text: structuredClone(text.slice(0, MAX_RECORDED_REQUEST_CHARACTERS).toWellFormed()),
      directory: this.directory,
      usedSkillNames: new Set(),
      loadedSkillNames: this.loadedSkillNames,
      listingEvents: this.listingEvents,
    }
    if (this.requests.push(this.currentRequest) > MAX_RECENT_REQUESTS) this.requests.shift()
  }
}
