import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import { defineRequest } from './request.ts'

export interface ConversationAccess {
  readonly isGranted: boolean
  /** The agents that have recorded conversations on this computer. */
  readonly agents: readonly AgentId[]
}

export const conversationsRequests = {
  getConversationAccess: defineRequest<ConversationAccess>().acceptInput({}),
  setConversationConsent: defineRequest().acceptInput({ isGranted: z.boolean() }),
}

export interface ConversationsEvents {
  conversationConsentChanged: null
}
