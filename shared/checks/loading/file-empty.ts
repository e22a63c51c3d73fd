import type { SkillDocument } from '../../skill/document.ts'
import type { SkillRule } from '../rule.ts'
import { computeContentImpact } from './agent-impact.ts'

export const fileEmpty: SkillRule = {
  id: 'file-empty',
  severity: 'error',
  needs: 'text',
  description: 'SKILL.md holds no text.',
  check: (ruleContext) => (isEmptyDocument(ruleContext.doc) ? computeContentImpact(ruleContext) : undefined),
}

export const isEmptyDocument = ({ text }: SkillDocument) => !/\S/.test(text)
