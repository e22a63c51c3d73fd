import type { Listing } from '../../agents/listing.ts'
import { memoize } from '../../memoize.ts'
import { getSkillDocument } from '../../skill/document.ts'
import { getSkillReaders, type Skill } from '../../skill/skill.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { getSkillGroups } from './skill-groups.ts'
import { getCandidateSkillNames, getSkillReferences } from './skill-references.ts'

export const stripPluginPrefix = (name: string) => name.slice(name.lastIndexOf(':') + 1)

const getLibrarySkillNames = memoize(
  ({ skills }: LibraryCheckContext) =>
    new Set(
      skills.flatMap((skill) =>
        skill.source.kind === 'file' ? [getSkillDocument(skill).name, skill.directoryName] : [],
      ),
    ),
)

/** Maps each skill name that an agent can be told to use to true if it is available, or false if it is disabled. */
const getAvailabilityByName = memoize(({ rows, omitted }: Listing) => {
  const unlistedSkills = omitted.filter(
    ({ reason }) => !['cannot-load', 'out-of-reach', 'plugin-entry'].includes(reason),
  )
  return new Map([
    ...unlistedSkills.map(({ name, reason }) => [stripPluginPrefix(name), reason !== 'switched-off'] as const),
    ...rows.flatMap(({ name, alias }) =>
      [name, alias ?? name].map((candidateName) => [stripPluginPrefix(candidateName), true] as const),
    ),
  ])
})

const AVAILABILITY_CONDITION =
  /\b(?:if|when)\b.{0,120}\b(?:available|installed|present)\b|(?:如果|若).{0,60}(?:可用|已安装)/i

/** Whether any line of `text` makes the use of skill `name` conditional on its availability. */
export const isDeclaredOptional = (text: string, name: string) =>
  text.split('\n').some((line) => line.includes(name) && AVAILABILITY_CONDITION.test(line.slice(0, 500)))

function reportUnmetReferences(skill: Skill, library: LibraryCheckContext): LibraryReport[] {
  const doc = getSkillDocument(skill)
  const isPrefixedSibling = (name: string) =>
    getCandidateSkillNames(doc, name).some(
      (candidateName) => candidateName !== name && getLibrarySkillNames(library).has(candidateName),
    )
  const references = getSkillReferences(doc).filter(({ name }) => !isPrefixedSibling(name))
  // A skill that is checked in isolation has no siblings to resolve references against.
  if (references.length === 0 || skill.locations.every(({ segments }) => segments.length === 0)) return []
  const listings = getSkillGroups(library).flatMap(({ listing, names }) =>
    listing && names.has(skill.id) ? [listing] : [],
  )
  const findListingsMissingSkill = (name: string) =>
    listings.filter((listing) => getAvailabilityByName(listing).get(name) !== true)
  const hasNoReaders = getSkillReaders(skill).length === 0
  const unmetReferences = references.filter(({ name }) =>
    hasNoReaders ? !getLibrarySkillNames(library).has(name) : findListingsMissingSkill(name).length > 0,
  )
  const requiredReferences = unmetReferences.filter(
    ({ isRequired, name }) => isRequired && !isDeclaredOptional(doc.body, name),
  )
  const requiredReference = requiredReferences.find(({ isBlocking }) => isBlocking) ?? requiredReferences[0]
  const reportedReference = requiredReference ?? unmetReferences[0]
  if (!reportedReference) return []
  const agents = [...new Set(findListingsMissingSkill(reportedReference.name).map(({ agent }) => agent))]
  const isDisabled = findListingsMissingSkill(reportedReference.name).some(
    (listing) => getAvailabilityByName(listing).get(reportedReference.name) === false,
  )
  const names = [...new Set([reportedReference, ...unmetReferences].map(({ name }) => name))]
  return [
    {
      skills: [skill],
      agents,
      severity: requiredReference ? undefined : 'tip',
      // A disabled skill was installed together with its caller, and one switch restores it.
      impact: reportedReference.isBlocking || isDisabled ? undefined : 'none',
      cause: reportedReference.name,
      message: isDisabled ? 'check.needs-other-skill.off' : hasNoReaders ? 'check.needs-other-skill.unread' : undefined,
      values: { name: reportedReference.name, names: formatTruncatedList(names) },
      about: names.toSorted().join(),
      range: reportedReference,
    },
  ]
}

export const needsOtherSkill: LibraryRule = {
  id: 'needs-other-skill',
  severity: 'warning',
  impact: 'execution',
  needs: 'library',
  description:
    'The instructions hand work to a skill that the agent lacks or has turned off. A tip when they only point to it.',
  check: (library) =>
    library.skills
      .filter((skill) => getSkillReferences(getSkillDocument(skill)).length > 0)
      .flatMap((skill) => reportUnmetReferences(skill, library)),
}
