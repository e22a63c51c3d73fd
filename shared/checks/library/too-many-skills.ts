import { isOverBudget } from '../../agents/listing.ts'
import type { LibraryRule } from '../rule.ts'

/** A heuristic, not a measured limit: well above the few dozen skills that fit the agents' listing budgets. */
const MAX_SKILLS = 100

export const tooManySkills: LibraryRule = {
  id: 'too-many-skills',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description: 'An agent lists over 100 skills. One finding for all such agents.',
  check({ listings }) {
    const oversizedListings = listings.filter(({ entries }) => entries.length > MAX_SKILLS)
    if (oversizedListings.length === 0) return []
    const agents = [...new Set(oversizedListings.map(({ agent }) => agent))]
    // `listing-full` or `names-only` already has a card for such a listing.
    const hasOtherCard = oversizedListings.every((listing) => listing.namesOnly || isOverBudget(listing))
    return [
      {
        skills: [],
        agents,
        impact: hasOtherCard ? 'none' : undefined,
        values: { number: Math.max(...oversizedListings.map(({ entries }) => entries.length)) },
      },
    ]
  },
}
