import { getAgentSettings } from '../../../shared/agents/agent.ts'
import { createDefaultAgentSetup, resolveAgentId } from '../../../shared/agents/catalog.ts'
import { CHAT_SERVICE_NAMES, isChatApp } from '../../../shared/agents/chat-apps.ts'
import { computeListing } from '../../../shared/agents/listing.ts'
import { findMisreadSkillIds } from '../../../shared/agents/misread.ts'
import { formatListing } from '../../../shared/agents/presentation.ts'
import { createBudgetMessage, createEvidenceMessage, createListingSummary } from '../../../shared/agents/messages.ts'
import { describeUnsharedSkills } from '../../features/agents/unshared-skills.ts'
import type { DefineCommand } from '../cli.ts'
import { openLibrary } from '../open-library.ts'
import { serializeListing } from '../serializers/sees.ts'
import { parseTokenCount } from '../token-count.ts'

interface Options {
  readonly json?: boolean
  readonly project?: string
  readonly contextTokens?: number
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'sees <agent>', cli.t('agents.sees'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--context-tokens <n>', cli.t('agents.sees.contextTokens'), parseTokenCount)
    .action((agentArgument: string, options: Options) => {
      const id = resolveAgentId(agentArgument)
      const { state } = openLibrary(cli, [], { ...options, alsoAgents: [id] })
      const { agents, skills, byId, projects, checkContext } = state
      const agent = agents.find((candidate) => candidate.id === id) ?? createDefaultAgentSetup(id)
      const [project] = projects
      const listing = computeListing(agent, skills, { ...options, project, files: checkContext.files })
      for (const file of getAgentSettings(agent, project).unreadableFiles ?? [])
        cli.writeStderr(cli.t('agents.unreadable', { file }))
      if (isChatApp(id)) cli.writeStderr(cli.t('chat.listingNote', { app: CHAT_SERVICE_NAMES[id] }))

      const { budget } = listing
      cli.printResult(options, serializeListing(listing, state, cli.t), ({ leftOut: omittedSkills, blocked }) => [
        ...(listing.rows.length > 0 ? [formatListing(listing), ''] : []),
        ...(omittedSkills.length > 0 ? [cli.t('agents.leftOut', { count: omittedSkills.length })] : []),
        ...omittedSkills.flatMap(({ name, path, message }) => [`  ${name}: ${message}`, `    ${path}`]),
        ...(omittedSkills.length > 0 ? [''] : []),
        ...(blocked.length > 0
          ? [
              cli.t('agents.sees.blocked', { count: blocked.length }),
              ...blocked.map(({ name, message }) => `  ${name}: ${message}`),
              '',
            ]
          : []),
        ...describeUnsharedSkills(listing, state).map((message) => cli.t(message)),
        cli.t(createListingSummary(listing, findMisreadSkillIds(listing, byId).size)),
        cli.t(createBudgetMessage(listing)),
        ...(budget.contextTokens
          ? [cli.t('agents.sees.assumes', { tokens: budget.contextTokens.toLocaleString('en') })]
          : []),
        ...(listing.rows.some(({ kind }) => kind === 'built-in') ? [cli.t('agents.builtInWords')] : []),
        cli.t(createEvidenceMessage(agent)),
      ])
    })
}
