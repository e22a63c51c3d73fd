import { setFlagsFromString } from 'node:v8'
import { createDefaultAgentSetup, getAgentName, resolveAgentId } from '../../../shared/agents/catalog.ts'
import { computeListing } from '../../../shared/agents/listing.ts'
import type { CauseFinding, Diagnosis } from '../../../shared/diagnosis/diagnosis.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import {
  createPluginFinding,
  listDisabledPlugins,
  listPluginSkillNames,
} from '../../features/diagnosis/disabled-plugins.ts'
import { getPluginName } from '../../features/enablement/plugin-switch.ts'
import { selectClosestSkill } from '../../features/diagnosis/listing-causes.ts'
import { createLibraryScope, type Cli, type DefineCommand } from '../cli.ts'
import { findSkillsByNameOrPath } from '../find-skills.ts'
import { reportMatcherStatus } from '../matcher-status.ts'
import { openServices } from '../open-services.ts'
import { serializeDiagnosis, serializeRecentRequests } from '../serializers/diagnose.ts'
import { parseTokenCount } from '../token-count.ts'

const MAX_PREVIEW_CHARACTERS = 160
/**
 * A diagnosis embeds one request, for which validating and optimizing the whole WebAssembly runtime costs more than it
 * saves. A first indexing still exhausts this budget, and is then optimized.
 */
const SINGLE_REQUEST_V8_FLAGS = '--wasm-lazy-validation --wasm-tiering-budget=1000000000'

interface Options {
  readonly json?: boolean
  readonly recent?: boolean
  readonly skill?: string
  readonly agent?: string
  readonly query?: string
  readonly request?: string
  readonly project?: string
  readonly contextTokens?: number
}

async function printRecentRequests(cli: Cli, options: Options): Promise<void> {
  const agentId = options.agent && resolveAgentId(options.agent)
  await using services = openServices(cli, undefined, { readsConversations: true })
  const { requests, failureCount } = await (await services.getConversationReader()).listRecentRequests()
  if (failureCount > 0) cli.writeStderr(cli.t('diagnosis.unreadable', { count: failureCount }))
  const result = serializeRecentRequests(requests.filter(({ agent }) => !agentId || agent === agentId))
  cli.printResult(options, result, () =>
    result.requests.length === 0
      ? [cli.t('diagnosis.noRequests')]
      : result.requests.flatMap(({ id, agent, time, query, skills }) => [
          query.replace(/\s+/g, ' ').slice(0, MAX_PREVIEW_CHARACTERS),
          `  ${id}  ${new Date(time).toLocaleString('sv')}  ${getAgentName(agent)}  ${cli.t(skills.length > 0 ? 'diagnosis.used' : 'diagnosis.usedNone', { names: skills })}`,
        ]),
  )
}

async function diagnoseSkill(cli: Cli, options: Options): Promise<Diagnosis> {
  const { skill: name, query, request: requestId, contextTokens } = options
  const hasOneRequest = requestId ? query === undefined : query?.trim() && options.agent
  if (!name?.trim() || !hasOneRequest) throw new UserFacingError('diagnosis.cli.usage')
  const namedAgents = options.agent ? [resolveAgentId(options.agent)] : []
  const scope = createLibraryScope([], { project: options.project, alsoAgents: namedAgents })
  await using services = openServices(cli, scope, { readsConversations: requestId !== undefined })
  const request = requestId ? await (await services.getConversationReader()).getRequest(requestId) : undefined
  const agentId = request?.agent ?? namedAgents[0] ?? ''
  const text = request?.text ?? query ?? ''
  setFlagsFromString(SINGLE_REQUEST_V8_FLAGS)
  services.getMatcher().prefetchRequest(text)
  const { state } = services.getLibrary()
  const agent = state.agents.find(({ id }) => id === agentId) ?? createDefaultAgentSetup(agentId)
  const { files } = state.checkContext
  const listing = computeListing(agent, state.skills, { project: state.projects[0], contextTokens, files })
  // An agent lists a plugin's skill under a qualified name.
  const listedSkills = [...listing.entries, ...listing.omitted]
    .filter((entry) => entry.name === name)
    .flatMap(({ skillId }) => state.byId.get(skillId) ?? [])
  const skill = selectClosestSkill(listing, [...listedSkills, ...findSkillsByNameOrPath(state, name)])
  if (!skill) {
    const values = { agent: agent.name, name }
    const plugin = listDisabledPlugins(agent, listing.project).find((candidate) =>
      listPluginSkillNames(candidate).some((skillName) =>
        [skillName, `${getPluginName(candidate)}:${skillName}`].includes(name),
      ),
    )
    const finding: CauseFinding = plugin
      ? createPluginFinding(getPluginName(plugin))
      : {
          cause: 'not-installed',
          evidence: 'files',
          message: createMessage('diagnosis.cli.noSkill', values),
          cure: 'install',
        }
    const title = createMessage(plugin ? 'diagnosis.title.disabled' : 'diagnosis.title.not-installed', values)
    return { ...finding, title, notes: [] }
  }
  using _statusReporter = reportMatcherStatus(cli, services.getMatcher())
  const service = await services.getDiagnosisService()
  return await service.diagnose({ agent, listing, skill }, text, requestId)
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'diagnose', cli.t('diagnosis.cli.about'))
    .option('--skill <name>', cli.t('diagnosis.cli.skill'))
    .option('--agent <id>', cli.t('diagnosis.cli.agent'))
    .option('--query <text>', cli.t('matching.option.query'))
    .option('--recent', cli.t('diagnosis.cli.recent'))
    .option('--request <id>', cli.t('diagnosis.cli.request'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--context-tokens <n>', cli.t('agents.sees.contextTokens'), parseTokenCount)
    .action(async (options: Options) => {
      if (options.recent) return printRecentRequests(cli, options)
      const result = serializeDiagnosis(await diagnoseSkill(cli, options), cli.t)
      cli.printResult(options, result, ({ message, notes, evidence }) => [
        ...message.split('\n'),
        ...notes,
        `(${cli.t(`diagnosis.evidence.${evidence}`)})`,
      ])
    })
}
