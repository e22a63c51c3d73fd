import * as z from 'zod'
import { MAX_LABEL_CHARACTERS } from '../enablement/labels.ts'
import { EXPORT_FORMATS, EXPORT_RECIPIENTS, type ExportedSkill } from '../export/export.ts'
import { defineRequest, skillId } from './request.ts'

/** Data that was read once and is stored under `id`, so that the saved content equals the previewed content. */
export type StoredPreview<Summary> = Summary & { readonly id: string }

const id = z.uuid()

export const exportRequests = {
  previewExport: defineRequest<StoredPreview<{ skills: ExportedSkill[] }>>().acceptInput({
    skillIds: z.array(skillId).min(1).max(20_000),
    recipient: z.enum(EXPORT_RECIPIENTS),
    allowsAutomatic: z.boolean().optional(),
  }),
  /** Both show a save dialog and return the chosen path, or null if the user cancels. */
  saveExport: defineRequest<string | null>().acceptInput({
    id,
    format: z.enum([...EXPORT_FORMATS, 'together']),
    name: z.string().max(MAX_LABEL_CHARACTERS).optional(),
  }),
  saveReport: defineRequest<string | null>().acceptInput({}),
  closePreview: defineRequest().acceptInput({ id }),
  revealSavedFile: defineRequest().acceptInput({}),
}
