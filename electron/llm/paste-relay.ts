import { toErrorMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import type { ModelPrompt, ModelResponse } from '../../shared/trigger-tests/model-messages.ts'
import type { EventBus } from '../platform/events.ts'
import { ModelFailure } from './failure.ts'
import { createPasteBatch, groupIntoBatches, type PasteBatch } from './paste-batch.ts'

/** A job's concurrent calls arrive within this interval of each other, and then share a batch. */
const BATCH_DELAY_MS = 250

interface PendingCall extends Pick<PromiseWithResolvers<ModelResponse>, 'resolve' | 'reject'> {
  readonly prompt: ModelPrompt
}

/** Lets the user's chat app serve as a model: it publishes pending calls as one prompt at a time, and takes the pasted reply. */
export class PasteRelay {
  private readonly events: EventBus
  private readonly pendingCalls = new Set<PendingCall>()
  private published?: { readonly batch: PasteBatch; readonly calls: readonly PendingCall[] }
  private timer?: NodeJS.Timeout

  constructor(events: EventBus) {
    this.events = events
  }

  /** A `PromptSender` that resolves once the user has pasted a complete reply. */
  async sendPrompt(prompt: ModelPrompt, signal: AbortSignal): Promise<ModelResponse> {
    // A further turn follows only a name that is not in the listing.
    if (prompt.toolTurns?.length) throw new ModelFailure('request', 'trial.malformed')
    const { promise, resolve, reject } = Promise.withResolvers<ModelResponse>()
    const call = { prompt, resolve, reject }
    const abortCall = () => reject(signal.reason)
    signal.addEventListener('abort', abortCall)
    this.pendingCalls.add(call)
    this.scheduleBatch()
    try {
      return await promise
    } finally {
      signal.removeEventListener('abort', abortCall)
      this.pendingCalls.delete(call)
      if (this.published?.calls.includes(call)) this.withdrawBatch()
      this.scheduleBatch()
    }
  }

  /** Returns the reason that `reply` was rejected, in which case the prompt stays published. */
  submitReply(promptId: string, reply: string): Message | null {
    try {
      if (this.published?.batch.id !== promptId) throw new UserFacingError('paste.otherPrompt')
      const { batch, calls } = this.published
      for (const [index, response] of batch.parseReply(reply).entries()) calls[index]?.resolve(response)
      return null
    } catch (error) {
      if (!(error instanceof UserFacingError)) throw error
      return toErrorMessage(error)
    }
  }

  cancelCalls(): void {
    for (const { reject } of this.pendingCalls) reject(new ModelFailure('fatal', 'trial.cancelled'))
  }

  private withdrawBatch(): void {
    this.published = undefined
    this.events.emit('relayedPromptChanged', null)
  }

  private scheduleBatch(): void {
    clearTimeout(this.timer)
    if (!this.published && this.pendingCalls.size > 0)
      this.timer = setTimeout(() => this.publishBatch(), BATCH_DELAY_MS)
  }

  private publishBatch(): void {
    const [calls = [], ...queuedBatches] = groupIntoBatches([...this.pendingCalls])
    if (!calls[0]) return
    const batch = createPasteBatch(
      calls[0].prompt,
      calls.map(({ prompt }) => prompt),
    )
    this.published = { batch, calls }
    const { id, text, kind } = batch
    this.events.emit('relayedPromptChanged', { id, text, kind, queuedCount: queuedBatches.length })
  }
}
