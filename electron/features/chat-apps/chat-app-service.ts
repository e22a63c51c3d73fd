import fs from 'node:fs'
import path from 'node:path'
import { CHAT_SERVICE_NAMES, type ChatAppId } from '../../../shared/agents/chat-apps.ts'
import { areBytesEqual } from '../../../shared/bytes-equal.ts'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import { createSyncSteps } from '../../../shared/install/files.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import { findUploadConflict, isAccountCopy, listAccountCopies } from '../../library/account-copies.ts'
import type { Library } from '../../library/library.ts'
import { listInstallTargets } from '../../library/placement.ts'
import type { EventBus } from '../../platform/events.ts'
import { computeSkillId } from '../../platform/paths.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'
import type { ExportService } from '../export/export-service.ts'
import { getFileStem, writeCombinedArchive } from '../export/export.ts'
import { packSkill } from '../export/pack.ts'
import { isHiddenFile } from './upload-comparison.ts'
import type { UploadTracker } from './upload-tracker.ts'

interface Dependencies {
  readonly library: Library
  readonly exportService: ExportService
  readonly uploads: UploadTracker
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

/** Packs skills for a chat app's upload, and makes an editable original from the app's copy. */
export class ChatAppService {
  private readonly dependencies: Dependencies

  constructor(dependencies: Dependencies) {
    this.dependencies = dependencies
  }

  /** Writes one archive per skill of an export preview. It replaces the earlier one, so no stale file gets uploaded. */
  async writeArchives(appId: ChatAppId, previewId: string): Promise<string[]> {
    const { library, exportService, uploads, events } = this.dependencies
    const bundles = exportService.getExportableBundles(previewId)
    for (const { summary } of bundles) {
      const other = findUploadConflict(library.state, library.getSkill(summary.skillId), appId)
      if (other) throw new UserFacingError('chat.nameConflict', { name: summary.name, other: other.directoryName })
    }
    const directory = path.join(path.dirname(this.getTarget(appId).root.path), `Upload to ${CHAT_SERVICE_NAMES[appId]}`)
    try {
      fs.mkdirSync(directory, { recursive: true })
    } catch (error) {
      throw toUserFacingWriteError(error, directory)
    }
    const files: string[] = []
    for (const bundle of bundles) {
      const file = path.join(directory, `${getFileStem(bundle)}.zip`)
      await writeCombinedArchive(file, [bundle])
      files.push(file)
    }
    uploads.recordArchives(appId, bundles)
    events.emit('uploadsChanged', null)
    return files
  }

  /** The copy keeps the name, so that it pairs with the app's copy and its upload replaces that. */
  previewEditableCopy(skillId: SkillId): { preview: ChangePreview; skillId: SkillId } {
    const { library, pendingChanges } = this.dependencies
    const skill = library.getSkill(skillId)
    if (!isAccountCopy(library.state.agents, skill)) throw new UserFacingError('error.skillGone')
    const directory = path.join(this.getTarget('claude-desktop').realPath, skill.directoryName)
    const preview = pendingChanges.previewChange({
      reason: 'create',
      title: createMessage('chat.change.editable', { name: getSkillDocument(skill).name }),
      steps: [{ kind: 'copy-folder', directory: skill.path, to: directory }],
    })
    return { preview, skillId: computeSkillId(directory) }
  }

  /** For a skill that was edited in the app. What an upload omits or masks is retained unless the app changed it. */
  previewAccountVersion(skillId: SkillId): ChangePreview {
    const { library, pendingChanges } = this.dependencies
    const skill = library.getSkill(skillId)
    const [copy] = listAccountCopies(library.state, skill)
    if (!copy) throw new UserFacingError('error.skillGone')
    const installed = readInstalledFiles(skill)
    const [{ files: packedFiles, omissions }, { files: copyFiles }] = [packSkill(skill), packSkill(copy)]
    const isWithheld = (file: string) =>
      isHiddenFile(file) || !packedFiles.has(file) || omissions.some((omission) => omission.file === file)
    const files = new Map([...installed.files].filter(([file]) => copyFiles.has(file) || isWithheld(file)))
    for (const [file, content] of copyFiles) {
      const packedFile = packedFiles.get(file)
      if (!packedFile || !areBytesEqual(packedFile.bytes, content.bytes))
        files.set(file, { ...(packedFile ?? content), bytes: content.bytes })
    }
    return pendingChanges.previewChange({
      reason: 'edit',
      title: createMessage('chat.change.accountVersion', { name: getSkillDocument(skill).name }),
      steps: createSyncSteps(skill.path, installed, files),
    })
  }

  private getTarget(appId: ChatAppId) {
    const target = listInstallTargets(this.dependencies.library.state).find(({ readers }) => readers.includes(appId))
    if (!target) throw new UserFacingError('agents.gone')
    return target
  }
}
