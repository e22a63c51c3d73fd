import { isSpecName } from '../../skill/limits.ts'
import { getFieldValueSpan } from '../fields.ts'
import { findRejectingAgents } from '../loading/agent-impact.ts'
import type { SkillRule } from '../rule.ts'
import { NAME_REJECTION_CAUSES } from './name-refused.ts'
import { createRenameChoices } from './names.ts'

export const nameDiffersFromFolder: SkillRule = {
  id: 'name-differs-from-folder',
  severity: 'tip',
  needs: 'fields',
  description: "The name is not the folder's name. All tested agents load it, but Claude Code goes by the folder.",
  check(ruleContext) {
    const { skill, doc } = ruleContext
    const directoryNames = [skill.directoryName, ...skill.locations.map(({ segments }) => segments.at(-1))]
    if (skill.isStandaloneFile || directoryNames.includes(doc.name) || !isSpecName(doc.name)) return undefined
    if (findRejectingAgents(ruleContext, NAME_REJECTION_CAUSES).length > 0) return undefined
    const values = { name: doc.name, folder: skill.directoryName }
    return { values, range: getFieldValueSpan(doc, 'name'), choices: createRenameChoices(ruleContext) }
  },
}
