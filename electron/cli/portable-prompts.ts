import fs from 'node:fs'
import { MAX_REPLY_CHARACTERS } from '../../shared/ipc/review.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { decodeBytes } from '../../shared/skill/decode.ts'
import type { PortablePrompt } from '../llm/portable-prompt.ts'
import { getErrorCode } from '../platform/file-errors.ts'
import type { Cli } from './cli.ts'

/** Implements `--print-prompts`. Separators are printed only between prompts, so that a single one can be piped. */
export function printPortablePrompts(cli: Cli, options: { json?: boolean }, prompts: readonly PortablePrompt[]): void {
  cli.printResult(options, { prompts: prompts.map(({ text }) => text) }, () =>
    prompts.flatMap(({ text }, i) =>
      prompts.length > 1 ? [`===== ${cli.t('paste.step', { index: i + 1, total: prompts.length })} =====`, text] : text,
    ),
  )
}

/** Reads one file of `--reply`. */
export function readReplyFile(file: string): string {
  let bytes: Buffer | undefined
  try {
    if (fs.statSync(file).size <= MAX_REPLY_CHARACTERS) bytes = fs.readFileSync(file)
  } catch (error) {
    throw new UserFacingError('paste.unreadable', { file, detail: getErrorCode(error) ?? '' })
  }
  if (!bytes) throw new UserFacingError('paste.tooLong')
  const { text, encoding } = decodeBytes(bytes)
  if (encoding === 'binary' || encoding === 'unknown') throw new UserFacingError('paste.encoding', { file })
  return text
}
