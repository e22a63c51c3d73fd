import path from 'node:path'
import { SEVERITIES } from '../../../shared/checks/engine.ts'
import type { FixResult } from '../../features/checks/check-service.ts'
import type { LibraryState } from '../../library/state.ts'
import { createLibraryScope, EXIT_CODE, type Cli, type DefineCommand } from '../cli.ts'
import { openLibrary } from '../open-library.ts'
import { serializeCheckReport, type CheckReport, type SerializedFinding } from '../serializers/check.ts'

interface Options {
  readonly json?: boolean
  readonly fix?: boolean
  readonly tips?: boolean
  readonly project?: string
}

const SEVERITY_SYMBOLS = { error: '✖', warning: '▲', tip: '·' }

function formatCheckReport(
  { skills, library, summary, fixed: appliedFixes = [] }: CheckReport,
  { tips }: Options,
  { t }: Cli,
) {
  const isListed = ({ severity }: SerializedFinding) => tips || severity !== 'tip'
  const formatFinding = ({ severity, title, rule, message, advice, location }: SerializedFinding) => [
    `  ${SEVERITY_SYMBOLS[severity]} ${t(`check.cli.${severity}`)}  ${title}  [${rule}]`,
    `    ${message}`,
    ...(location ? [`    ${location.file}:${location.line}  ${location.excerpt}`] : []),
    `    → ${advice}`,
  ]
  const libraryMessages = new Set(library.map(({ message }) => message))
  const getSeverityRank = ([worstFinding]: readonly SerializedFinding[]) =>
    SEVERITIES.indexOf(worstFinding?.severity ?? 'tip')
  // The most severe findings are printed last, so that they remain visible in the terminal.
  const skillsWithFindings = skills
    .map((skill) => ({
      ...skill,
      findings: skill.findings.filter((finding) => isListed(finding) && !libraryMessages.has(finding.message)),
    }))
    .filter(({ findings }) => findings.length > 0)
    .sort((a, b) => getSeverityRank(b.findings) - getSeverityRank(a.findings))
  const libraryFindings = library.filter(isListed)
  const fixableCount = skills.flatMap(({ findings }) => findings.filter((finding) => finding.fixable)).length
  return [
    ...(libraryFindings.length > 0 ? [t('check.cli.library')] : []),
    ...libraryFindings.flatMap((finding) => [
      ...formatFinding(finding),
      ...finding.paths.map((directory) => `      ${directory}`),
      '',
    ]),
    ...skillsWithFindings.flatMap((skill) => [
      `${skill.name}  ${skill.path}`,
      ...skill.findings.flatMap(formatFinding),
      '',
    ]),
    ...appliedFixes.map(
      ({ path: directory, title }) => `✔ ${t('check.cli.fixed', { name: path.basename(directory), title })}`,
    ),
    t('check.cli.summary', {
      skills: t('skills.count', { count: summary.skills }),
      errors: t('check.cli.errors', { count: summary.errors }),
      warnings: t('check.cli.warnings', { count: summary.warnings }),
      tips: t('check.cli.tips', { count: summary.tips }),
    }),
    ...(fixableCount > 0 ? [t('check.cli.fixHint', { count: fixableCount })] : []),
    ...(summary.tips > 0 && !tips ? [t('check.cli.tipsHint')] : []),
  ]
}

interface CheckResult {
  readonly state: LibraryState
  readonly fixResult?: FixResult
}

/** Imports the services dynamically, because a check without `--fix` needs only the library. */
async function fixLibrary(cli: Cli, directories: readonly string[], options: Options): Promise<CheckResult> {
  const { openServices } = await import('../open-services.ts')
  await using services = openServices(cli, createLibraryScope(directories, options))
  const library = services.getLibrary()
  if (!library.state.findings.some(({ fix }) => fix === 'automatic'))
    return { state: library.state, fixResult: { appliedFixes: [], failures: [] } }
  await services.recoverInterruptedChanges()
  const installedLibrary = directories.length > 0 ? openLibrary(cli, [], options) : library
  const fixResult = await (await services.getCheckService()).applyAutomaticFixes(installedLibrary)
  return { state: library.state, fixResult }
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'check [dirs...]', cli.t('check.cli.about'))
    .option('--fix', cli.t('check.cli.option.fix'))
    .option('--tips', cli.t('check.cli.option.tips'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .action(async (directories: string[], options: Options) => {
      const { state, fixResult }: CheckResult = options.fix
        ? await fixLibrary(cli, directories, options)
        : { state: openLibrary(cli, directories, options).state }
      const failures = fixResult?.failures ?? []
      for (const failure of failures) cli.writeStderr(cli.t('check.cli.notFixed', failure))
      const report = serializeCheckReport(state, cli.t, fixResult)
      cli.printResult(options, report, () => formatCheckReport(report, options, cli))
      if (failures.length > 0) process.exitCode = EXIT_CODE.runFailed
      else if (report.summary.errors > 0) process.exitCode = EXIT_CODE.problemsFound
    })
}
