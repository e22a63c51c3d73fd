import type { Listing } from '../../agents/listing.ts'
import type { LibraryRule } from '../rule.ts'

export const namesOnly: LibraryRule = {
  id: 'names-only',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description: 'An agent shows its model only the names of skills, as Codex does by default. One finding per agent.',
  check({ listings }) {
    const hasUserSkills = ({ entries }: Listing) => entries.some(({ root }) => root.kind !== 'built-in')
    const agents = new Set(
      listings.filter((listing) => listing.namesOnly && hasUserSkills(listing)).map(({ agent }) => agent),
    )
    return [...agents].map((agent) => ({ skills: [], agents: [agent], about: agent }))
  },
}
