import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import type { SkillId } from '../skill/skill.ts'
import type { UpdatePreview } from './install.ts'
import { defineRequest, skillId } from './request.ts'

/** The user's edits that an update or a reinstall overwrote. */
export interface OverwriteSummary {
  /** When the latest of the edits was made. */
  readonly time: string
  readonly files: readonly string[]
}

export const sourcesRequests = {
  /** Links those of `skillIds` that the source contains. Returns undefined if the user cancels the file dialog. */
  previewSourceLink: defineRequest<ChangePreview | undefined>().acceptInput({
    skillIds: z.array(skillId).min(1).max(20_000),
    from: z.discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('text'), text: z.string().max(4_000) }),
      z.strictObject({ kind: z.enum(['files', 'folder']) }),
    ]),
  }),
  getOverwriteSummary: defineRequest<OverwriteSummary | null>().acceptInput({ skillId }),
  listOverwrittenSkills: defineRequest<SkillId[]>().acceptInput({}),
  previewReapply: defineRequest<UpdatePreview>().acceptInput({
    skillId,
    takeTheirs: z.array(z.string().max(4_096)).max(10_000),
  }),
  previewReapplyDismissal: defineRequest<ChangePreview>().acceptInput({ skillId }),
}
