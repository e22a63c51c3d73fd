import { createMessage } from '../../messages/message.ts'
import type { SkillRule } from '../rule.ts'
import { computeContentImpact } from './agent-impact.ts'

export const encodingUtf16: SkillRule = {
  id: 'encoding-utf16',
  severity: 'error',
  needs: 'text',
  description: 'The file is UTF-16 with a byte-order mark, as Notepad\'s "Unicode" and Windows PowerShell save it.',
  check(ruleContext) {
    const { encoding, text } = ruleContext.doc
    if (encoding === 'utf-8') return undefined
    return {
      ...computeContentImpact(ruleContext),
      automaticFix: { label: createMessage('check.fix.saveAsUtf8'), decodedText: text.slice(1) },
    }
  },
}
