import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { quarantineFile } from '../../storage/stored-file.ts'

/** Quarantines corrupt files before history overwrites them. Requires the history lock. */
export class CorruptFileHandler {
  private readonly directory: string
  private readonly notify: (notice: Message) => void
  private hasSentBulkNotice = false

  constructor(directory: string, notify: (notice: Message) => void) {
    this.notify = notify
    this.directory = directory
  }

  quarantineFile(file: string): void {
    quarantineFile(file, this.notify)
  }

  /** A power failure can corrupt thousands of objects and last-seen records, so one notice covers all of them. */
  quarantineWithBulkNotice(file: string): void {
    quarantineFile(file, () => {
      if (!this.hasSentBulkNotice) this.notify(createMessage('history.mended', { folder: this.directory }))
      this.hasSentBulkNotice = true
    })
  }
}
