import path from 'node:path'
import * as z from 'zod'
import type { Message } from '../../shared/messages/message.ts'
import { StoredFile } from '../storage/stored-file.ts'

const schema = z.object({ isGranted: z.boolean() })

/** Stores whether the user lets the app read the text of conversations. It is per computer, so backups omit it. */
export class ConversationConsentStore {
  private readonly file: StoredFile<z.infer<typeof schema>>

  constructor(dataDirectory: string, notify: (notice: Message) => void) {
    const filePath = path.join(dataDirectory, 'conversation-consent.json')
    this.file = new StoredFile(filePath, { version: 1, schema, initial: { isGranted: false } }, notify)
  }

  isGranted(): boolean {
    return this.file.readOrInitial().isGranted
  }

  setGranted(isGranted: boolean): void {
    this.file.update(() => ({ isGranted }))
  }
}
