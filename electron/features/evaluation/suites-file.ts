import path from 'node:path'
import * as z from 'zod'
import { caseDefinitionSchema, type CaseDefinition } from '../../../shared/evaluation/case.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import { computeJsonHash } from '../trigger-tests/json-hash.ts'

export const outputSuiteSchema = z.object({ cases: z.array(caseDefinitionSchema), disabledIds: z.array(z.string()) })
export type OutputSuite = z.infer<typeof outputSuiteSchema>

export const computeCaseId = ({ prompt, files }: CaseDefinition) =>
  computeJsonHash([prompt.trim(), files.map(({ name }) => name)]).slice(0, 16)

export const getOutputTestsDirectory = ({ dataDir }: HostEnvironment) => path.join(dataDir, 'tests', 'output')

/** The saved cases of the skill with `key`. Each skill has its own file, because cases contain their input files. */
export function openOutputSuiteFile(host: HostEnvironment, key: string, notify: (notice: Message) => void) {
  const format = { version: 1, schema: outputSuiteSchema, initial: { cases: [], disabledIds: [] } }
  return new StoredFile<OutputSuite>(path.join(getOutputTestsDirectory(host), key, 'cases.json'), format, notify)
}
