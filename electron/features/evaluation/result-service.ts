import path from 'node:path'
import { listReportNotes, listRuns, SIDES, type Side } from '../../../shared/evaluation/report.ts'
import type { OutputResultView, OutputTestsView } from '../../../shared/ipc/evaluation.ts'
import type { SkillOutputResult, VersionOutputResult } from '../../../shared/ipc/evaluation.ts'
import { UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { createYielder, mapWithYield } from '../../platform/yielder.ts'
import { isUnpublished, type EvaluationService, type TestedSkill } from './evaluation-service.ts'
import { writeWorkspace } from './export-workspace.ts'
import type { EvaluationSetup, RunStore } from './run-store.ts'
import { readVersionSnapshot } from './skill-files.ts'
import { isScriptProblem } from './script-observations.ts'

export interface OutputResultServiceDependencies {
  readonly history: History
  readonly evaluationService: EvaluationService
  readonly runStore: RunStore
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

interface CaseAddress {
  readonly time: string
  readonly caseId: string
}

const isPending = (cause?: Message) =>
  cause?.id === 'evaluation.cause.notRun' || cause?.id === 'evaluation.cause.notGraded'

/** Derives what the window shows from the stored runs and the current cases. It calls no model. */
export class OutputResultService {
  private readonly dependencies: OutputResultServiceDependencies

  constructor(dependencies: OutputResultServiceDependencies) {
    this.dependencies = dependencies
  }

  getView(skill: TestedSkill): OutputTestsView {
    const { key, snapshot, cases, shippedError, isDraft } = this.dependencies.evaluationService.loadSkill(skill)
    const job = this.dependencies.jobRunner.getJobState('output-test')
    return {
      cases: cases.map(({ testCase }) => testCase),
      shippedError,
      isDraft,
      isPublished: !isUnpublished(skill),
      baselineVersions: (isUnpublished(skill) ? [] : this.listVersions(key))
        .filter(({ digest }) => digest !== snapshot.digest)
        .map(({ id, title, label }) => ({ id, title, label })),
      result: this.createResultView(skill),
      job: job?.status === 'running' ? job : undefined,
    }
  }

  getCaseResult(skill: TestedSkill, address: CaseAddress) {
    const found = this.findCase(skill, address)
    return (found && this.dependencies.runStore.readReport(found.key, found.setup, [found.loadedCase]).cases[0]) ?? null
  }

  overrideGrade(
    skill: TestedSkill,
    {
      side,
      runIndex,
      check,
      passed,
      ...address
    }: CaseAddress & { side: Side; runIndex: number; check: string; passed?: boolean },
  ): void {
    const found = this.findCase(skill, address)
    if (!found) throw new UserFacingError('evaluation.cause.notRun')
    this.dependencies.runStore.setOverride({ ...found, side, runIndex }, check, passed)
    this.dependencies.events.emit('outputTestsChanged', null)
  }

  async listSkillResults(skills: readonly Skill[]): Promise<SkillOutputResult[]> {
    const { history, runStore } = this.dependencies
    const skillsByKey = history.keys.indexSkillsByKey(skills)
    const testedSkills = runStore.listKeys().flatMap((key) => skillsByKey.get(key) ?? [])
    const results = await mapWithYield(testedSkills, (skill) => {
      const result = this.createResultView(skill)
      if (!result) return []
      const { summary, baselineVersionId, isStale } = result
      const isComplete = summary.incompleteCaseCount === 0
      return { skillId: skill.id, verdict: summary.verdict, baselineVersionId, isStale, isComplete }
    })
    return results.flat()
  }

  /** Covers only the most recently used model, because the results of two models say nothing about an edit. */
  async listVersionResults(skill: Skill): Promise<VersionOutputResult[]> {
    const { history, runStore, evaluationService } = this.dependencies
    const key = history.keys.getKey(skill.path)
    const setups = runStore.listSetups(key)
    const [latest] = setups
    if (!latest) return []
    const { enabledCases } = evaluationService.loadSkill(skill)
    const yieldIfNeeded = createYielder()
    const results: VersionOutputResult[] = []
    let previous: { id: string; digest: string } | undefined
    for (const { id, digest } of this.listVersions(key).reverse()) {
      const setup = setups.find(
        (other) => other.runnerId === latest.runnerId && SIDES.some((side) => other[side] === digest),
      )
      if (!setup) continue
      const compareWith = (baseline: string) =>
        runStore.readReport(key, { ...setup, candidate: digest, baseline }, enabledCases).summary
      const summary = compareWith(digest)
      await yieldIfNeeded()
      if (summary.passRate === null) continue
      const change =
        previous && previous.digest !== digest
          ? { verdict: compareWith(previous.digest).verdict, sinceVersionId: previous.id }
          : undefined
      results.push({ versionId: id, summary, change })
      previous = { id, digest }
    }
    return results
  }

  /** Writes a skill-creator workspace into a new subdirectory of `parentDirectory`, and returns its path. */
  exportWorkspace(skill: TestedSkill, parentDirectory: string, t: Translate): string {
    const { cases, result } = this.loadResult(skill)
    const timestamp = new Date().toLocaleString('sv').replace(/\D/g, '-')
    const [directoryName, skillName] = isUnpublished(skill)
      ? [skill.name, skill.name]
      : [skill.directoryName, getSkillDocument(skill).name]
    const directory = path.join(parentDirectory, `${directoryName}-tests-${timestamp}`)
    writeWorkspace(directory, { skillName, cases, result }, t)
    return directory
  }

  private listVersions(key: string) {
    const { history } = this.dependencies
    return history
      .listVersions(key)
      .versions.map((version) => ({ ...version, digest: readVersionSnapshot(history, key, version.id).digest }))
  }

  /** Prefers the latest evaluation of the current files, so that undoing an edit brings its result back. */
  private loadResult(skill: TestedSkill) {
    const { evaluationService, runStore } = this.dependencies
    const { key, snapshot, enabledCases: cases } = evaluationService.loadSkill(skill)
    const setups = runStore.listSetups(key)
    const setup: EvaluationSetup | undefined =
      setups.find(({ candidate }) => candidate === snapshot.digest) ?? setups[0]
    if (!setup || cases.length === 0) return { cases }
    const isStale = setup.candidate !== snapshot.digest
    return { cases, result: { ...runStore.readReport(key, setup, cases), setup, isStale } }
  }

  private createResultView(skill: TestedSkill): OutputResultView | undefined {
    const { result } = this.loadResult(skill)
    if (!result) return undefined
    const { time, modelLabel, price, baselineVersionId } = result.setup
    return {
      time,
      modelLabel,
      price,
      baselineVersionId,
      isStale: result.isStale,
      hasPendingRuns: result.cases.flatMap(listRuns).some(({ cause }) => isPending(cause)),
      summary: result.summary,
      notes: listReportNotes(result),
      cases: result.cases.map((caseResult) => {
        const { testCase, verdict, passRate, baselinePassRate } = caseResult
        const cause = listRuns(caseResult).find((run) => run.cause)?.cause
        const scriptProblem = caseResult.candidate
          .flatMap((run) => run.answer?.observations ?? [])
          .find(isScriptProblem)
        return { id: testCase.id, verdict, passRate, baselinePassRate, cause, scriptProblem }
      }),
    }
  }

  private findCase(skill: TestedSkill, { time, caseId }: CaseAddress) {
    const { key, cases } = this.dependencies.evaluationService.loadSkill(skill)
    const setup = this.dependencies.runStore.listSetups(key).find((candidate) => candidate.time === time)
    const loadedCase = cases.find(({ testCase }) => testCase.id === caseId)
    return setup && loadedCase && { key, setup, loadedCase }
  }
}
