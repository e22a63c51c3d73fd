import * as z from 'zod'
import type { Message } from '../messages/message.ts'
import { defineRequest } from './request.ts'
import { MAX_REPLY_CHARACTERS } from './review.ts'

/** A prompt that a running job needs the user to paste into a chat app. */
export interface RelayedPrompt {
  readonly id: string
  readonly text: string
  readonly kind: 'selection' | 'generation' | 'standalone'
  /** The number of prompts that are already queued behind it. Its reply can lead to more. */
  readonly queuedCount: number
}

export const pasteRelayRequests = {
  /** Until the app exits, a job that finds no configured model relays its prompts through the user. */
  enablePasteRelay: defineRequest().acceptInput({}),
  /** Resolves to the reason that `reply` was rejected, or to null. */
  submitRelayedReply: defineRequest<Message | null>().acceptInput({
    promptId: z.string().max(100),
    reply: z.string().max(MAX_REPLY_CHARACTERS),
  }),
  /** Stops the jobs that are waiting for a reply. */
  cancelRelayedPrompts: defineRequest().acceptInput({}),
}

export interface PasteRelayEvents {
  /** Null once the prompt has been answered or withdrawn. */
  relayedPromptChanged: RelayedPrompt | null
}
