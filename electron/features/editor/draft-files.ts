import path from 'node:path'
import * as z from 'zod'
import type { Message } from '../../../shared/messages/message.ts'
import { keySchema } from '../../changes/history/keys.ts'
import { listDirectoryNames } from '../../storage/private-file.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { computeSkillId } from '../../platform/paths.ts'
import { StoredFile, type StoredFormat } from '../../storage/stored-file.ts'

export const draftSchema = z.object({
  key: keySchema,
  file: z.string(),
  skillName: z.string(),
  base: z.string(),
  text: z.string(),
})

export type Draft = z.infer<typeof draftSchema>
type Notify = (notice: Message) => void

const DRAFT_FILE_FORMAT: StoredFormat<{ draft?: Draft }> = {
  version: 1,
  schema: z.object({ draft: draftSchema }),
  initial: {},
}

export const getDraftFileName = (key: string, file: string) => `${key}-${computeSkillId(file)}.json`
const getDraftsDirectory = (host: HostEnvironment) => path.join(host.dataDir, 'drafts')

export const openDraftFile = (host: HostEnvironment, name: string, notify: Notify) =>
  new StoredFile(path.join(getDraftsDirectory(host), name), DRAFT_FILE_FORMAT, notify)

export function readDrafts(host: HostEnvironment, notify: Notify): Draft[] {
  return listDirectoryNames(getDraftsDirectory(host))
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => openDraftFile(host, name, notify).readOrInitial().draft ?? [])
}
