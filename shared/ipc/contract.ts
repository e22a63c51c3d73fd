import { agentsRequests } from './agents.ts'
import { fitRequests } from './fit.ts'
import { authoringRequests, type AuthoringEvents } from './authoring.ts'
import { changesRequests, type ChangesEvents } from './changes.ts'
import { usageRequests, type UsageEvents } from './usage.ts'
import { mcpSetupRequests } from './mcp-setup.ts'
import { diagnosisRequests } from './diagnosis.ts'
import { conversationsRequests, type ConversationsEvents } from './conversations.ts'
import { checksRequests } from './checks.ts'
import { editorRequests, type EditorEvents } from './editor.ts'
import { evaluationRequests, type EvaluationEvents } from './evaluation.ts'
import { installRequests, type InstallEvents } from './install.ts'
import { sourcesRequests } from './sources.ts'
import { jobsRequests, type JobsEvents } from './jobs.ts'
import { libraryRequests, type LibraryEvents } from './library.ts'
import { overlapsRequests, type OverlapsEvents } from './overlaps.ts'
import { queriesRequests } from './queries.ts'
import { reviewRequests, type ReviewEvents } from './review.ts'
import { routingRequests } from './routing.ts'
import { improvementRequests } from './improvement.ts'
import { restructuringRequests } from './restructuring.ts'
import { compositionRequests, type CompositionEvents } from './composition.ts'
import { backupRequests } from './backup.ts'
import { pasteRelayRequests, type PasteRelayEvents } from './paste-relay.ts'
import { triggerTestsRequests, type TriggerTestsEvents } from './trigger-tests.ts'
import { enablementRequests, type EnablementEvents } from './enablement.ts'
import { chatAppsRequests, type ChatAppsEvents } from './chat-apps.ts'
import { exportRequests } from './export.ts'
import type { Message } from '../messages/message.ts'
import type { InferInput, InferOutput } from './request.ts'

/** All requests that the renderer may invoke. It sends ids, never paths. */
export const requests = {
  ...libraryRequests,
  ...agentsRequests,
  ...fitRequests,
  ...mcpSetupRequests,
  ...usageRequests,
  ...diagnosisRequests,
  ...conversationsRequests,
  ...checksRequests,
  ...changesRequests,
  ...editorRequests,
  ...evaluationRequests,
  ...installRequests,
  ...sourcesRequests,
  ...authoringRequests,
  ...jobsRequests,
  ...overlapsRequests,
  ...queriesRequests,
  ...reviewRequests,
  ...routingRequests,
  ...improvementRequests,
  ...restructuringRequests,
  ...compositionRequests,
  ...enablementRequests,
  ...exportRequests,
  ...chatAppsRequests,
  ...backupRequests,
  ...pasteRelayRequests,
  ...triggerTestsRequests,
}

export type RequestName = keyof typeof requests
export type RequestInput<Name extends RequestName> = InferInput<(typeof requests)[Name]>
export type RequestOutput<Name extends RequestName> = InferOutput<(typeof requests)[Name]>

/** All events that may be emitted to the renderer. */
export type IpcEvents = LibraryEvents &
  UsageEvents &
  ChatAppsEvents &
  ConversationsEvents &
  ChangesEvents &
  EditorEvents &
  EvaluationEvents &
  InstallEvents &
  AuthoringEvents &
  JobsEvents &
  OverlapsEvents &
  ReviewEvents &
  CompositionEvents &
  EnablementEvents &
  PasteRelayEvents &
  TriggerTestsEvents

export type IpcResponse<Value = unknown> = { ok: true; value: Value } | { ok: false; reason: Message }

/** `satisfies` makes the type checker reject a missing or unknown event. */
export const EVENT_NAMES = Object.keys({
  historyChanged: true,
  draftsChanged: true,
  skillCreated: true,
  skillDraftsChanged: true,
  skillMoved: true,
  labelsChanged: true,
  uploadsChanged: true,
  conversationConsentChanged: true,
  jobChanged: true,
  filesReceived: true,
  skillsAdded: true,
  sourcesChanged: true,
  libraryChanged: true,
  noticePosted: true,
  commandInvoked: true,
  workerRestarted: true,
  overlapsChanged: true,
  resolutionsChanged: true,
  matcherStatusChanged: true,
  verificationUpdated: true,
  reviewSaved: true,
  clashReviewSaved: true,
  modelChanged: true,
  relayedPromptChanged: true,
  testsChanged: true,
  testResultsSaved: true,
  outputTestsChanged: true,
  usageChanged: true,
} satisfies Record<keyof IpcEvents, true>) as (keyof IpcEvents)[]
