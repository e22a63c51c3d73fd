import type { SkillMetadata } from '../../shared/matching/matching.ts'
import { memoize } from '../../shared/memoize.ts'

const normalizeText = (text: string) => text.normalize('NFKC').toLowerCase()
const getSearchableText = memoize(({ name, description }: SkillMetadata) => normalizeText(`${name} ${description}`))

export function matchesSearchTerms(skill: SkillMetadata | undefined, search: string): boolean {
  if (!skill || !search) return skill !== undefined
  return normalizeText(search)
    .split(/\s+/)
    .every((term) => getSearchableText(skill).includes(term))
}
