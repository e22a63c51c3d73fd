import { Option } from 'commander'
import { getAgentName, resolveAgentId } from '../../../shared/agents/catalog.ts'
import { isChatApp } from '../../../shared/agents/chat-apps.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { InstallPlan } from '../../features/install/install-service.ts'
import type { LoadedSource } from '../../features/install/load-source.ts'
import { describeFileEffects } from '../../features/install/plan-add.ts'
import { listInstallTargets } from '../../library/placement.ts'
import { createLibraryScope, type Cli, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { serializeAddResult, type AddResultJson } from '../serializers/add.ts'
import { formatFindingLine } from '../serializers/package-finding.ts'
import { parseSourceArgument } from '../source-argument.ts'
import { reportPendingUploads } from '../upload-notice.ts'

interface Options {
  json?: boolean
  agent?: string[]
  skill?: string[]
  project?: string
  replace?: boolean
  keepBoth?: boolean
  allowDangerous?: boolean
  dryRun?: boolean
}

export function formatAddResult(
  { t }: Cli,
  { installed, dryRun, budgets, alsoReaches }: AddResultJson,
  plan: InstallPlan,
): string[] {
  const fileEffects = plan.additions.map(describeFileEffects)
  return [
    ...installed.flatMap(({ name, path, dangers, findings, overlaps = [], leftOut }, index) => [
      t(dryRun ? 'add.cli.wouldAdd' : 'add.cli.added', { name, path }),
      ...[...dangers, ...findings].filter(({ severity }) => severity !== 'tip').map(formatFindingLine),
      ...overlaps.map(({ name }) => `  ${t('add.overlap', { name })}`),
      ...(leftOut.length > 0 ? [`  ${t('add.leftOut', { files: leftOut })}`] : []),
      ...(fileEffects[index] ?? []).map((effect) => `  ${t(effect)}`),
    ]),
    ...budgets.flatMap(({ agent, adds, afterwards, crowdedOut, unseen }) => [
      `${getAgentName(agent)}: +${adds}. ${afterwards}`,
      ...(crowdedOut > 0 ? [`  ${t('add.crowdsOut', { count: crowdedOut })}`] : []),
      ...unseen.map(({ name, why }) => `  ${name}: ${why}`),
    ]),
    ...(alsoReaches.length > 0 ? [t('add.alsoReaches', { agents: alsoReaches.map(getAgentName) })] : []),
  ]
}

function reportSkippedEntries(cli: Cli, source: LoadedSource): void {
  if (source.skipped.length > 0)
    cli.writeStderr(cli.t('add.skipped', { files: source.skipped.slice(0, 10), count: source.skipped.length }))
  const selectedByName = new Map(source.defaultSelection.map((skill) => [skill.name, skill]))
  for (const sourceSkill of source.skills) {
    if (selectedByName.has(sourceSkill.name) && !source.defaultSelection.includes(sourceSkill))
      cli.writeStderr(cli.t('add.cli.passedOver', { name: sourceSkill.name, path: sourceSkill.path }))
  }
}

/** These errors name the flag that resolves them, which those of `InstallService` do not. */
function assertInstallAllowed(cli: Cli, { installed }: AddResultJson, plan: InstallPlan, options: Options): void {
  const dangerousSkills = options.allowDangerous ? [] : installed.filter(({ dangers }) => dangers.length > 0)
  if (!options.dryRun)
    for (const { name, dangers } of dangerousSkills)
      cli.writeStderr([name, ...dangers.map(formatFindingLine)].join('\n'))
  if (dangerousSkills.length > 0)
    throw new UserFacingError('add.cli.dangerous', { names: dangerousSkills.map(({ name }) => name) })
  const conflictingNames = plan.additions
    .filter(({ hasUnresolvedConflict }) => hasUnresolvedConflict)
    .map(({ skillPackage }) => skillPackage.name)
  if (conflictingNames.length > 0) throw new UserFacingError('add.cli.taken', { names: conflictingNames })
}

async function runAddCommand(cli: Cli, sourceArgument: string, options: Options): Promise<void> {
  const isDryRun = options.dryRun ?? false
  const namedAgents = (options.agent ?? []).flatMap((ids) => ids.split(',')).map(resolveAgentId)
  const scope = createLibraryScope([], { project: options.project, alsoAgents: namedAgents })
  // Skills that are not indexed yet are compared lexically.
  await using services = openServices(cli, scope, { waitsForEmbeddings: false })
  const installService = await services.getInstallService()
  const source = await installService.loadSource(await parseSourceArgument(sourceArgument), options.skill)
  if (!isDryRun) await services.recoverInterruptedChanges()
  const { state } = services.getLibrary()
  const [project] = state.projects
  const requestedAgents = namedAgents.length > 0 ? namedAgents : source.agents
  const agents =
    requestedAgents === 'all'
      ? [...new Set(listInstallTargets(state, project).flatMap(({ readers }) => readers))].filter(
          (id) => !isChatApp(id),
        )
      : requestedAgents
  if (agents.length === 0) throw new UserFacingError('add.cli.needsAgent')

  const conflictResolution = options.replace ? 'replace' : options.keepBoth ? 'keep-both' : undefined
  const plan = installService.planInstall(
    source.defaultSelection.map((skillPackage) => ({ skillPackage, conflictResolution })),
    { agents, project },
  )
  const overlapsByAddition = isDryRun ? (await installService.findOverlaps(plan)).skillsByAddition : undefined
  if (isDryRun && services.getMatcher().status.kind !== 'ready') cli.writeStderr(cli.t('add.cli.byWords'))
  const result = serializeAddResult(plan, { isDryRun, overlapsByAddition, skippedPaths: source.skipped }, cli.t)
  const printResult = () => cli.printResult(options, result, () => formatAddResult(cli, result, plan))

  reportSkippedEntries(cli, source)
  // A dry run prints its preview even if the real run would fail, and then fails in the same way.
  if (isDryRun) printResult()
  assertInstallAllowed(cli, result, plan, options)
  const { change, hooks } = installService.createChange(plan, { acceptsDangers: options.allowDangerous ?? false })
  for (const warning of change.warnings ?? []) cli.logMessage(warning)
  if (isDryRun) return
  await services.getPendingChanges().applyChangeOrThrow(change, hooks)
  reportPendingUploads(cli, agents)
  printResult()
}

function isAgentIdList(argument: string): boolean {
  try {
    return argument.split(',').every(resolveAgentId)
  } catch {
    return false
  }
}

/** `--agent` and `--skill` are variadic, so a source argument that follows them is parsed as one of their values. */
function extractSourceArgument({ agent = [], skill = [], ...rest }: Options): [string, Options] {
  const sourceIndex = agent.findLastIndex((argument) => !isAgentIdList(argument))
  const source = sourceIndex > 0 ? agent[sourceIndex] : skill.length > 1 ? skill.at(-1) : undefined
  if (source === undefined) throw new UserFacingError('add.cli.needsSource')
  return [
    source,
    sourceIndex > 0
      ? { ...rest, skill, agent: agent.toSpliced(sourceIndex, 1) }
      : { ...rest, agent, skill: skill.slice(0, -1) },
  ]
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'add [source]', cli.t('add.cli.about'))
    .option('-a, --agent <ids...>', cli.t('add.cli.agent'))
    .option('-s, --skill <names...>', cli.t('add.cli.skill'))
    .option('--project <dir>', cli.t('add.cli.project'))
    .addOption(new Option('--replace', cli.t('add.cli.replace')).conflicts('keepBoth'))
    .option('--keep-both', cli.t('add.cli.keepBoth'))
    .option('--allow-dangerous', cli.t('add.cli.allowDangerous'))
    .option('--dry-run', cli.t('add.cli.dryRun'))
    .usage('[options] <source>')
    .action((sourceArgument: string | undefined, options: Options) =>
      sourceArgument === undefined
        ? runAddCommand(cli, ...extractSourceArgument(options))
        : runAddCommand(cli, sourceArgument, options),
    )
}
