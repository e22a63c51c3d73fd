import { removeExclusionSection } from '../../editor/exclusion-section.ts'
import { isManualOnly, getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { isPlaceholderDescription } from './description-placeholder.ts'
import { isVagueDescription } from './description-vague.ts'
import { isInSupportedLanguage, hasTriggerPhrase, TRIGGER_FIELDS, computeWeightedLength } from './wording.ts'

/** A longer description gives the model enough words to match a request, even without "use when". */
const MAX_SHORT_WEIGHTED_LENGTH = 80

export const descriptionNoTrigger: SkillRule = {
  id: 'description-no-trigger',
  severity: 'warning',
  impact: 'none',
  needs: 'fields',
  description:
    'The description has no word on when to use the skill. A warning when it is short too, and otherwise a tip.',
  check({ doc, agents }) {
    const { description, fields } = doc
    if (description === '' || hasTriggerPhrase(description) || !isInSupportedLanguage(description)) return undefined
    const hasOtherFinding =
      isPlaceholderDescription(description) || isVagueDescription(doc) || TRIGGER_FIELDS.some((key) => fields[key])
    if (hasOtherFinding || isManualOnly(doc)) return undefined
    const severity =
      computeWeightedLength(removeExclusionSection(description)) > MAX_SHORT_WEIGHTED_LENGTH ? 'tip' : 'warning'
    return { agents, severity, range: getFieldValueSpan(doc, 'description') }
  },
}
