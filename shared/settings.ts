import * as z from 'zod'
import { LANGUAGES } from './messages/message.ts'

export const preferencesShape = {
  language: z.enum(['system', ...LANGUAGES]),
  theme: z.enum(['system', 'light', 'dark']),
  showExamples: z.boolean(),
  systemNotices: z.boolean(),
}

export const settingsSchema = z.object({
  ...preferencesShape,
  projects: z.array(z.string()),
  folders: z.array(z.string()),
  homes: z.array(z.object({ name: z.string().min(1), path: z.string() })).optional(),
  /** The keys of dismissed findings, with each skill id replaced by its history key. */
  dismissed: z.array(z.string()),
})

export type Settings = z.infer<typeof settingsSchema>
export type Theme = Settings['theme']
