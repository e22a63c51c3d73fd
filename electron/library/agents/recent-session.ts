import fs from 'node:fs'
import path from 'node:path'
import { memoize } from '../../../shared/memoize.ts'
import { listEntryNames, type PathResolver } from './locations.ts'
import { getNestedValue, parseStrictJson, toNonEmptyString, type Fields } from './settings-text.ts'

const TAIL_BYTES = 128 * 1024
/** The newest transcripts may have no model reply, or come from a script. */
const MAX_TRANSCRIPTS = 3

/** Metadata of the agent's latest session. No conversation text is retained. */
export interface RecentSession {
  readonly model?: string
  readonly version?: string
  /** The size of the latest request, which is a lower bound of the context size. */
  readonly inputTokens?: number
}

/** Returns the most recently modified of `paths`, newest first. */
function selectNewestPaths(paths: readonly string[]): string[] {
  return paths
    .flatMap((location) => {
      try {
        return { location, modifiedMs: fs.statSync(location).mtimeMs }
      } catch {
        return []
      }
    })
    .sort((a, b) => b.modifiedMs - a.modifiedMs)
    .slice(0, MAX_TRANSCRIPTS)
    .map(({ location }) => location)
}

const listEntryPaths = (directory: string) => listEntryNames(directory).map((name) => path.join(directory, name))

/** Yields the records in the last `TAIL_BYTES` of `file` that contain `marker`, newest first. */
function* readLastRecords(file: string, marker: string): Generator<Fields> {
  const buffer = Buffer.allocUnsafe(TAIL_BYTES)
  let [byteCount, descriptor]: [number, number?] = [0]
  try {
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
    byteCount = fs.readSync(descriptor, buffer, 0, TAIL_BYTES, Math.max(0, fs.fstatSync(descriptor).size - TAIL_BYTES))
  } catch {
    // An unreadable transcript has no metadata.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
  for (const line of buffer.toString('utf8', 0, byteCount).split('\n').reverse()) {
    const record = line.includes(marker) && parseStrictJson(file, line)
    if (record) yield record
  }
}

function* readRecentRecords(directories: readonly string[], marker: string): Generator<Fields> {
  const transcripts = directories.flatMap(listEntryPaths).filter((file) => file.endsWith('.jsonl'))
  for (const file of selectNewestPaths(transcripts)) yield* readLastRecords(file, marker)
}

const INPUT_TOKEN_KEYS = ['input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens']

/** Memoized per discovery, which reads the settings once for each project. */
export const readRecentClaudeSession = memoize((locations: PathResolver): RecentSession => {
  const projectDirectories = selectNewestPaths(listEntryPaths(locations.resolveOrHome('$CLAUDE_CONFIG_DIR/projects')))
  let version: string | undefined
  for (const record of readRecentRecords(projectDirectories, '"version"')) {
    version ??= toNonEmptyString(record.version)
    const model = toNonEmptyString(getNestedValue(record, 'message', 'model'))
    // Subagents and scripts often use a smaller model than the user's conversations.
    const isInteractive = record.isSidechain !== true && !toNonEmptyString(record.entrypoint)?.startsWith('sdk')
    if (!model?.includes('claude-') || !isInteractive) continue
    const tokenCounts = INPUT_TOKEN_KEYS.map((key) => Number(getNestedValue(record, 'message', 'usage', key)) || 0)
    return { model, version, inputTokens: tokenCounts.reduce((total, count) => total + count) }
  }
  return { version }
})

export const readRecentCodexSession = memoize((locations: PathResolver): RecentSession => {
  // The layout is sessions/YYYY/MM/DD.
  let directories = [locations.resolveOrHome('$CODEX_HOME/sessions')]
  for (let depth = 0; depth < 3; depth++) directories = directories.flatMap(listEntryPaths).slice(-MAX_TRANSCRIPTS)
  const record = readRecentRecords(directories, '"turn_context"').find(({ type }) => type === 'turn_context')
  return { model: toNonEmptyString(getNestedValue(record, 'payload', 'model')) }
})
