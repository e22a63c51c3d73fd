import type { conversationsRequests } from '../../../shared/ipc/conversations.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createConversationsHandlers({
  getConversationConsent,
  getConversationReader,
  events,
}: AppServices): RequestHandlers<typeof conversationsRequests> {
  return {
    getConversationAccess: async () => ({
      isGranted: (await getConversationConsent()).isGranted(),
      agents: await (await getConversationReader()).listAgentsWithConversations(),
    }),
    async setConversationConsent({ isGranted }) {
      const [consent, reader] = [await getConversationConsent(), await getConversationReader()]
      consent.setGranted(isGranted)
      reader.clearCache()
      events.emit('conversationConsentChanged', null)
    },
  }
}
