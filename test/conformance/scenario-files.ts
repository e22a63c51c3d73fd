import { createSkillMarkdown } from '../support/environment.ts'
import { REAL_AGENTS } from './real-agents.ts'

/** A complete test environment. Paths are relative to the home; the agent's working directory is `../project`. */
export interface Scenario {
  agent: string
  title: string
  tree: (environment) => object
  env?: (environment) => object
  /** The arguments of a `skilldesk fit` command to run first. Each skill after `--keep` must end up described in full. */
  fitArguments?: string[]
}

/**
 * Each skill's description is its path, so a listing shows which copy took precedence. `directory=name` overrides the
 * name.
 */
export const createSkillFiles = (...directories: string[]) =>
  Object.fromEntries(
    directories.map((entry) => {
      const [directory, name = directory.split('/').at(-1)] = entry.split('=')
      return [`${directory}/SKILL.md`, createSkillMarkdown(name, directory.slice(-50))]
    }),
  )

export function generateAgentSkills(agent, count, getDescription = (_index: number) => `${'word '.repeat(79)}wordy`) {
  const names = Array.from({ length: count }, (_, index) => `s${String(index).padStart(3, '0')}`)
  return Object.fromEntries(
    names.map((name, index) => [
      `${REAL_AGENTS[agent].root}/${name}/SKILL.md`,
      createSkillMarkdown(name, getDescription(index)),
    ]),
  )
}

export const createFourSkills = (root) => createSkillFiles(...['a', 'b', 'c', 'd'].map((name) => `${root}/${name}`))
