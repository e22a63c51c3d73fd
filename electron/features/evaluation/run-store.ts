import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { answerSchema, gradeSchema, messageSchema } from '../../../shared/evaluation/answer.ts'
import { listScoredChecks, parseCheck } from '../../../shared/evaluation/check.ts'
import { createReport, SIDES, toPastedReport } from '../../../shared/evaluation/report.ts'
import type { EvaluationReport, RunResult, Side } from '../../../shared/evaluation/report.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { PASTED_MODEL } from '../../../shared/trigger-tests/providers.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { listDirectoryNames } from '../../storage/private-file.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import { computeJsonHash } from '../trigger-tests/json-hash.ts'
import type { LoadedCase } from './case-store.ts'
import { getOutputTestsDirectory } from './suites-file.ts'
import { removePath } from '../../platform/retry-locked.ts'

/** Per skill. The answers of older evaluations are deleted. */
const MAX_EVALUATIONS = 50

const setupSchema = z.object({
  time: z.string(),
  runnerId: z.string(),
  judgeId: z.string(),
  modelLabel: z.string(),
  price: z.tuple([z.number(), z.number()]).readonly().optional(),
  runCount: z.int().min(1),
  /** The digests of the two sides. Null is no skill. */
  candidate: z.string(),
  baseline: z.string().nullable(),
  baselineVersionId: z.string().optional(),
})
/** Identifies the runs of one evaluation. Its report is derived from them, and from the current cases. */
export type EvaluationSetup = z.infer<typeof setupSchema>

const runSchema = z.object({
  answer: answerSchema.optional(),
  /** By `computeGradeKey`. */
  grades: z.record(z.string(), gradeSchema),
  /** The user's grades, by a hash of the check. They outlast a change of judge or reference. */
  overrides: z.record(z.string(), z.boolean()),
  cause: messageSchema.optional(),
})
export type StoredRun = z.infer<typeof runSchema>
export const EMPTY_RUN: StoredRun = { grades: {}, overrides: {} }

export interface RunAddress {
  readonly key: string
  readonly setup: EvaluationSetup
  readonly side: Side
  readonly loadedCase: LoadedCase
  readonly runIndex: number
}

export const computeGradeKey = ({ setup, loadedCase }: RunAddress, check: string) =>
  computeJsonHash(parseCheck(check).kind === 'judged' ? [check, setup.judgeId, loadedCase.testCase.reference] : check)

const computeSideId = (setup: EvaluationSetup, side: Side) =>
  computeJsonHash([setup.runnerId, setup[side]]).slice(0, 16)

/** Stores each run in its own file as soon as it ends, so that an interrupted evaluation resumes in any process. */
export class RunStore {
  private readonly directory: string
  private readonly notify: (notice: Message) => void

  constructor(host: HostEnvironment, notify: (notice: Message) => void) {
    this.directory = getOutputTestsDirectory(host)
    this.notify = notify
  }

  listKeys(): string[] {
    return listDirectoryNames(this.directory)
  }

  /** Newest first. */
  listSetups(key: string): EvaluationSetup[] {
    return this.openSetupsFile(key).read().setups
  }

  addSetup(key: string, setup: EvaluationSetup): void {
    const getSideIds = (entry: EvaluationSetup) => SIDES.map((side) => computeSideId(entry, side))
    this.openSetupsFile(key).update(({ setups: previousSetups }) => {
      const otherSetups = previousSetups.filter((other) => getSideIds(other).join() !== getSideIds(setup).join())
      const setups = [setup, ...otherSetups].slice(0, MAX_EVALUATIONS)
      const retainedIds = new Set(setups.flatMap(getSideIds))
      for (const sideId of otherSetups.flatMap(getSideIds).filter((id) => !retainedIds.has(id)))
        removePath(path.join(this.directory, key, sideId), { recursive: true, force: true })
      return { setups }
    })
  }

  /** Adds the evaluations of `sourceKey`, with their runs, to those of `targetKey`. */
  copyEvaluations(sourceKey: string, targetKey: string): void {
    for (const setup of this.listSetups(sourceKey).toReversed()) {
      for (const sideId of SIDES.map((side) => computeSideId(setup, side))) {
        const source = path.join(this.directory, sourceKey, sideId)
        if (fs.existsSync(source)) fs.cpSync(source, path.join(this.directory, targetKey, sideId), { recursive: true })
      }
      this.addSetup(targetKey, setup)
    }
  }

  /** The path does not depend on the checklist or on the other side, so a change to either reuses the answer. */
  openRunFile({ key, setup, side, loadedCase: { testCase, inputs }, runIndex }: RunAddress): StoredFile<StoredRun> {
    const taskHash = computeJsonHash([testCase.id, [...inputs.values()].map(({ hash }) => hash)]).slice(0, 16)
    const file = path.join(this.directory, key, computeSideId(setup, side), `${taskHash}-${runIndex}.json`)
    return new StoredFile(file, { version: 1, schema: runSchema, initial: EMPTY_RUN }, this.notify)
  }

  readRun(address: RunAddress): RunResult {
    const { testCase } = address.loadedCase
    const {
      answer,
      grades: storedGrades,
      overrides,
      cause,
    } = testCase.error ? EMPTY_RUN : this.openRunFile(address).read()
    const grades = listScoredChecks(testCase).map((check) => {
      const passed = overrides[computeJsonHash(check)]
      if (passed !== undefined) return { passed, source: 'user' as const }
      return storedGrades[computeGradeKey(address, check)] ?? null
    })
    if (answer && !grades.includes(null)) return { answer, grades }
    const pendingCause = createMessage(answer ? 'evaluation.cause.notGraded' : 'evaluation.cause.notRun')
    return { answer, grades, cause: testCase.error ?? cause ?? pendingCause }
  }

  /** An undefined `passed` restores the automatic grade. */
  setOverride(address: RunAddress, check: string, passed: boolean | undefined): void {
    this.openRunFile(address).update((run) => {
      const overrides = { ...run.overrides }
      if (passed === undefined) delete overrides[computeJsonHash(check)]
      else overrides[computeJsonHash(check)] = passed
      return { ...run, overrides }
    })
  }

  readReport(key: string, setup: EvaluationSetup, cases: readonly LoadedCase[]): EvaluationReport {
    const report = createReport(
      cases.map((loadedCase) => {
        const readSide = (side: Side) =>
          Array.from({ length: setup.runCount }, (_, runIndex) =>
            this.readRun({ key, setup, side, loadedCase, runIndex }),
          )
        const { testCase } = loadedCase
        const checks = listScoredChecks(testCase)
        return { testCase, checks, candidate: readSide('candidate'), baseline: readSide('baseline') }
      }),
    )
    return setup.modelLabel === PASTED_MODEL.model ? toPastedReport(report) : report
  }

  private openSetupsFile(key: string) {
    const format = { version: 1, schema: z.object({ setups: z.array(setupSchema) }), initial: { setups: [] } }
    const file = path.join(this.directory, key, 'evaluations.json')
    return new StoredFile<{ setups: EvaluationSetup[] }>(file, format, this.notify)
  }
}
