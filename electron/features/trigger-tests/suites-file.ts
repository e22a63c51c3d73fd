import path from 'node:path'
import * as z from 'zod'
import type { Message } from '../../../shared/messages/message.ts'
import { CASE_KINDS } from '../../../shared/trigger-tests/suite.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { StoredFile } from '../../storage/stored-file.ts'

export const storedCaseSchema = z.object({
  query: z.string(),
  kind: z.enum(CASE_KINDS),
  other: z.string().optional(),
  isPrivate: z.boolean().optional(),
})
const schema = z.object({ suites: z.record(z.string(), z.array(storedCaseSchema)) })
export type StoredCase = z.infer<typeof storedCaseSchema>
export type StoredSuites = z.infer<typeof schema>

/** The file that stores every skill's test cases, by skill key. */
export function createSuitesFile(host: HostEnvironment, notify: (notice: Message) => void): StoredFile<StoredSuites> {
  const filePath = path.join(host.dataDir, 'tests', 'suites.json')
  return new StoredFile<StoredSuites>(filePath, { version: 1, schema, initial: { suites: {} } }, notify)
}
