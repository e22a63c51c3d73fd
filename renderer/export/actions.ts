import type { SkillId } from '../../shared/skill/skill.ts'
import { invokeRequest } from '../ipc-client.ts'
import { showSavedToast } from './saved-toast.ts'

export const exportSkills = async (skillIds: SkillId[], name?: string) =>
  (await import('./export-dialog.tsx')).showExportDialog(skillIds, name)

export const saveReport = async () => showSavedToast(await invokeRequest('saveReport', {}))
