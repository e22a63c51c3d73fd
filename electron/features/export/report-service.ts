import { Readable } from 'node:stream'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import { compareBySeverity } from '../../../shared/checks/engine.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import { renderHtmlReport, type HtmlReportData } from '../../../shared/export/html-report.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { Library } from '../../library/library.ts'
import { writeStreamAtomically } from '../../platform/write-stream-atomically.ts'
import { resolveRealPath } from '../../platform/real-path.ts'
import type { JobContext, JobRunner } from '../../platform/job-runner.ts'
import type { DismissalStore } from '../checks/dismissal-store.ts'
import type { AcceptedOverlapStore } from '../overlaps/accepted-overlap-store.ts'

/** Generating an example request takes about as long as indexing a skill, so only the most similar pairs get one. */
const MAX_EXPLAINED_PAIRS = 50

/**
 * Masks secrets before the matcher quotes the description, because a secret separated from its label would not be
 * detected.
 */
const getMaskedMetadata = memoize((skill: Skill) => {
  const { name, description } = getSkillDocument(skill)
  return { name, description: maskSecrets(description) }
})

export interface ReportCounts {
  readonly skillCount: number
  readonly findingCount: number
  readonly overlapCount: number
}

export interface ReportDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly jobRunner: JobRunner
  readonly dismissalStore: DismissalStore
  readonly acceptedOverlapStore: AcceptedOverlapStore
}

/** Writes the HTML report, without dismissed findings and accepted overlaps. */
export class ReportService {
  private readonly library: Library
  private readonly matcher: Matcher
  private readonly jobRunner: JobRunner
  private readonly dismissalStore: DismissalStore
  private readonly acceptedOverlapStore: AcceptedOverlapStore

  constructor(dependencies: ReportDependencies) {
    this.library = dependencies.library
    this.matcher = dependencies.matcher
    this.jobRunner = dependencies.jobRunner
    this.dismissalStore = dependencies.dismissalStore
    this.acceptedOverlapStore = dependencies.acceptedOverlapStore
  }

  /** Writes names, descriptions and findings. The report contains no skill bodies or files. */
  writeReport(file: string, t: Translate): Promise<ReportCounts> {
    return this.jobRunner.runJob('report', async (job) => {
      const report = await this.computeReport(t, job)
      const { home } = this.library.host
      const html = renderHtmlReport(report, { t, homeDirectories: [resolveRealPath(home), home] })
      await writeStreamAtomically(file, Readable.from(html))
      return {
        skillCount: report.skills.length,
        findingCount: report.findings.length,
        overlapCount: report.overlaps.length,
      }
    })
  }

  private async computeReport(t: Translate, job: JobContext): Promise<HtmlReportData> {
    const { library, matcher } = this
    const { state } = library
    const visibleFindings = state.findings
      .filter((finding) => finding.severity !== 'tip' && !this.dismissalStore.isDismissed(finding))
      .sort(compareBySeverity)
    // A dismissed error is not listed, but its skill is not healthy.
    const errors = state.findings.filter(({ severity }) => severity === 'error')
    const worstSeverityBySkillId = new Map(
      [...visibleFindings, ...errors].flatMap(({ skillIds, severity }) => skillIds.map((id) => [id, severity])),
    )
    const listingsBySkillId = Map.groupBy(
      state.listings.flatMap(({ agent, entries }) => entries.map(({ skillId }) => ({ skillId, agent }))),
      ({ skillId }) => skillId,
    )
    const skills = state.skills.map((skill) => ({
      ...getMaskedMetadata(skill),
      agents: [...new Set(listingsBySkillId.get(skill.id)?.map(({ agent }) => getAgentName(agent)))],
      worstSeverity: worstSeverityBySkillId.get(skill.id),
    }))
    const findings = visibleFindings.map(({ severity, skillIds, title, message, advice }) => ({
      severity,
      names: formatTruncatedList(skillIds.map((id) => getSkillDocument(library.getSkill(id)).name)),
      title: t(title),
      message: t(message),
      advice: t(advice),
    }))
    const overlaps = await this.computeOverlaps(t, job)
    return {
      date: new Date(),
      skills: skills.sort((a, b) => a.name.localeCompare(b.name)),
      findings,
      overlaps,
      caveat: matcher.status.kind === 'words-only' ? t('matching.wordsOnly') : undefined,
    }
  }

  private async computeOverlaps(t: Translate, { signal, reportProgress }: JobContext) {
    const { matcher } = this
    const { state } = this.library
    const isOverlapAccepted = this.acceptedOverlapStore.createAcceptedPredicate()
    await matcher.indexSkills([...new Set(state.groups.flatMap(({ skills }) => skills))].map(getSkillDocument))
    const overlaps: HtmlReportData['overlaps'][number][] = []
    const pairs = await matcher.findOverlaps(state.groups)
    for (const [pairIndex, pair] of pairs.entries()) {
      if (signal.aborted) throw new UserFacingError('job.canceled')
      reportProgress(pairIndex, pairs.length)
      const [a, b, broad] = [pair.a, pair.b, pair.broad ?? pair.a].map((id) => state.byId.get(id)) as [
        Skill,
        Skill,
        Skill,
      ]
      if (isOverlapAccepted(a, b)) continue
      const sides = [getMaskedMetadata(a), getMaskedMetadata(b)] as const
      const request = overlaps.length < MAX_EXPLAINED_PAIRS ? (await matcher.explainOverlap(...sides)).request : ''
      overlaps.push({ sides, request, kind: t(`matching.kind.${pair.kind}`, { broad: getSkillDocument(broad).name }) })
    }
    return overlaps
  }
}
