import { hash } from 'node:crypto'
import path from 'node:path'
import type { AgentId } from '../../shared/agents/agent.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import type { ConversationEvent } from '../../shared/usage/conversation/event.ts'
import {
  CONVERSATION_SOURCES,
  parseConversationEvents,
  type ConversationSource,
} from '../../shared/usage/conversation/formats.ts'
import {
  MAX_RECENT_REQUESTS,
  RequestCollector,
  type CollectedRequest,
} from '../../shared/usage/conversation/request-collector.ts'
import { PathResolver } from '../library/agents/locations.ts'
import { isNotFoundError } from '../platform/file-errors.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { readTranscriptLines, type ReadLinesOptions } from './read-lines.ts'
import { listTranscriptFiles, type TranscriptFile } from './transcript-files.ts'

const MIB = 2 ** 20
/** Of a larger transcript, only the first `HEAD_BYTES` and the last `MAX_TAIL_BYTES` are searched for requests. */
const MAX_TAIL_BYTES = 32 * MIB
const HEAD_BYTES = MIB
/** Older transcripts are skipped once this much has been searched. It also bounds one decompressed transcript. */
const MAX_SEARCHED_BYTES = 128 * MIB
const MAX_CONVERSATION_BYTES = 1024 * MIB
export const MAX_CONVERSATION_CHARACTERS = 1_000_000

export interface RecordedRequest extends Readonly<CollectedRequest> {
  /** The same for the copies of a request in forked conversations. */
  readonly id: string
  readonly agent: AgentId
  readonly conversationId: string
}

export interface ConversationSummary {
  readonly id: string
  readonly agent: AgentId
  /** The earliest request that was read. */
  readonly title: string
  /** The time of the latest request. */
  readonly timeMs: number
}

export interface Conversation {
  readonly agent: AgentId
  /** What the user and the model wrote, without tool calls, tool results and injected text. */
  readonly messages: readonly { readonly role: 'user' | 'assistant'; readonly text: string }[]
  /** Whether the end is missing, because of `MAX_CONVERSATION_CHARACTERS` or `MAX_CONVERSATION_BYTES`. */
  readonly isTruncated: boolean
}

interface ConversationFile extends TranscriptFile {
  readonly source: ConversationSource
}

function readEvents(
  file: ConversationFile,
  { markers = [], ...options }: Partial<ReadLinesOptions>,
  onEvent: (event: ConversationEvent) => void,
) {
  const { source } = file
  const allMarkers = [...source.transcript.lineMarkers, ...source.conversation.lineMarkers, ...markers]
  return readTranscriptLines(file, { ...options, markers: allMarkers }, (line) =>
    parseConversationEvents(source, line).forEach((event) => onEvent(event)),
  )
}

async function readRequests(file: ConversationFile) {
  const collector = new RequestCollector()
  const addEvent = (event: ConversationEvent) => collector.addEvent(event)
  const startOffset = file.isCompressed ? 0 : Math.max(0, file.size - MAX_TAIL_BYTES)
  if (startOffset > 0) {
    await readEvents({ ...file, size: Math.min(HEAD_BYTES, startOffset) }, {}, addEvent)
    collector.markGap()
  }
  const shouldStop = (byteCount: number) => byteCount > MAX_SEARCHED_BYTES
  const { bytesRead } = await readEvents(file, { startOffset, shouldStop }, addEvent)
  const { agent } = file.source
  const requests = collector.requests.map((request): RecordedRequest => ({
    ...request,
    id: hash('sha256', `${agent} ${request.timeMs} ${request.text}`).slice(0, 16),
    agent,
    conversationId: file.key,
  }))
  return { version: `${file.size} ${file.modifiedMs}`, bytesRead, requests }
}

/** Reads the text of recent conversations, which it holds only in memory. Every read requires consent. */
export class ConversationReader {
  private readonly host: HostEnvironment
  private readonly consent: { isGranted(): boolean }
  private cache = new Map<string, Awaited<ReturnType<typeof readRequests>>>()

  constructor(host: HostEnvironment, consent: { isGranted(): boolean }) {
    this.host = host
    this.consent = consent
  }

  /** Opens no transcript, so it needs no consent. */
  async listAgentsWithConversations(): Promise<AgentId[]> {
    return [...new Set((await this.listFiles()).files.map(({ source }) => source.agent))].sort()
  }

