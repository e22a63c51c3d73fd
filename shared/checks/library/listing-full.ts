import { getOverBudgetSkillNames, isOverBudget } from '../../agents/listing.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'

export const listingFull: LibraryRule = {
  id: 'listing-full',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description:
    "An agent's listing budget is full, so some skills lose their description or their place. One finding per agent.",
  check: ({ listings }) =>
    [...Map.groupBy(listings, ({ agent }) => agent)].flatMap(([agent, agentListings]): LibraryReport[] => {
      const listing = agentListings.find(isOverBudget)
      if (!listing) return []
      const affectedNames = getOverBudgetSkillNames(listing)
      const totalCount = listing.entries.length + listing.omitted.filter(({ reason }) => reason === 'no-room').length
      const values = {
        number: affectedNames.length,
        total: totalCount,
        names: formatTruncatedList(affectedNames),
        project: listing.project ?? '',
      }
      const projectMessageId = listing.project === undefined ? undefined : 'check.listing-full.project'
      return [{ skills: [], agents: [agent], about: agent, message: projectMessageId, values }]
    }),
}
