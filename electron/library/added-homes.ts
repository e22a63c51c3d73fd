// A home directory that the user added, such as a WSL distribution's, is discovered like a second computer.
import path from 'node:path'
import { qualifyAgentId } from '../../shared/agent-id.ts'
import { getAgentName } from '../../shared/agents/catalog.ts'
import type { Finding } from '../../shared/checks/finding.ts'
import type { AddedHome, Root, Skill } from '../../shared/skill/skill.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { isWithin, parseWslPath } from '../platform/paths.ts'
import { discoverAgents, type Discovery } from './agents/discover.ts'
import { isChatApp } from '../../shared/agents/chat-apps.ts'

/** With an agent's id, it must fit the 64 characters that requests accept. */
const MAX_HOME_NAME_CHARACTERS = 32

/** Returns the name of the WSL distribution or of the directory, with a number if `existingHomes` has that name. */
export function createHomeName(directory: string, existingHomes: readonly AddedHome[]): string {
  const baseName = (parseWslPath(directory)?.distribution ?? (path.basename(directory) || directory)).slice(
    0,
    MAX_HOME_NAME_CHARACTERS,
  )
  let name = baseName
  for (let suffix = 2; existingHomes.some((home) => home.name === name); suffix++) name = `${baseName} ${suffix}`
  return name
}

/** The environment variables of this process, such as `CODEX_HOME`, do not apply to `home`. */
export function discoverAddedHome(host: HostEnvironment, home: AddedHome): Discovery {
  const platform = parseWslPath(home.path) ? 'linux' : host.platform
  const discovery = discoverAgents(
    { ...host, home: home.path, env: {}, platform, addedHomeName: home.name },
    { projects: [] },
  )
  const qualifyId = (id: string) => qualifyAgentId(id, home.name)
  return {
    ...discovery,
    // A chat app's skills belong to an account, not to a home directory.
    agents: discovery.agents
      .filter(({ id }) => !isChatApp(id))
      .map((agent) => {
        const { capabilities } = agent.settings
        // The programs and variables of that system are unknown.
        const settings = { ...agent.settings, capabilities: capabilities && { platform } }
        return { ...agent, id: qualifyId(agent.id), name: getAgentName(qualifyId(agent.id)), settings }
      }),
    roots: discovery.roots
      .filter(({ readers }) => !readers.some(isChatApp))
      .map((root) => ({ ...root, home, readers: root.readers.map(qualifyId) })),
    instructionFiles: [],
  }
}

export const listAddedHomes = (roots: readonly Root[]): AddedHome[] => [
  ...new Map(roots.flatMap(({ home }) => (home ? [[home.path, home] as const] : []))).values(),
]

/** Returns the innermost of `homes` that contains the real path `location`. */
export const findAddedHome = (homes: readonly AddedHome[], location: string) =>
  homes.filter((home) => isWithin(home.path, location)).sort((a, b) => b.path.length - a.path.length)[0]

/** A link between two homes would dangle for the system that owns it, which names the other home differently. */
export function canLinkInto(roots: readonly Root[], root: Root, targetPath: string): boolean {
  return findAddedHome(listAddedHomes(roots), targetPath)?.path === root.home?.path
}

/** These rules compare a skill with this computer's programs and operating system. */
const HOST_RULE_IDS = new Set(['program-missing', 'program-undeclared', 'command-for-other-system'])

export function excludeHostFindings(skill: Skill, findings: readonly Finding[]): readonly Finding[] {
  return skill.locations.every(({ root }) => root.home)
    ? findings.filter(({ rule }) => !HOST_RULE_IDS.has(rule))
    : findings
}
