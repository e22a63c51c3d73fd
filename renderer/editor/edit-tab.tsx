import type { SkillSummary } from '../../shared/ipc/library.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { FileEditor } from './file-editor.tsx'

export function EditTab({ skill }: { skill: SkillSummary }) {
  return <FileEditor key={skill.id} skill={skill} file={SKILL_FILE_NAME} />
}
