import { createMessage } from '../../messages/message.ts'
import { SKILL_FILE_NAME } from '../../skill/skill.ts'
import type { Fix, SkillRule } from '../rule.ts'
import { createUnusableReport } from './unusable.ts'

const NOT_INSTRUCTIONS = /^(?:license|licence|changelog|contributing)/i

export const fileMissing: SkillRule = {
  id: 'file-missing',
  severity: 'error',
  needs: 'folder',
  description:
    'A folder holds files but no SKILL.md. A tip when its name, such as `_shared`, says that it is no skill.',
  check(ruleContext) {
    const report = createUnusableReport(ruleContext, 'no-skill-file')
    if (!report) return undefined
    const { path: directory, directoryName, files } = ruleContext.skill
    if (/^_|^(?:shared|common|assets|references|scripts|templates)$/i.test(directoryName)) {
      return { ...report, severity: 'tip' }
    }
    const archive = files.find((file) => /^[^/]+\.(?:zip|skill)$/i.test(file))
    if (archive) return { ...report, advice: 'check.file-missing.unpack', values: { file: archive } }
    const candidates = files.filter((file) => /^[^/]+\.md$/i.test(file) && !NOT_INSTRUCTIONS.test(file)).slice(0, 3)
    const choices = candidates.map((from): Fix => ({
      label: createMessage('check.fix.renameFile', { file: from }),
      steps: [{ kind: 'move-file', directory, from, to: SKILL_FILE_NAME }],
    }))
    return { ...report, choices }
  },
}
