import path from 'node:path'
import * as z from 'zod'
import type { AgentId } from '../../../shared/agents/agent.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { TRANSCRIPT_FORMATS } from '../../../shared/usage/formats.ts'
import type { TranscriptFormat } from '../../../shared/usage/transcript-format.ts'
import { storedUsageCountsSchema, UsageCounts } from '../../../shared/usage/usage-counts.ts'
import { PathResolver } from '../../library/agents/locations.ts'
import { isNotFoundError } from '../../platform/file-errors.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { JobContext } from '../../platform/job-runner.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import { readTranscriptLines } from '../../transcripts/read-lines.ts'
import { listTranscriptFiles, type TranscriptFile } from '../../transcripts/transcript-files.ts'

const SAVE_INTERVAL_MS = 5000

const readCursorSchema = z.object({
  /** Byte offset of the first unread line. */
  offset: z.number().int().min(0),
  /** The file's size when it was last read to EOF. */
  size: z.number().optional(),
  turnMs: z.number().optional(),
})
type ReadCursor = z.infer<typeof readCursorSchema>

const schema = z.object({
  agents: z.record(z.string(), storedUsageCountsSchema.extend({ files: z.record(z.string(), readCursorSchema) })),
})
type StoredUsage = z.infer<typeof schema>

interface AgentUsageState {
  readonly format: TranscriptFormat
  readonly counts: UsageCounts
  cursors: Map<string, ReadCursor>
  /** Number of transcripts that could not be read in the last update. If nonzero, uses may be missing. */
  failureCount: number
}

/**
 * Every skill use found in the agents' transcripts, and the read cursor of each transcript. Persists after the
 * transcripts are deleted.
 */
export class UsageIndex {
  private readonly host: HostEnvironment
  readonly agentStates = new Map<AgentId, AgentUsageState>()
  /** Total since this instance was constructed, after decompression. */
  bytesRead = 0
  private readonly file: StoredFile<StoredUsage>
  private savedAtMs = Date.now()
  private isDirty = false

  constructor(host: HostEnvironment, notify: (notice: Message) => void) {
    this.host = host
    const location = path.join(host.dataDir, 'usage.json')
    this.file = new StoredFile(location, { version: 1, schema, initial: { agents: {} } }, notify)
    const { agents } = this.file.read()
    for (const [agent, format] of TRANSCRIPT_FORMATS) {
      const [storedState, counts] = [agents[agent], new UsageCounts()]
      if (storedState) counts.merge(storedState)
      this.agentStates.set(agent, {
        format,
        counts,
        cursors: new Map(Object.entries(storedState?.files ?? {})),
        failureCount: 0,
      })
    }
  }

  /** Reads new transcript data in chunks. If `job` is canceled, the next call resumes at the saved cursors. */
  async update(job?: Pick<JobContext, 'signal' | 'reportProgress'>): Promise<void> {
    const signal = job?.signal
    const agentTranscripts = await Promise.all(
      [...this.agentStates.values()].map(async (usageState) => ({
        usageState,
        ...(await listTranscriptFiles(usageState.format, new PathResolver(this.host))),
      })),
    )
    const totalCount = agentTranscripts.reduce((sum, { files }) => sum + files.length, 0)
    let completedCount = 0
    for (const { usageState, files, failureCount } of agentTranscripts) {
      const existingKeys = new Set(files.map(({ key }) => key))
      if (failureCount === 0)
        usageState.cursors = new Map([...usageState.cursors].filter(([key]) => existingKeys.has(key)))
      let unreadCount = failureCount
      for (const file of files) {
        if (signal?.aborted) return this.save()
        job?.reportProgress(completedCount++, totalCount)
        if (usageState.cursors.get(file.key)?.size === file.size) continue
        await this.readTranscript(usageState, file, signal).catch(
          (error) => (unreadCount += isNotFoundError(error) ? 0 : 1),
        )
        if (Date.now() - this.savedAtMs > SAVE_INTERVAL_MS) this.save()
      }
      usageState.failureCount = unreadCount
    }
    this.save()
  }

  private async readTranscript(
    { format, counts, cursors }: AgentUsageState,
    file: TranscriptFile,
    signal?: AbortSignal,
  ): Promise<void> {
    const savedCursor = cursors.get(file.key)
    // A file that shrank was rewritten. Re-reading it is idempotent, so no use is counted twice.
    const startCursor: ReadCursor =
      savedCursor && !file.isCompressed && savedCursor.offset <= file.size ? savedCursor : { offset: 0 }
    let { turnMs } = startCursor
    const options = { markers: format.lineMarkers, startOffset: startCursor.offset, shouldStop: () => signal?.aborted }
    const { bytesRead, consumedBytes } = await readTranscriptLines(file, options, (line) => {
      const event = format.parseEvent(line)
      if (event) turnMs = counts.recordEvent(event, turnMs)
    })
    this.bytesRead += bytesRead
    cursors.set(file.key, {
      offset: startCursor.offset + consumedBytes,
      turnMs,
      size: signal?.aborted ? undefined : file.size,
    })
    this.isDirty = true
  }

  /** The app and the CLI may both be indexing, so the counts stored by the other process are merged in. */
  private save(): void {
    if (!this.isDirty) return
    this.file.update(({ agents }) => {
      const serializedStates = [...this.agentStates].map(([agent, { counts, cursors }]) => {
        const storedState = agents[agent]
        if (storedState) counts.merge(storedState)
        return [agent, { ...counts.toStored(), files: Object.fromEntries(cursors) }] as const
      })
      return { agents: { ...agents, ...Object.fromEntries(serializedStates) } }
    })
    this.isDirty = false
    this.savedAtMs = Date.now()
  }
}