  /** Returns up to `MAX_RECENT_REQUESTS` requests, newest first, and the number of unreadable files. */
  async listRecentRequests(): Promise<{ requests: RecordedRequest[]; failureCount: number }> {
    this.requireConsent()
    const { files, failureCount: listingFailureCount } = await this.listFiles()
    let failureCount = listingFailureCount
    const nextCache: typeof this.cache = new Map()
    let requests: RecordedRequest[] = []
    let searchedBytes = 0
    for (const file of files) {
      const oldestMs = requests[MAX_RECENT_REQUESTS - 1]?.timeMs ?? -Infinity
      if (searchedBytes >= MAX_SEARCHED_BYTES || file.modifiedMs < oldestMs) break
      try {
        const cachedEntry = this.cache.get(file.key)
        const entry =
          cachedEntry?.version === `${file.size} ${file.modifiedMs}` ? cachedEntry : await readRequests(file)
        nextCache.set(file.key, entry)
        searchedBytes += entry.bytesRead
        requests = [...new Map([...requests, ...entry.requests].map((request) => [request.id, request])).values()]
          .sort((a, b) => b.timeMs - a.timeMs)
          .slice(0, MAX_RECENT_REQUESTS)
      } catch (error) {
        if (!isNotFoundError(error)) failureCount++
      }
    }
    // Consent may have been revoked during the read.
    this.requireConsent()
    this.cache = nextCache
    return { requests, failureCount }
  }

  async getRequest(requestId: string): Promise<RecordedRequest> {
    this.requireConsent()
    const isRequested = ({ id }: RecordedRequest) => id === requestId
    const request =
      [...this.cache.values()].flatMap(({ requests }) => requests).findLast(isRequested) ??
      (await this.listRecentRequests()).requests.find(isRequested)
    if (!request) throw new UserFacingError('conversations.gone')
    return request
  }

  /** Returns the conversations of `listRecentRequests`, newest first. */
  async listRecentConversations(): Promise<ConversationSummary[]> {
    const { requests } = await this.listRecentRequests()
    return [...Map.groupBy(requests, ({ conversationId }) => conversationId)].flatMap(([id, [latestRequest]]) => {
      if (!latestRequest) return []
      const { agent, timeMs, text } = latestRequest
      return { id, agent, timeMs, title: this.cache.get(id)?.requests[0]?.text ?? text }
    })
  }

  async readConversation(conversationId: string): Promise<Conversation> {
    this.requireConsent()
    const file = (await this.listFiles()).files.find(({ key }) => key === conversationId)
    if (!file) throw new UserFacingError('conversations.gone')
    const messages: Conversation['messages'][number][] = []
    let remainingCharacters = MAX_CONVERSATION_CHARACTERS
    const shouldStop = (byteCount: number) => remainingCharacters < 0 || byteCount > MAX_CONVERSATION_BYTES
    const markers = [file.source.conversation.replyMarker]
    const { bytesRead } = await readEvents(file, { markers, shouldStop }, (event) => {
      if (event.kind !== 'request' && event.kind !== 'command' && event.kind !== 'reply') return
      const role = event.kind === 'reply' ? 'assistant' : 'user'
      if (remainingCharacters > 0) messages.push({ role, text: event.text.slice(0, remainingCharacters) })
      remainingCharacters -= event.text.length
    })
    this.requireConsent()
    return { agent: file.source.agent, messages, isTruncated: shouldStop(bytesRead) }
  }

  clearCache(): void {
    this.cache = new Map()
  }

  private requireConsent(): void {
    if (this.consent.isGranted()) return
    this.clearCache()
    throw new UserFacingError('conversations.notAllowed')
  }

  /** Returns the most recently modified first. */
  private async listFiles(): Promise<{ files: ConversationFile[]; failureCount: number }> {
    const pathResolver = new PathResolver(this.host)
    const files: ConversationFile[] = []
    let failureCount = 0
    for (const source of CONVERSATION_SOURCES) {
      const result = await listTranscriptFiles(source.transcript, pathResolver)
      failureCount += result.failureCount
      for (const file of result.files)
        if (path.basename(path.dirname(file.path)) !== 'subagents') files.push({ ...file, source })
    }
    return { files: files.sort((a, b) => b.modifiedMs - a.modifiedMs), failureCount }
  }
}
