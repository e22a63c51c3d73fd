import type { AgentId } from './agent.ts'

/**
 * The agents that take skills only by upload. Their user root is a directory of the user's that the app never reads: it
 * holds the editable originals.
 */
export const CHAT_APP_IDS = ['claude-desktop', 'chatgpt'] as const

export type ChatAppId = (typeof CHAT_APP_IDS)[number]

export const isChatApp = (id: AgentId): id is ChatAppId => CHAT_APP_IDS.some((appId) => appId === id)

/** An upload goes to the account, so it is named after the service and not after the desktop app. */
export const CHAT_SERVICE_NAMES: Readonly<Record<ChatAppId, string>> = {
  'claude-desktop': 'Claude',
  chatgpt: 'ChatGPT',
}

/**
 * `current` requires the app's own copy. `unconfirmed` means that an archive of this version was written, and no copy
 * shows whether it was uploaded. `changed` is the same for an earlier version. `outdated` means that the copy differs.
 */
export type UploadState = 'not-sent' | 'unconfirmed' | 'changed' | 'outdated' | 'current' | 'off'

export interface UploadStatus {
  readonly appId: ChatAppId
  readonly state: UploadState
}

export const isUploadNeeded = ({ state }: UploadStatus) => ['not-sent', 'changed', 'outdated'].includes(state)

/** Whether the app is known to have the skill, so that only the app can enable or disable it. */
export const isInAccount = ({ state }: UploadStatus) => ['outdated', 'current', 'off'].includes(state)
