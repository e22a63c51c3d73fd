import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { Listing } from '../../../shared/agents/listing.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { getSkillReaders } from '../../../shared/skill/skill.ts'
import type { LibraryState } from '../../library/state.ts'

/** Installers write to this directory as if every agent read it. */
const SHARED_ROOT_PATTERN = /[\\/]\.agents[\\/]skills$/

/** Returns one message per `.agents/skills` directory that holds skills which the agent of `listing` does not have. */
export function describeUnsharedSkills({ agent, entries, omitted }: Listing, { skills }: LibraryState): Message[] {
  const knownNames = new Set([...entries, ...omitted].map(({ name }) => name))
  const unsharedSkills = skills.flatMap((skill) => {
    const location = skill.locations.find(
      ({ root, insideSkill }) => !insideSkill && SHARED_ROOT_PATTERN.test(root.path),
    )
    if (!location || skill.source.kind !== 'file' || getSkillReaders(skill).includes(agent)) return []
    const { name } = getSkillDocument(skill)
    return knownNames.has(name) ? [] : { name, directory: location.root.path }
  })
  return [...Map.groupBy(unsharedSkills, ({ directory }) => directory)].map(([directory, group]) =>
    createMessage('agents.sees.notShared', {
      agent: getAgentName(agent),
      id: agent,
      directory,
      names: formatTruncatedList(group.map(({ name }) => name)),
    }),
  )
}
