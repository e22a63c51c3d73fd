import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { memoize } from '../../../shared/memoize.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { SkillPrompt } from '../../../shared/trigger-tests/skill-prompt.ts'
import { PROVIDERS, type ModelChoice } from '../../../shared/trigger-tests/providers.ts'
import { quarantineFile } from '../../storage/stored-file.ts'
import { computeJsonHash } from './json-hash.ts'
import { removePath, appendToFile } from '../../platform/retry-locked.ts'

const UNUSED_FILE_TTL_MS = 90 * 24 * 60 * 60_000

/** The skill names selected in each measured run of one request. */
export type Picks = readonly (readonly string[])[]

const entrySchema = z.object({
  request: z.string(),
  time: z.number(),
  picks: z.array(z.array(z.string()).readonly()).readonly(),
})
type CacheEntry = z.infer<typeof entrySchema>

/** Changes whenever the system prompt or the tool definition does. */
export const getPromptFingerprint = memoize(({ prompt }: SkillPrompt) => computeJsonHash([prompt.system, prompt.tool]))

function parseEntry(text: string): CacheEntry | undefined {
  try {
    return entrySchema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

/** Writes the newline first, so that a truncated previous line cannot corrupt this one. */
const appendEntry = (file: string, entry: CacheEntry) => appendToFile(file, `\n${JSON.stringify(entry)}`)

/**
 * Caches one model's results: one JSONL file per listing and one line per result, where the last line for a request
 * wins. The append-only format lets the app and the CLI share it, and preserves the paid results of a canceled run. I/O
 * errors are ignored, so they never fail a test.
 */
export class AnswerCache {
  private readonly model: ModelChoice
  private readonly notify: (notice: Message) => void
  private readonly directory: string
  private readonly entriesByFile = new Map<string, Map<string, CacheEntry>>()
  private hasPruned = false

  constructor(dataDir: string, model: ModelChoice, notify: (notice: Message) => void) {
    this.model = model
    this.notify = notify
    this.directory = path.join(dataDir, 'cache', 'answers-1')
  }

  /** Ignores entries older than `minTimeMs`, which is how a fresh run bypasses the cache. */
  readPicks(skillPrompt: SkillPrompt, request: string, minTimeMs = 0): Picks {
    const entry = this.loadEntries(this.getCacheFilePath(skillPrompt)).get(computeJsonHash(request))
    return entry && entry.time >= minTimeMs ? entry.picks : []
  }

  writePicks(skillPrompt: SkillPrompt, request: string, picks: Picks): void {
    const file = this.getCacheFilePath(skillPrompt)
    const entry = { request: computeJsonHash(request), time: Date.now(), picks }
    this.loadEntries(file).set(entry.request, entry)
    try {
      if (!this.hasPruned) this.pruneExpiredFiles()
      appendEntry(file, entry)
    } catch {
      // The entry is still cached in memory for this run.
    }
  }

  private readonly getCacheFilePath = memoize((skillPrompt: SkillPrompt) => {
    const { provider, address, model } = this.model
    // An installed agent reads the full descriptions, which the listing may have truncated, so they are part of the
    // key.
    const skills = PROVIDERS[provider].kind === 'agent' ? skillPrompt.prompt.skills : []
    return path.join(
      this.directory,
      `${computeJsonHash([provider, address, model, getPromptFingerprint(skillPrompt), skills])}.jsonl`,
    )
  })

  private loadEntries(file: string): Map<string, CacheEntry> {
    let entries = this.entriesByFile.get(file)
    if (entries) return entries
    this.entriesByFile.set(file, (entries = new Map()))
    try {
      const rawLines = fs.readFileSync(file, 'utf8').split('\n').filter(Boolean)
      const validEntries = rawLines.flatMap((text) => parseEntry(text) ?? [])
      for (const entry of validEntries) entries.set(entry.request, entry)
      if (validEntries.length < rawLines.length || validEntries.length === 0) {
        quarantineFile(file, this.notify)
        // Rewrite the valid entries, because they cost model calls.
        for (const entry of entries.values()) appendEntry(file, entry)
      }
      fs.utimesSync(file, new Date(), new Date())
    } catch {
      // No cache file exists for this listing yet.
    }
    return entries
  }

  private pruneExpiredFiles(): void {
    this.hasPruned = true
    fs.mkdirSync(this.directory, { recursive: true, mode: 0o700 })
    for (const name of fs.readdirSync(this.directory)) {
      const file = path.join(this.directory, name)
      if (fs.statSync(file).mtimeMs < Date.now() - UNUSED_FILE_TTL_MS) removePath(file)
    }
  }
}
