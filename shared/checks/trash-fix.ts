import { createMessage } from '../messages/message.ts'
import type { Skill } from '../skill/skill.ts'
import type { Fix } from './rule.ts'

export function createTrashFix(skill: Skill): Fix {
  const label = createMessage('check.fix.trash', { path: skill.path })
  return { label, steps: [{ kind: 'trash-folder', directory: skill.path }] }
}
