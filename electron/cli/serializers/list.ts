import type { AgentId } from '../../../shared/agents/agent.ts'

interface SkillListEntry {
  readonly name: string
  readonly path: string
  readonly description: string
  readonly agents: readonly AgentId[]
}

export const serializeSkillList = (skills: readonly SkillListEntry[]) => ({
  skills: skills.map(({ name, path, description, agents }) => ({ name, path, description, agents })),
})
