import path from 'node:path'
import * as z from 'zod'
import type { ProposedRecord } from '../../../shared/changes/change.ts'
import { MAX_DIFF_BYTES } from '../../../shared/changes/file-diff.ts'
import { redactBaseText } from '../../../shared/install/base-text.ts'
import type { FileSet, DirectoryLayout } from '../../../shared/install/files.ts'
import { originSchema, type Origin } from '../../../shared/install/origin.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import { prepareRecordWrite } from '../../storage/record-write.ts'

const baseFileSchema = z.object({
  hash: z.string(),
  executable: z.boolean(),
  mode: z.int().optional(),
  text: z.string().optional(),
  redactedLines: z.array(z.union([z.string(), z.object({ digest: z.string() })])).optional(),
})
export const sourceRecordSchema = z.object({
  origin: originSchema,
  /** The skill's upstream name, used to find it again if its directory moves within the source. */
  name: z.string(),
  time: z.string(),
  base: z.array(z.tuple([z.string(), baseFileSchema])),
  /** Set for a linked source: `base` lacks the files that differed from the source when it was linked. */
  isBasePartial: z.boolean().optional(),
  /** The symlinks that were installed, with their targets. */
  links: z.array(z.tuple([z.string(), z.string()])).optional(),
})
export type SourceRecord = z.infer<typeof sourceRecordSchema>

/** `null` means that the skill has no source, which overrides an installer's lock file. */
const sourceFileSchema = z.object({
  source: sourceRecordSchema.nullable().optional(),
  /** Overwritten edits made up to this time are not offered for reapplication. */
  editsDismissedUntil: z.string().optional(),
})
const SOURCE_FILE_FORMAT = { version: 1, schema: sourceFileSchema, initial: {} }

export function createMergeBase(files: FileSet) {
  return new Map(
    [...files].map(([file, { bytes, executable, mode }]) => {
      const content = bytes.length <= MAX_DIFF_BYTES ? redactBaseText(file, bytes, computeSha256) : {}
      return [file, { hash: computeSha256(bytes), executable, mode, ...content }]
    }),
  )
}

export function createSourceRecord(skill: {
  origin?: Origin
  name: string
  files: FileSet
  layout?: DirectoryLayout
}): SourceRecord | null {
  const { origin, name, files, layout } = skill
  const links = layout?.links.size ? [...layout.links] : undefined
  return origin ? { origin, name, time: new Date().toISOString(), base: [...createMergeBase(files)], links } : null
}

/** Stores each skill's origin and installed files under its key, which is stable across renames. */
export class SourceStore {
  readonly host: HostEnvironment
  private readonly skillKeys: SkillKeyStore
  private readonly notify: (notice: Message) => void

  constructor(host: HostEnvironment, skillKeys: SkillKeyStore, notify: (notice: Message) => void) {
    this.host = host
    this.skillKeys = skillKeys
    this.notify = notify
  }

  readRecord(skill: Pick<Skill, 'path'>): SourceRecord | null | undefined {
    return this.openStoredFile(this.skillKeys.getKey(skill.path)).read().source
  }

  /** Without its record, a skill's next update cannot distinguish local edits from upstream edits. */
  proposeRecord(skillPath: string, source: SourceRecord | null): ProposedRecord {
    return {
      skillPath,
      prepareWrite: (getKey) => prepareRecordWrite(this.openStoredFile(getKey(skillPath)), ['source'], source),
    }
  }

  /** Like `proposeRecord`, but preserves the record that the skill already has. */
  proposeRecordIfMissing(skillPath: string, source: SourceRecord | null): ProposedRecord {
    return {
      skillPath,
      prepareWrite: (getKey) => {
        const file = this.openStoredFile(getKey(skillPath))
        return file.read().source === undefined ? prepareRecordWrite(file, ['source'], source) : undefined
      },
    }
  }

  readDismissalTime(skill: Pick<Skill, 'path'>): string | undefined {
    return this.openStoredFile(this.skillKeys.getKey(skill.path)).read().editsDismissedUntil
  }

  proposeDismissal(skillPath: string, time: string): ProposedRecord {
    return {
      skillPath,
      prepareWrite: (getKey) =>
        prepareRecordWrite(this.openStoredFile(getKey(skillPath)), ['editsDismissedUntil'], time),
    }
  }

  private openStoredFile(key: string): StoredFile<z.infer<typeof sourceFileSchema>> {
    const file = path.join(this.host.dataDir, 'sources', `${key}.json`)
    return new StoredFile(file, SOURCE_FILE_FORMAT, this.notify)
  }
}
