import path from 'node:path'
import * as z from 'zod'
import type { Message } from '../../../shared/messages/message.ts'
import { keySchema } from '../../changes/history/keys.ts'
import { StoredFile } from '../../storage/stored-file.ts'

const restoreLogSchema = z.object({
  /** Pairs each restored skill's key in its backup with its local key. */
  skills: z.array(z.tuple([keySchema, keySchema])),
  /** The trees that wait in the disabled root for their project. A restore moves no other path. */
  deferredPaths: z.array(z.string()),
})
export type RestoreLogData = z.infer<typeof restoreLogSchema>

/** Records the results of earlier restores, so that a later restore can complete them. */
export class RestoreLog extends StoredFile<RestoreLogData> {
  constructor(dataDirectory: string, notify: (notice: Message) => void) {
    const initial = { skills: [], deferredPaths: [] }
    super(path.join(dataDirectory, 'restores.json'), { version: 1, schema: restoreLogSchema, initial }, notify)
  }

  /** Returns a rollback function. */
  recordRestore({ skills, deferredPaths }: RestoreLogData, movedPaths: readonly string[]): () => void {
    const before = this.read()
    this.update(() => ({
      skills: [...new Map([...before.skills, ...skills].map((pair) => [pair.join(), pair])).values()],
      deferredPaths: [...new Set([...before.deferredPaths, ...deferredPaths]).difference(new Set(movedPaths))],
    }))
    return () => void this.update(() => before)
  }
}
