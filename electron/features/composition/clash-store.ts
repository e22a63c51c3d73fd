import path from 'node:path'
import * as z from 'zod'
import { clashSchema } from '../../../shared/composition/clash-prompt.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { StoredFile } from '../../storage/stored-file.ts'

const MAX_VERDICTS = 10_000
const MAX_PROMPTS = 2000

const schema = z.object({
  /** The comparison keys of each copied prompt, by prompt id, so that a reply is recognized after a restart. */
  prompts: z.record(z.string(), z.array(z.string())),
  /** By comparison key, oldest first. */
  verdicts: z.record(z.string(), z.array(clashSchema)),
})
export type StoredClashes = z.infer<typeof schema>

function appendEntries<Value>(existing: Record<string, Value>, added: Record<string, Value>, limit: number) {
  const retainedEntries = Object.entries(existing).filter(([key]) => !Object.hasOwn(added, key))
  return Object.fromEntries([...retainedEntries, ...Object.entries(added)].slice(-limit))
}

/** Stores verdicts under a hash of the content that they judged, so that they lapse when it changes. */
export class ClashStore {
  private readonly file: StoredFile<StoredClashes>

  constructor(dataDir: string, notify: (notice: Message) => void) {
    const format = { version: 1, schema, initial: { prompts: {}, verdicts: {} } }
    this.file = new StoredFile<StoredClashes>(path.join(dataDir, 'clashes.json'), format, notify)
  }

  readEntries(): StoredClashes {
    return this.file.readOrInitial()
  }

  addEntries({ prompts = {}, verdicts = {} }: Partial<StoredClashes>): void {
    this.file.update((stored) => ({
      prompts: appendEntries(stored.prompts, prompts, MAX_PROMPTS),
      verdicts: appendEntries(stored.verdicts, verdicts, MAX_VERDICTS),
    }))
  }
}
