import path from 'node:path'
import * as z from 'zod'
import { CHAT_APP_IDS, type ChatAppId, type UploadState, type UploadStatus } from '../../../shared/agents/chat-apps.ts'
import { findEffectiveSwitch } from '../../../shared/agents/switches.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { getSkillReaders, isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { listAccountCopies } from '../../library/account-copies.ts'
import type { Library } from '../../library/library.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import type { ExportBundle } from '../export/export.ts'
import { computeUploadContent, computeVersionDigest, getUploadContent, isCopyCurrent } from './upload-comparison.ts'

/** By app and skill id, the digest of the version that was last packed. */
const fileSchema = z.object({ apps: z.record(z.string(), z.record(z.string(), z.string())) })

type Archives = z.infer<typeof fileSchema>

/** Derives whether each chat app has the current version of a skill. */
export class UploadTracker {
  private readonly library: Library
  private readonly file: StoredFile<Archives>
  private archives: Archives

  constructor(library: Library, notify: (notice: Message) => void) {
    this.library = library
    const format = { version: 1, schema: fileSchema, initial: { apps: {} } }
    this.file = new StoredFile(path.join(library.host.dataDir, 'uploads.json'), format, notify)
    this.archives = this.file.readOrInitial()
  }

  /** Returns one status per chat app that `skill` is meant for. */
  listStatuses(skill: Skill): UploadStatus[] {
    const readers = skill.source.kind === 'file' ? getSkillReaders(skill) : []
    return CHAT_APP_IDS.filter((appId) => readers.includes(appId)).map((appId) => ({
      appId,
      state: this.computeState(skill, appId),
    }))
  }

  /** For a process without a watcher: rereads the record of archives, and every file of `skills` and of their copies. */
  refreshSkills(skills: readonly Skill[]): void {
    this.archives = this.file.readOrInitial()
    const copies = skills.flatMap((skill) => listAccountCopies(this.library.state, skill))
    this.library.refresh([...skills, ...copies].map((skill) => skill.path))
  }

  recordArchives(appId: ChatAppId, bundles: readonly ExportBundle[]): void {
    const digests = Object.fromEntries(
      bundles.map((bundle) => [bundle.summary.skillId, computeVersionDigest(computeUploadContent(bundle))]),
    )
    this.archives = this.file.update(({ apps }) => ({ apps: { ...apps, [appId]: { ...apps[appId], ...digests } } }))
  }

  private computeState(skill: Skill, appId: ChatAppId): UploadState {
    const { state } = this.library
    const copies = appId === 'claude-desktop' ? listAccountCopies(state, skill) : []
    const settings = state.agents.find(({ id }) => id === appId)?.settings
    const { name } = getSkillDocument(copies[0] ?? skill)
    const isPluginSkill = skill.locations.some(({ root }) => root.plugin)
    if (settings && !isPluginSkill && findEffectiveSwitch(appId, settings, name)) return 'off'
    const isAppManaged =
      isReadOnly(skill) && skill.locations.some(({ root }) => root.readOnly && root.readers.includes(appId))
    if (isAppManaged) return 'current'
    if (copies.length > 0) return copies.some((copy) => isCopyCurrent(skill, copy)) ? 'current' : 'outdated'
    const packedDigest = this.archives.apps[appId]?.[skill.id]
    if (!packedDigest) return 'not-sent'
    const content = getUploadContent(skill)
    return content && computeVersionDigest(content) === packedDigest ? 'unconfirmed' : 'changed'
  }
}
