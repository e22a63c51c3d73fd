/** Declared outside `agents/`, which depends on `skill/`, because a skill root lists the agents that scan it. */
export type AgentId = string

/** An agent of an added home directory has the id `KIND@HOME`, such as `codex@Ubuntu`. */
export const qualifyAgentId = (kind: AgentId, homeName: string): AgentId => `${kind}@${homeName}`

/** Returns the id of the agent's program. Use it to look up or compare behavior, which is the same in every home. */
export function getAgentKind(id: AgentId): AgentId {
  const separatorIndex = id.indexOf('@')
  return separatorIndex < 0 ? id : id.slice(0, separatorIndex)
}

/** Returns undefined for an agent of the user's own home directory. */
export const getAgentHomeName = (id: AgentId) => id.slice(getAgentKind(id).length + 1) || undefined
