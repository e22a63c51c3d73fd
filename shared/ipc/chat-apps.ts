import * as z from 'zod'
import { CHAT_APP_IDS } from '../agents/chat-apps.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { SkillId } from '../skill/skill.ts'
import { defineRequest, skillId } from './request.ts'

const appId = z.enum(CHAT_APP_IDS)

export const chatAppsRequests = {
  setChatAppSelected: defineRequest().acceptInput({ appId, isSelected: z.boolean() }),
  /** Writes and reveals the archives of the export preview `previewId`, and returns their display paths. */
  writeUploadArchives: defineRequest<string[]>().acceptInput({ appId, previewId: z.uuid() }),
  previewAccountVersion: defineRequest<ChangePreview>().acceptInput({ skillId }),
  /** Also returns the id that the copy will have. */
  previewEditableCopy: defineRequest<{ preview: ChangePreview; skillId: SkillId }>().acceptInput({ skillId }),
}

export interface ChatAppsEvents {
  uploadsChanged: null
}
