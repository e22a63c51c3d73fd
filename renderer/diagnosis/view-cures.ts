import { getAgentName } from '../../shared/agents/catalog.ts'
import { isChatApp } from '../../shared/agents/chat-apps.ts'
import type { DiagnosisQuery, DiagnosisView } from '../../shared/ipc/diagnosis.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { openSendDialog, openSwitchSteps } from '../chat-apps/actions.ts'
import { showToast } from '../components/toast.tsx'
import { openCopySkillDialog, openRenameSkillDialog } from '../editor/skill-actions.tsx'
import { openFitDialog } from '../fit/actions.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { openSkill } from '../navigation.ts'
import { translateMessage } from '../translate.ts'

/** Runs a cure that has no preview. Resolves to true if it applied a change, which can then be checked. */
export async function runViewCure(
  { cure, skillId }: DiagnosisView,
  { agentId, projectId, text }: DiagnosisQuery,
  closeDialog: () => void,
): Promise<boolean> {
  const skill = useLibrary.getState().skills.get(skillId)
  if (!skill) return false
  if (cure === 'fit') return openFitDialog({ agentId, projectId, pinnedIds: [skillId] })
  if (cure === 'retry') {
    const retryText = translateMessage('diagnosis.retryText', { name: skill.name, request: text })
    await invokeRequest('copyText', { text: retryText })
    showToast(createMessage('diagnosis.copied', { agent: getAgentName(agentId) }))
    return false
  }
  closeDialog()
  if (cure === 'send' && isChatApp(agentId)) await openSendDialog(agentId, [skillId])
  else if (cure === 'enable-in-app' && isChatApp(agentId)) await openSwitchSteps(agentId, [skill.name], true)
  else if (cure === 'rename') await openRenameSkillDialog(skillId)
  else if (cure === 'copy-skill') await openCopySkillDialog(skill)
  else openSkill(skillId, cure === 'edit-skill' ? 'edit' : 'overview')
  return false
}
