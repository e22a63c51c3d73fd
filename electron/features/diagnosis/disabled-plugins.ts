import path from 'node:path'
import { getAgentSettings, type AgentSetup, type PluginSwitch } from '../../../shared/agents/agent.ts'
import type { CauseFinding } from '../../../shared/diagnosis/diagnosis.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { listVisiblePaths, pathExists } from '../../library/agents/locations.ts'

export const listDisabledPlugins = (agent: AgentSetup, project?: string) =>
  getAgentSettings(agent, project).disabledPlugins ?? []

export const findDisabledPlugin = (agent: AgentSetup, project: string | undefined, { locations }: Skill) =>
  listDisabledPlugins(agent, project).find(({ roots }) =>
    roots.some((root) => locations.some((location) => location.root.path === root.path)),
  )

/** Returns the directory names of the skills. The library does not scan a plugin that no scope enables. */
export function listPluginSkillNames({ roots }: PluginSwitch): string[] {
  const directories = roots.flatMap((root) => [root.path, ...listVisiblePaths(root.path)])
  return [...new Set(directories)]
    .filter((directory) => pathExists(path.join(directory, SKILL_FILE_NAME)))
    .map((directory) => path.basename(directory))
}

export const createPluginFinding = (plugin: string): CauseFinding => ({
  cause: 'disabled',
  evidence: 'files',
  message: createMessage('diagnosis.pluginOff', { plugin }),
  cure: 'enable-plugin',
})
