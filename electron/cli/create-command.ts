import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { resolveAgentId } from '../../shared/agents/catalog.ts'
import { deriveDescription } from '../../shared/authoring/derive-description.ts'
import { composeDescription } from '../../shared/authoring/description.ts'
import { countDraftSecrets } from '../../shared/authoring/draft-secrets.ts'
import { EMPTY_CONTENT, type SkillDraft } from '../../shared/authoring/skill-draft.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { readDraftSource } from '../features/authoring/read-source.ts'
import { createLibraryScope, type Cli } from './cli.ts'
import { formatAddResult } from './commands/add.ts'
import { createModelFromOptions, type ModelOptions } from './model-options.ts'
import { openServices } from './open-services.ts'
import { serializeAddResult } from './serializers/add.ts'
import { serializeCreateResult } from './serializers/create.ts'
import { formatFindingLine } from './serializers/package-finding.ts'
import { reportPendingUploads } from './upload-notice.ts'

export interface CreateCommandOptions extends Partial<ModelOptions> {
  from: string
  name: string
  agent: string[]
  description?: string
  project?: string
  allowDangerous?: boolean
  json?: boolean
}

export async function runCreateCommand(cli: Cli, options: CreateCommandOptions): Promise<void> {
  const { name, provider, dryRun: isDryRun = false, allowDangerous: acceptsDangers = false } = options
  if (!provider && (options.model || options.baseUrl)) throw new UserFacingError('authoring.cli.needsProvider')
  const agents = options.agent.flatMap((ids) => ids.split(',')).map(resolveAgentId)
  const model = provider && (await createModelFromOptions(cli.host, { ...options, provider }))
  const source = await readDraftSource(path.resolve(options.from))
  for (const omission of source.omissions) cli.logMessage(omission)

  const scope = createLibraryScope([], { project: options.project, alsoAgents: agents })
  await using services = openServices(cli, scope, { waitsForEmbeddings: false })
  if (!isDryRun) await services.recoverInterruptedChanges()
  const [authoringService, installService] = [await services.getAuthoringService(), await services.getInstallService()]
  const [project] = services.getLibrary().state.projects

  async function planSkill(draft: SkillDraft) {
    const description =
      options.description?.trim() ??
      (draft.generation ? composeDescription(draft) : deriveDescription(draft.instructions, name))
    const { defaultSelection, extendChange } = await authoringService.loadDraft(draft, { name, description })
    const plan = installService.planInstall(
      defaultSelection.map((skillPackage) => ({ skillPackage })),
      { agents, project },
    )
    if (
      plan.additions.some(({ skill, hasUnresolvedConflict }) => hasUnresolvedConflict || skill.directoryName !== name)
    )
      throw new UserFacingError('editor.name.taken', { name })
    return { draft, plan, extendChange }
  }

  // The skill is planned without the model first, so that an invalid name or a secret costs no call.
  const content = { ...EMPTY_CONTENT, purpose: options.description ?? '', instructions: source.text }
  const initialPlan = await planSkill({ ...content, id: randomUUID(), title: source.title })
  const secretCount = acceptsDangers ? 0 : countDraftSecrets(initialPlan.draft)
  if (model && isDryRun) cli.writeStderr(cli.t('authoring.cli.dryRunModel'))
  const { draft, plan, extendChange } =
    model && !isDryRun && secretCount === 0
      ? await planSkill(await authoringService.generateDraft(initialPlan.draft, model))
      : initialPlan

  const overlapsByAddition = isDryRun ? (await installService.findOverlaps(plan)).skillsByAddition : undefined
  if (isDryRun && services.getMatcher().status.kind !== 'ready') cli.writeStderr(cli.t('add.cli.byWords'))
  const addResult = serializeAddResult(plan, { isDryRun, overlapsByAddition, skippedPaths: [] }, cli.t)
  const printResult = () =>
    cli.printResult(options, serializeCreateResult(addResult, plan, draft, source, cli.t), ({ installed }) => [
      ...formatAddResult(cli, addResult, plan),
      ...installed.map(({ description }) => cli.t('authoring.agentsRead', { description })),
    ])
  // A dry run prints its preview even if the real run would fail, and then fails in the same way.
  if (isDryRun) printResult()
  const dangers = acceptsDangers ? [] : addResult.installed.flatMap((skill) => skill.dangers)
  if (!isDryRun) for (const danger of dangers) cli.writeStderr(formatFindingLine(danger))
  if (secretCount > 0) throw new UserFacingError('authoring.cli.secrets', { count: secretCount, file: options.from })
  if (dangers.length > 0) throw new UserFacingError('add.cli.dangerous', { names: [name] })
  const installChange = installService.createChange(plan, { acceptsDangers })
  const { change, hooks } = extendChange?.(plan, installChange) ?? installChange
  for (const warning of change.warnings ?? []) cli.logMessage(warning)
  if (isDryRun) return
  await services.getPendingChanges().applyChangeOrThrow(change, hooks)
  reportPendingUploads(cli, agents)
  printResult()
}
