import type { ChangeStep } from '../../changes/change.ts'
import { createMessage } from '../../messages/message.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getSkillScripts, createSourceRange } from '../texts.ts'
import { findDirectInvocation } from './script-not-executable.ts'

const [CARRIAGE_RETURN, LINE_FEED] = [13, 10]

export const scriptWindowsLineEnds: SkillRule = {
  id: 'script-windows-line-ends',
  severity: 'warning',
  impact: 'execution',
  needs: 'file',
  description:
    'A shell script, or a script with a `#!` line, has Windows line ends. A tip where that does not stop it here.',
  check(ruleContext) {
    const { skill, doc, context } = ruleContext
    const crlfScripts = getSkillScripts(ruleContext).filter(
      ({ text, language }) =>
        (language === 'shell' || text.startsWith('#!')) && /^[^\n]*\r\n/.test(text) && !text.includes('\0'),
    )
    const [firstScript] = crlfScripts
    if (!firstScript) return undefined
    const steps = crlfScripts.flatMap(({ file }): ChangeStep[] => {
      const base = context.files.readBytes(skill, file)
      const bytes = base?.filter((byte, index) => byte !== CARRIAGE_RETURN || base[index + 1] !== LINE_FEED)
      return base && bytes ? [{ kind: 'write', directory: skill.path, file, bytes, base }] : []
    })
    const failsOnHost =
      context.platform !== 'win32' &&
      crlfScripts.some((script) => script.language === 'shell' || findDirectInvocation(doc, script) !== undefined)
    return {
      severity: failsOnHost ? undefined : 'tip',
      cause: 'line-endings',
      values: { files: formatTruncatedList(crlfScripts.map(({ file }) => file)) },
      range: createSourceRange(firstScript, 0, firstScript.text.indexOf('\r')),
      automaticFix: { label: createMessage('check.fix.lineEnds'), steps },
    }
  },
}
