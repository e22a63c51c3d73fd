import type { SkillUsage } from '../../features/usage/usage-service.ts'

export const serializeUsage = (skills: readonly SkillUsage[]) => ({
  skills: skills.map(({ name, path, useCount, agents }) => ({
    name,
    path,
    uses: useCount,
    agents: agents.map(({ agent, agentName, uses, lastUsed, since, estimate }) => ({
      agent,
      agentName,
      uses,
      lastUsed,
      since,
      estimate,
    })),
  })),
})
