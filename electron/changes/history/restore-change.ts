import type { ProposedChange } from '../../../shared/changes/change.ts'
import { createMessage } from '../../../shared/messages/message.ts'

export interface RestoreSource {
  readonly directory: string
  readonly key: string
  readonly versionId: string
}

/** Creates a change that restores the whole version, or only `files`, at `source.directory`. */
export function createRestoreChange(source: RestoreSource, files?: readonly string[]): ProposedChange {
  const id = source.versionId
  return {
    reason: 'restore',
    title: files
      ? createMessage('history.restoreFiles', { files, id })
      : createMessage('history.restoreVersion', { id }),
    steps: (files ?? [undefined]).map((file) => ({ kind: 'restore', ...source, file })),
  }
}
