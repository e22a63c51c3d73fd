import type { SkillDocument } from '../../skill/document.ts'
import type { SkillRule } from '../rule.ts'
import { computeContentImpact } from './agent-impact.ts'
import { getDecodingCandidates } from './decoding-candidates.ts'

export const fileNotText: SkillRule = {
  id: 'file-not-text',
  severity: 'error',
  needs: 'folder',
  description: 'SKILL.md is a Word file, an archive, rich text or other binary data under that name.',
  check(ruleContext) {
    const { skill, doc } = ruleContext
    const isBinary = doc.encoding === 'binary' && getDecodingCandidates(skill).length === 0
    return isBinary || isRichText(doc) ? computeContentImpact(ruleContext) : undefined
  },
}

/** RTF, the default format of TextEdit and WordPad. */
export const isRichText = ({ text }: SkillDocument) => text.startsWith('{\\rtf')
