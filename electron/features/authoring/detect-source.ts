import path from 'node:path'
import { findTitle, isPromptText, MAX_SOURCE_CHARACTERS, type DraftSource } from '../../../shared/authoring/source.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { SourceInput } from '../install/install-service.ts'
import { readDraftSource } from './read-source.ts'

const isDocumentName = (file: string) => /\.(?:docx?|pdf|rtf)$/i.test(file)
const hasReason = (error: unknown, ...ids: string[]) =>
  error instanceof UserFacingError && ids.includes(error.reason.id)

/**
 * Reads `input`, which failed to install with `installError`, as material for a new skill. Rethrows `installError` if
 * `input` is neither a prompt nor a document.
 */
export async function readRejectedInput(input: SourceInput, installError: unknown): Promise<DraftSource> {
  if ('text' in input) {
    const { text } = input
    if (!hasReason(installError, 'add.notUnderstood', 'add.localPath') || !isPromptText(text)) throw installError
    if (text.length > MAX_SOURCE_CHARACTERS)
      throw new UserFacingError('authoring.textTooLong', { limit: MAX_SOURCE_CHARACTERS })
    return { title: findTitle(text) ?? '', text, omissions: [] }
  }
  const documentPath = input.paths.find(isDocumentName)
  const [file = '', ...otherFiles] = input.paths
  if (documentPath && otherFiles.length > 0)
    throw new UserFacingError('authoring.file.oneAtATime', { name: path.basename(documentPath) })
  if (otherFiles.length > 0 || !(documentPath || hasReason(installError, 'add.notASkillFile'))) throw installError
  return readDraftSource(file)
}
