import { removeExclusionSection } from '../../editor/exclusion-section.ts'
import type { SkillDocument } from '../../skill/document.ts'
import { formatQuote } from '../excerpt.ts'
import { isManualOnly, getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { isPlaceholderDescription } from './description-placeholder.ts'
import { isInSupportedLanguage, countSpecificWords, computeWeightedLength } from './wording.ts'

const MAX_VAGUE_LENGTH = 160

/**
 * "Helps with documents" has one specific word and names no task. A description needs two specific words, or three if
 * its weighted length exceeds 50.
 */
export function isVagueDescription({ description: fullDescription, name }: SkillDocument): boolean {
  const description = removeExclusionSection(fullDescription)
  if (description === '' || description.length > MAX_VAGUE_LENGTH || !isInSupportedLanguage(description)) return false
  const normalizeText = (text: string) => text.toLowerCase().replace(/\bskill\b|[\s_.。-]/g, '')
  if (normalizeText(description) === normalizeText(name)) return true
  return countSpecificWords(description) < (computeWeightedLength(description) > 50 ? 3 : 2)
}

export const descriptionVague: SkillRule = {
  id: 'description-vague',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description:
    'The description only repeats the name, or has next to no word beyond the likes of "helps" and "各种任务".',
  check({ doc, agents }) {
    if (!isVagueDescription(doc) || isPlaceholderDescription(doc.description) || isManualOnly(doc)) return undefined
    return { agents, values: { text: formatQuote(doc.description) }, range: getFieldValueSpan(doc, 'description') }
  },
}
