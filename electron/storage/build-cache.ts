import { createHash } from 'node:crypto'
import path from 'node:path'
import * as z from 'zod/mini'
import type { Message } from '../../shared/messages/message.ts'
import { StoredFile } from './stored-file.ts'

const computeDigest = (text: string) => createHash('sha256').update(text).digest('base64')

const FORMAT = {
  version: 1,
  // Entries are read only by the build that wrote them, and `digest` verifies that they are unmodified.
  schema: z
    .object({ build: z.string(), entries: z.string(), digest: z.string() })
    .check(z.refine(({ entries, digest }) => computeDigest(entries) === digest)),
  initial: { build: '', entries: '', digest: '' },
}

/** Caches results across launches of the same build. */
export class BuildCache<Value> {
  private readonly build: string
  private readonly file

  constructor(dataDir: string, name: string, build: string, notify: (notice: Message) => void) {
    this.build = build
    this.file = new StoredFile(path.join(dataDir, 'cache', `${name}-1.json`), FORMAT, notify)
  }

  readJson(): string | undefined {
    const { build, entries } = this.file.readOrInitial()
    return build === this.build ? entries : undefined
  }

  read(): Value | undefined {
    const json = this.readJson()
    return json === undefined ? undefined : (JSON.parse(json) as Value)
  }

  write(value: Value): void {
    const entries = JSON.stringify(value)
    this.file.update(() => ({ build: this.build, entries, digest: computeDigest(entries) }))
  }
}
