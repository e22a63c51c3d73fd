import { createMessage } from '../../messages/message.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { Fix, LibraryRule } from '../rule.ts'
import { findUnreachableSkills, type UnreachableSkill } from './unreachable-skills.ts'

/** Moves the link to the agent's last user root that accepts links, unless a skill occupies its name there. */
function createRelinkFixes({ skill, location, agents }: UnreachableSkill, library: LibraryCheckContext): Fix[] {
  const root = library.agents
    .find(({ id }) => agents.includes(id))
    ?.roots.findLast(({ kind, linkScope }) => kind === 'user' && !linkScope)
  if (!root || !location.isLink || location.root.project) return []
  const path = [root.path, location.segments.at(-1)].join(root.path.startsWith('/') ? '/' : '\\')
  if (library.skills.some(({ locations }) => locations.some((other) => other.path === path))) return []
  return [
    {
      label: createMessage('check.fix.relink', { path: root.path }),
      steps: [
        { kind: 'remove-link', path: location.path },
        { kind: 'create-link', path, directory: skill.path },
      ],
    },
  ]
}

export const linkRefused: LibraryRule = {
  id: 'link-refused',
  severity: 'error',
  needs: 'library',
  description: 'The skill is linked from a folder in which OpenClaw refuses links that lead outside.',
  check: (library) =>
    findUnreachableSkills('link-refused', library.skills)
      // In a shared directory, the link is there for the other agents.
      .filter(({ location, agents }) => location.root.readers.length === agents.length)
      .map((unreachable) => ({
        skills: [unreachable.skill],
        agents: unreachable.agents,
        values: { path: unreachable.location.path },
        choices: createRelinkFixes(unreachable, library),
      })),
}
