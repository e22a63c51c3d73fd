import type { ChangeStep } from '../../changes/change.ts'
import { createMessage } from '../../messages/message.ts'
import { SKILL_FILE_NAME } from '../../skill/skill.ts'
import type { SkillRule } from '../rule.ts'
import { getSkillFileName } from '../rule-context.ts'

export const fileName: SkillRule = {
  id: 'file-name',
  severity: 'error',
  needs: 'file',
  description: 'The file is called `skill.md`, `SKILL.md.txt` or the like.',
  check({ skill, agents }) {
    const file = getSkillFileName(skill)
    if (skill.isStandaloneFile || file === SKILL_FILE_NAME) return undefined
    const steps: ChangeStep[] = [{ kind: 'move-file', directory: skill.path, from: file, to: SKILL_FILE_NAME }]
    return { agents, values: { file }, automaticFix: { label: createMessage('check.fix.renameFile', { file }), steps } }
  },
}
