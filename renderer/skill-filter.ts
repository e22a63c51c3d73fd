import { useMemo } from 'react'
import { create } from 'zustand'
import type { SkillSummary } from '../shared/ipc/library.ts'
import { memoize } from '../shared/memoize.ts'
import { useLibrary, type LibraryView } from './library.ts'
import { navigateTo } from './navigation.ts'
import { getSetNamesBySkill, useLabels } from './labels.ts'
import { useT } from './translate.ts'
import { useIpcQuery } from './use-ipc-query.ts'
import { isUploadNeeded } from '../shared/agents/chat-apps.ts'

const MAX_SEARCH_CHARACTERS = 200
const MAX_SEARCH_WORDS = 20

/** `filterId` is `all`, `problems`, `editable`, an agent id, or `set:<name>`. */
export const DEFAULT_FILTER = { search: '', filterId: 'all', shouldFocus: false }
/** A module-level store, so the search persists when the user navigates to another screen. */
export const useSkillFilter = create(() => DEFAULT_FILTER)

export function focusSearch(): void {
  navigateTo({ screen: 'skills' })
  useSkillFilter.setState({ shouldFocus: true })
}

let collator: Intl.Collator | undefined
let lastSortedSkills: readonly SkillSummary[] = []

export const getSortedSkills = memoize((skills: LibraryView['skills']) => {
  const { compare } = (collator ??= new Intl.Collator(undefined, { numeric: true }))
  // Starting from the previous order gives the sort nearly sorted input.
  const unchangedSkills = lastSortedSkills.filter((skill) => skills.get(skill.id) === skill)
  const orderedSkills = [...new Set([...unchangedSkills, ...skills.values()])].sort(
    (a, b) => compare(a.name, b.name) || (a.location < b.location ? -1 : 1),
  )
  return (lastSortedSkills = orderedSkills)
})

export const parseSearchWords = (search: string) =>
  search.toLowerCase().slice(0, MAX_SEARCH_CHARACTERS).split(/\s+/).filter(Boolean).slice(0, MAX_SEARCH_WORDS)

export const containsAllWords = (lowerCaseText: string, words: readonly string[]) =>
  words.every((word) => lowerCaseText.includes(word))

const getSearchFields = memoize(({ name, description }: SkillSummary) => ({
  name: name.toLowerCase(),
  nameAndDescription: `${name} ${description}`.toLowerCase(),
}))

/** Returns the skills that match `search`: name matches first, then description matches, then body matches. */
export function useSkillSearch(search: string): SkillSummary[] {
  const orderedSkills = useLibrary((view) => getSortedSkills(view.skills))
  const words = useMemo(() => parseSearchWords(search), [search])
  const { data: bodyMatchIds } = useIpcQuery('searchInstructions', { words }, { keepsPreviousData: true })
  return useMemo(() => {
    if (words.length === 0) return orderedSkills
    const bodyMatchIdSet = new Set(bodyMatchIds)
    const tiers: [SkillSummary[], SkillSummary[], SkillSummary[]] = [[], [], []]
    for (const skill of orderedSkills) {
      const { name, nameAndDescription } = getSearchFields(skill)
      if (containsAllWords(nameAndDescription, words)) tiers[containsAllWords(name, words) ? 0 : 1].push(skill)
      else if (bodyMatchIdSet.has(skill.id)) tiers[2].push(skill)
    }
    return tiers.flat()
  }, [orderedSkills, words, bodyMatchIds])
}

interface FilterOption {
  readonly value: string
  readonly label: string
  matchesSkill(skill: SkillSummary): boolean
}

function useFilterOptions(): FilterOption[] {
  const t = useT()
  const agents = useLibrary((view) => view.agents)
  const labels = useLabels()
  return useMemo(() => {
    const createOption = (value: string, label: string, matchesSkill: FilterOption['matchesSkill']) => ({
      value,
      label,
      matchesSkill,
    })
    return [
      createOption('all', t('skills.show.all'), () => true),
      createOption(
        'problems',
        t('skills.show.problems'),
        ({ status, uploads = [] }) => status !== 'fine' || uploads.some(isUploadNeeded),
      ),
      createOption('editable', t('skills.show.editable'), ({ readOnly }) => !readOnly),
      ...agents.map(({ id, name }) => createOption(id, name, (skill) => skill.agents.includes(id))),
      ...labels.sets.map(({ name }) =>
        createOption(
          `set:${name}`,
          t('sets.filter', { name }),
          ({ id }) => getSetNamesBySkill(labels).get(id)?.includes(name) ?? false,
        ),
      ),
    ]
  }, [t, agents, labels])
}

/**
 * Returns the skills that match the search and the filter. A filter whose set or agent no longer exists matches
 * all skills.
 */
export function useFilteredSkills() {
  const { search, filterId } = useSkillFilter()
  const options = useFilterOptions()
  const searchResults = useSkillSearch(search)
  const selectedOption = options.find(({ value }) => value === filterId)
  const matches = useMemo(
    () => searchResults.filter((skill) => selectedOption?.matchesSkill(skill) ?? true),
    [searchResults, selectedOption],
  )
  return { matches, options, filterId: selectedOption ? filterId : DEFAULT_FILTER.filterId }
}
