import fs from 'node:fs'
import path from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { UserFacingError } from '../../shared/messages/message.ts'
import { getErrorCode } from './file-errors.ts'

const LOG_FORMAT_VERSION = 1
const MAX_LOG_BYTES = 1_000_000
const MAX_CAUSE_DEPTH = 4

interface ErrorRecord {
  readonly type: string
  /** A system error code, or the message id of a `UserFacingError`. */
  readonly code?: string
  readonly stack?: readonly string[]
  readonly cause?: ErrorRecord
}

/** Returns the stack frames without the message, and with file names in place of paths, which name the user. */
function parseStackFrames({ stack = '', message }: Error): string[] {
  return stack
    .replace(message, '')
    .split('\n')
    .flatMap((line) => /^ +at (.+)$/.exec(line)?.[1] ?? [])
    .map((frame) => frame.replace(/(?:file:\/|[A-Za-z]:[\\/]|\\\\|(?<=^|[ (])\/).*[\\/]/, ''))
}

/** Omits every message, because parsers and providers quote their input, which may be skill text or a secret. */
function toErrorRecord(error: unknown, depth = 0): ErrorRecord {
  if (!(error instanceof Error)) return { type: typeof error }
  return {
    type: error.name,
    code: error instanceof UserFacingError ? error.reason.id : getErrorCode(error)?.match(/^[A-Z\d_]+$/)?.[0],
    stack: parseStackFrames(error),
    cause: error.cause === undefined || depth === MAX_CAUSE_DEPTH ? undefined : toErrorRecord(error.cause, depth + 1),
  }
}

/** Appends one JSON line per error to `logs/errors.jsonl`, and retains one rotated file. */
export class Logger {
  readonly file: string

  constructor(dataDirectory: string) {
    this.file = path.join(dataDirectory, 'logs', 'errors.jsonl')
  }

  /** `operation` must be a constant, such as a request name, and never user input. Never throws. */
  logError(operation: string, error: unknown): void {
    const entry = {
      version: LOG_FORMAT_VERSION,
      time: new Date().toISOString(),
      appVersion: manifest.version,
      operation,
      error: toErrorRecord(error),
    }
    try {
      fs.mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 })
      const size = fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0
      if (size > MAX_LOG_BYTES) fs.renameSync(this.file, `${this.file}.1`)
      fs.appendFileSync(this.file, `${JSON.stringify(entry)}\n`, { mode: 0o600 })
    } catch {
      // A full or read-only disk must not replace the error that is being reported.
    }
  }
}
