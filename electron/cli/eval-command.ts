import path from 'node:path'
import { createCheckMessage } from '../../shared/evaluation/check.ts'
import { createPriceMessage } from '../../shared/evaluation/prices.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { createCostMessage } from '../../shared/skill/tokens.ts'
import { isLoopback } from '../../shared/trigger-tests/providers.ts'
import { assertEmptyDirectory, writeWorkspace } from '../features/evaluation/export-workspace.ts'
import { createLibraryScope, EXIT_CODE, resolveExistingDirectory, type Cli } from './cli.ts'
import { findSkillsByNameOrPath } from './find-skills.ts'
import { reportJobProgress } from './job-progress.ts'
import { createModelFromOptions, type ModelOptions } from './model-options.ts'
import { openServices } from './open-services.ts'
import { serializeEvalDryRun, serializeEvaluation, type EvalReport } from './serializers/eval.ts'
import { cancelOnTerminationSignal } from './termination-signals.ts'

export interface EvalOptions extends ModelOptions {
  json?: boolean
  against: string
  runs: number
  export?: string
  fresh?: boolean
  allowScripts?: boolean
}

const MAX_PROMPT_CHARACTERS = 100

function formatReport({ cases, summary }: EvalReport, t: Translate): string[] {
  const formatTally = ({ passedRuns, measuredRuns }: { passedRuns: number; measuredRuns: number }) =>
    measuredRuns > 0 ? `${passedRuns}/${measuredRuns}` : ' - '
  return [
    t('evaluation.cli.legend'),
    ...cases.flatMap(({ prompt, verdict, assertions, cause, runs }) => [
      `${t(`evaluation.status.${verdict}`)}: ${prompt.replace(/\s+/g, ' ').slice(0, MAX_PROMPT_CHARACTERS)}`,
      ...assertions.map(
        (check) => `  ${formatTally(check)}  ${formatTally(check.baseline)}  ${t(createCheckMessage(check.text))}`,
      ),
      ...[...new Set([cause ?? [], runs.flatMap((run) => run.observations)].flat())].map((note) => `  ${note}`),
    ]),
    '',
    ...summary.notes,
    summary.message,
  ]
}

export async function runEvalCommand(cli: Cli, skillPath: string, options: EvalOptions): Promise<number> {
  const directory = resolveExistingDirectory(skillPath)
  const exportDirectory = options.export === undefined ? undefined : path.resolve(options.export)
  if (exportDirectory) assertEmptyDirectory(exportDirectory)
  const model = await createModelFromOptions(cli.host, options)
  await using services = openServices(cli, createLibraryScope([directory]))
  const [skill] = findSkillsByNameOrPath(services.getLibrary().state, directory)
  if (!skill) throw new UserFacingError('evaluation.cli.notASkill', { path: skillPath })
  const evaluationService = await services.getEvaluationService()
  const plan = evaluationService.planEvaluation(skill, model, {
    runCount: options.runs,
    baselineVersionId: options.against === 'none' ? undefined : options.against,
    isFresh: options.fresh,
    allowsScripts: options.allowScripts,
  })

  const estimate = (await services.getEvaluator()).estimateCost(plan)
  const costLines = [createCostMessage(estimate), ...(estimate.dollars ? [createPriceMessage(estimate)] : [])].map(
    (message) => cli.t(message),
  )
  if (options.dryRun) {
    cli.printResult(options, serializeEvalDryRun(estimate), () => costLines)
    return EXIT_CODE.success
  }
  const { consentNotice } = estimate
  if (consentNotice) {
    cli.writeStderr(cli.t(consentNotice))
    if (!options.allowScripts) throw new UserFacingError('sandbox.cli.consentRequired')
  }
  const { address } = model.choice
  if (estimate.calls > 0 && !isLoopback(address))
    cli.writeStderr(cli.t('evaluation.sending', { host: new URL(address).host }))
  cli.writeStderr(costLines.join(' '))
  // The first Ctrl+C still prints what has been measured. Rerunning the command resumes.
  cancelOnTerminationSignal(() => services.getJobRunner().cancelJob('output-test'))
  reportJobProgress(cli, services.events, 'evaluation.progress')

  const result = await evaluationService.runEvaluation(plan)
  const report = serializeEvaluation(result, cli.t)
  cli.printResult(options, report, () => formatReport(report, cli.t))
  for (const cause of new Set(report.cases.flatMap((testCase) => testCase.cause ?? []))) cli.writeStderr(cause)
  if (exportDirectory)
    writeWorkspace(exportDirectory, { skillName: getSkillDocument(skill).name, cases: plan.cases, result }, cli.t)
  if (report.summary.notMeasured > 0) return EXIT_CODE.runFailed
  return report.summary.verdict === 'worse' ? EXIT_CODE.problemsFound : EXIT_CODE.success
}
