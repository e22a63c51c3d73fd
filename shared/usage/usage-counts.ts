import * as z from 'zod'
import type { TranscriptEvent } from './transcript-format.ts'

export const DAY_MS = 86_400_000
const MAX_NAME_CHARACTERS = 200
/** 8.64e15 is the maximum timestamp of a `Date`. */
const timestampSchema = z.number().min(0).max(8.64e15)

export const storedUsageCountsSchema = z.object({
  days: z.array(timestampSchema),
  uses: z.array(z.object({ name: z.string(), times: z.array(timestampSchema) })),
})
export type StoredUsageCounts = z.infer<typeof storedUsageCountsSchema>

/**
 * One agent's skill uses. A use is keyed by skill name and turn start time, so it counts once even if it appears twice
 * in a turn, in a forked conversation, or in a file that is read again.
 */
export class UsageCounts {
  /** Maps each day on which the agent was used to the timestamp of its first turn. */
  private readonly days = new Map<number, number>()
  private readonly uses = new Map<string, Set<number>>()

  /** Takes the start time of the turn before this event, and returns the start time of the turn after it. */
  recordEvent({ timeMs, startsTurn, names }: TranscriptEvent, previousTurnMs?: number): number | undefined {
    if (!(timeMs > 0)) return previousTurnMs
    const currentTurnMs = startsTurn ? timeMs : previousTurnMs
    this.addDay(currentTurnMs ?? timeMs)
    for (const name of names) if (name.length <= MAX_NAME_CHARACTERS) this.addUse(name, currentTurnMs ?? timeMs)
    return currentTurnMs
  }

  getUseTimes(names: readonly string[]): number[] {
    return [...new Set(names.flatMap((name) => [...(this.uses.get(name) ?? [])]))].sort((a, b) => a - b)
  }

  /** Oldest first. */
  get activeDays(): number[] {
    return [...this.days.values()].sort((a, b) => a - b)
  }

  merge({ days, uses }: StoredUsageCounts): void {
    for (const timeMs of days) this.addDay(timeMs)
    for (const { name, times } of uses) for (const timeMs of times) this.addUse(name, timeMs)
  }

  toStored(): StoredUsageCounts {
    return {
      days: this.activeDays,
      uses: [...this.uses.keys()].map((name) => ({ name, times: this.getUseTimes([name]) })),
    }
  }

  private addDay(timeMs: number): void {
    const day = Math.floor(timeMs / DAY_MS)
    this.days.set(day, Math.min(timeMs, this.days.get(day) ?? timeMs))
  }

  private addUse(name: string, timeMs: number): void {
    this.uses.set(name, (this.uses.get(name) ?? new Set<number>()).add(timeMs))
  }
}
