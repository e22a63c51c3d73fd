import { randomUUID } from 'node:crypto'
import type { ExportRecipient } from '../../../shared/export/export.ts'
import type { RequestInput, RequestOutput } from '../../../shared/ipc/contract.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { createClaudeBundles } from './export-for-claude.ts'
import { createColleagueBundles } from './export-for-colleague.ts'
import type { ExportBundle } from './export.ts'

export interface ExportOptions {
  readonly recipient: ExportRecipient
  /** For Claude: exports a manual-only skill, although Claude would invoke it automatically. */
  readonly allowsAutomatic?: boolean
  /** For a colleague: whether the skills share one archive, and so may reference each other. */
  readonly isCombined: boolean
}

/** Reads skills into bundles that are ready to be archived. */
export class ExportService {
  private readonly library: Library
  private readonly jobRunner: JobRunner
  /** Only the latest preview is retained, because it buffers every file in memory. */
  private pendingExport?: { readonly id: string; bundles?: readonly ExportBundle[] }

  constructor(library: Library, jobRunner: JobRunner) {
    this.library = library
    this.jobRunner = jobRunner
  }

  /** Cancels an export that is still being read. */
  createBundles(
    skills: readonly Skill[],
    { recipient, allowsAutomatic = false, isCombined }: ExportOptions,
  ): Promise<ExportBundle[]> {
    const { state, host } = this.library
    return this.jobRunner.runJob(
      'export',
      async ({ signal, reportProgress }) => {
        let completedCount = 0
        const onSkillStart = () => {
          if (signal.aborted) throw new UserFacingError('job.canceled')
          reportProgress(completedCount++, skills.length)
        }
        if (recipient === 'claude') return createClaudeBundles(skills, state, allowsAutomatic, onSkillStart)
        const bundles: ExportBundle[] = []
        for (const archiveSkills of isCombined ? [skills] : skills.map((skill) => [skill]))
          bundles.push(...(await createColleagueBundles(archiveSkills, host.home, onSkillStart)))
        return bundles
      },
      { ifRunning: 'replace' },
    )
  }

  async previewExport({
    skillIds,
    recipient,
    allowsAutomatic,
  }: RequestInput<'previewExport'>): Promise<RequestOutput<'previewExport'>> {
    const skills = [...new Set(skillIds)].map((id) => this.library.getSkill(id))
    const pendingExport: typeof this.pendingExport = { id: randomUUID() }
    this.pendingExport = pendingExport
    pendingExport.bundles = await this.createBundles(skills, { recipient, allowsAutomatic, isCombined: true })
    return { id: pendingExport.id, skills: pendingExport.bundles.map(({ summary }) => summary) }
  }

  /** Returns the bundles of preview `id` that have no blocking error. */
  getExportableBundles(id: string): [ExportBundle, ...ExportBundle[]] {
    const bundles = this.pendingExport?.id === id ? this.pendingExport.bundles : undefined
    if (!bundles) throw new UserFacingError('change.expired')
    const [firstBundle, ...otherBundles] = bundles.filter(({ summary }) => !summary.blockingError)
    if (!firstBundle) throw new UserFacingError('export.cli.nothing')
    return [firstBundle, ...otherBundles]
  }

  /** Releases the buffered files of preview `id`. */
  closePreview(id: string): void {
    if (this.pendingExport?.id === id) this.pendingExport = undefined
  }
}
