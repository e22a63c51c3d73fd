import { memoize } from '../../../shared/memoize.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { Library } from '../../library/library.ts'
import type { LibraryState } from '../../library/state.ts'
import { getWritePolicy } from './write-policy.ts'
import type { Writer, WriterOptions } from './writer.ts'

/** A command shows no preview, and its library may exclude the installed agents. */
export function createCommandLineWriterOptions(library: Library, notify: (notice: Message) => void): WriterOptions {
  // Scanned only when a directory moves, and again after each change.
  const getInstalledPolicy = memoize((_state: LibraryState) => getWritePolicy(new Library(library.host).state))
  return {
    findInstalledSkill: (skillPath) => getInstalledPolicy(library.state).skills.get(skillPath),
    onWarning: notify,
  }
}

/** A command cannot prompt for a recovery choice, so it undoes every change that a crash interrupted. */
export async function undoInterruptedChanges(writer: Writer, notify: (notice: Message) => void): Promise<void> {
  for (const { id, title } of await writer.listInterruptedChanges()) {
    const result = await writer.recoverChange(id, 'undo')
    notify(
      result.kind === 'applied'
        ? createMessage('recovery.undone', { title })
        : createMessage('recovery.left', { title, cause: result.message }),
    )
  }
}
