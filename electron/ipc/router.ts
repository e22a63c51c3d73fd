import { EVENT_NAMES, requests, type IpcEvents, type IpcResponse, type RequestName } from '../../shared/ipc/contract.ts'
import type { RequestHandlers } from '../../shared/ipc/request.ts'
import { createMessage, toErrorMessage, UserFacingError } from '../../shared/messages/message.ts'
import type { AppServices } from '../services.ts'
import { createAgentsHandlers } from './handlers/agents.ts'
import { createFitHandlers } from './handlers/fit.ts'
import { createAuthoringHandlers } from './handlers/authoring.ts'
import { createChangesHandlers } from './handlers/changes.ts'
import { createChecksHandlers } from './handlers/checks.ts'
import type { MainProcessApi } from '../platform/main-process-api.ts'
import { createUsageHandlers } from './handlers/usage.ts'
import { createChatAppsHandlers } from './handlers/chat-apps.ts'
import { createDiagnosisHandlers } from './handlers/diagnosis.ts'
import { createConversationsHandlers } from './handlers/conversations.ts'
import { createMcpSetupHandlers } from './handlers/mcp-setup.ts'
import { createEditorHandlers } from './handlers/editor.ts'
import { createEvaluationHandlers } from './handlers/evaluation.ts'
import { createInstallHandlers } from './handlers/install.ts'
import { createSourcesHandlers } from './handlers/sources.ts'
import { createJobsHandlers } from './handlers/jobs.ts'
import { createLibraryHandlers } from './handlers/library.ts'
import { createOverlapsHandlers } from './handlers/overlaps.ts'
import { createReviewHandlers } from './handlers/review.ts'
import { createRoutingHandlers } from './handlers/routing.ts'
import { createImprovementHandlers } from './handlers/improvement.ts'
import { createRestructuringHandlers } from './handlers/restructuring.ts'
import { createCompositionHandlers } from './handlers/composition.ts'
import { createBackupHandlers } from './handlers/backup.ts'
import { createEnablementHandlers } from './handlers/enablement.ts'
import { createExportHandlers } from './handlers/export.ts'
import { createTriggerTestHandlers } from './handlers/trigger-tests.ts'

export interface IpcRouter {
  /** The single entry point for renderer requests. Validates `name` and `input` before calling a handler. */
  handleRequest(name: unknown, input: unknown): Promise<IpcResponse>
}

export type SendEvent = (name: keyof IpcEvents, payload: unknown) => void

const MAX_RECENT_ERRORS = 50

const isRequestName = (name: unknown): name is RequestName => typeof name === 'string' && Object.hasOwn(requests, name)

/** Routes renderer requests to `services`, and forwards their events through `sendEvent`. */
export function createIpcRouter(services: AppServices, mainProcess: MainProcessApi, sendEvent: SendEvent): IpcRouter {
  for (const name of EVENT_NAMES) services.events.on(name, (payload: unknown) => sendEvent(name, payload))
  const recentErrorIds: string[] = []
  // Compute the findings eagerly, in parallel with window startup, because the renderer requests them first.
  services.getLibrary().state.findings.at(0)
  const handlers: RequestHandlers<typeof requests> = {
    ...createLibraryHandlers(services, mainProcess, recentErrorIds),
    ...createAgentsHandlers(services, mainProcess),
    ...createFitHandlers(services),
    ...createMcpSetupHandlers(services),
    ...createUsageHandlers(services),
    ...createDiagnosisHandlers(services),
    ...createChatAppsHandlers(services, mainProcess),
    ...createConversationsHandlers(services),
    ...createChecksHandlers(services),
    ...createChangesHandlers(services, mainProcess),
    ...createEditorHandlers(services, mainProcess),
    ...createEvaluationHandlers(services, mainProcess),
    ...createInstallHandlers(services, mainProcess),
    ...createSourcesHandlers(services, mainProcess),
    ...createAuthoringHandlers(services, mainProcess),
    ...createJobsHandlers(services),
    ...createOverlapsHandlers(services, mainProcess),
    ...createReviewHandlers(services),
    ...createRoutingHandlers(services),
    ...createImprovementHandlers(services),
    ...createRestructuringHandlers(services),
    ...createCompositionHandlers(services),
    ...createEnablementHandlers(services),
    ...createExportHandlers(services, mainProcess),
    ...createBackupHandlers(services, mainProcess),
    ...createTriggerTestHandlers(services, mainProcess),
  }

  return {
    async handleRequest(name, input) {
      if (!isRequestName(name)) return { ok: false, reason: createMessage('error.badRequest') }
      const parsed = requests[name].input.safeParse(input)
      if (!parsed.success) return { ok: false, reason: createMessage('error.badRequest') }
      try {
        return { ok: true, value: await handlers[name](parsed.data as never) }
      } catch (error) {
        if (!(error instanceof UserFacingError)) services.logger.logError(name, error)
        const reason = toErrorMessage(error)
        if (recentErrorIds.push(`${name}/${reason.id}`) > MAX_RECENT_ERRORS) recentErrorIds.shift()
        return { ok: false, reason }
      }
    },
  }
}
