import { resolveAgentId } from '../../../shared/agents/catalog.ts'
import { createOmissionMessage } from '../../../shared/agents/messages.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import {
  createPluginSwitchChange,
  listPluginSwitches,
  requirePluginSwitch,
} from '../../features/enablement/plugin-switch.ts'
import { computeDirectoryId } from '../../library/directory-id.ts'
import { findAgentSkills, findSkillToShare, selectAgentSkills } from '../agent-skills.ts'
import { createLibraryScope, type Cli, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { serializeEnablementResult } from '../serializers/enablement.ts'
import { reportPendingUploads } from '../upload-notice.ts'

const VERBS = ['enable', 'disable', 'share'] as const
type Verb = (typeof VERBS)[number]

interface Options {
  readonly dryRun?: boolean
  readonly json?: boolean
  readonly agent: string
  readonly project?: string
  readonly plugin?: boolean
}

function printSwitchResult(
  cli: Cli,
  options: Options,
  result: ReturnType<typeof serializeEnablementResult>,
  agentName: string,
) {
  const { name, files, enabled } = result
  const statusMessageId = `agents.switch.${files.length > 0 ? 'now' : 'already'}${enabled ? 'On' : 'Off'}` as const
  const messageId = options.dryRun && files.length > 0 ? 'sharing.cli.wouldChange' : statusMessageId
  cli.printResult(options, result, () => [cli.t(messageId, { name, agent: agentName, files })])
}

async function runPluginCommand(cli: Cli, name: string, isEnabled: boolean, options: Options): Promise<void> {
  const [agentId, isDryRun] = [resolveAgentId(options.agent), options.dryRun ?? false]
  await using services = openServices(cli, createLibraryScope([], { project: options.project, alsoAgents: [agentId] }))
  if (!isDryRun) await services.recoverInterruptedChanges()
  const { state } = services.getLibrary()
  const switches = listPluginSwitches(state, [state.projects[0]])
  const { agent, plugin, isEnabled: wasEnabled } = requirePluginSwitch(switches, agentId, name)
  const change = wasEnabled === isEnabled ? undefined : createPluginSwitchChange(agent, plugin, isEnabled)
  if (change && !isDryRun) await services.getPendingChanges().applyChangeOrThrow(change)
  const result = serializeEnablementResult(
    { change: change ?? { steps: [] }, alsoAffects: [] },
    { name, agentId, isEnabled, isDryRun },
  )
  printSwitchResult(cli, options, result, agent.name)
}

async function runEnablementCommand(cli: Cli, nameOrPath: string, verb: Verb, options: Options): Promise<void> {
  const [id, isEnabled] = [resolveAgentId(options.agent), verb !== 'disable']
  const isDryRun = options.dryRun ?? false
  await using services = openServices(cli, createLibraryScope([], { project: options.project, alsoAgents: [id] }))
  if (!isDryRun) await services.recoverInterruptedChanges()
  const library = services.getLibrary()
  const { state } = library
  const { agent } = selectAgentSkills(state, id)
  // Codex lists all skills that share a name, so one name can match several.
  const skills = (verb === 'share' ? findSkillToShare : findAgentSkills)(state, agent, nameOrPath, isEnabled)
  const enablementService = await services.getEnablementService()
  const plan = enablementService.planEnablement({
    skillIds: skills.map((skill) => skill.id),
    agentIds: [id],
    on: isEnabled,
    projectId: state.projects[0] && computeDirectoryId('project', state.projects[0]),
  })
  const findOmission = () =>
    isEnabled
      ? selectAgentSkills(library.state, id).omitted.find(({ skillId }) => skillId === skills[0]?.id)
      : undefined
  const initialOmission = findOmission()
  if (initialOmission?.reason === 'switched-off' && plan.change.steps.length === 0)
    throw new UserFacingError('agents.switch.notEditable', {
      name: nameOrPath,
      agent: agent.name,
      file: initialOmission.by,
    })
  const { change, hooks } = enablementService.createChange(plan)
  for (const warning of change.warnings ?? []) cli.logMessage(warning)
  if (!isDryRun && change.steps.length > 0) {
    await services.getPendingChanges().applyChangeOrThrow(change, hooks)
    if (isEnabled) reportPendingUploads(cli, [id])
  }

  const result = serializeEnablementResult(plan, { name: nameOrPath, agentId: id, isEnabled, isDryRun })
  printSwitchResult(cli, options, result, agent.name)
  const omittedSkill = !isDryRun && findOmission()
  if (omittedSkill) cli.writeStderr(cli.t('agents.switch.stillOut', { cause: createOmissionMessage(id, omittedSkill) }))
}

export const defineCommand: DefineCommand = (program, cli) => {
  for (const verb of VERBS) {
    const command = cli
      .addCommand(program, `${verb} <name>`, cli.t(`agents.cli.${verb}`))
      .requiredOption('--agent <id>', cli.t('agents.cli.agent'))
      .option('--project <dir>', cli.t('cli.option.project'))
      .option('--dry-run', cli.t('sharing.cli.dryRun'))
      .action((name: string, options: Options) =>
        options.plugin
          ? runPluginCommand(cli, name, verb === 'enable', options)
          : runEnablementCommand(cli, name, verb, options),
      )
    if (verb !== 'share') command.option('--plugin', cli.t('plugins.cli.option'))
  }
}
