import { Upload } from 'lucide-react'
import { CHAT_SERVICE_NAMES, isChatApp, isInAccount, type ChatAppId } from '../../shared/agents/chat-apps.ts'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { applyChange } from '../changes/apply-change.ts'
import { reviewChange } from '../changes/review-change.tsx'
import type { MenuAction } from '../components/menu.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { translateMessage } from '../translate.ts'

export const findUpload = (skill: SkillSummary | undefined, agentId: AgentId) =>
  skill?.uploads?.find(({ appId }) => appId === agentId)

export const openSendDialog = async (appId: ChatAppId, skillIds: SkillId[]) =>
  (await import('./send-dialog.tsx')).showSendDialog(appId, skillIds)

export const openSwitchSteps = async (appId: ChatAppId, names: string[], isEnabled: boolean) =>
  (await import('./switch-steps-dialog.tsx')).showSwitchStepsDialog(appId, names, isEnabled)

/**
 * Shows the steps and resolves to true if only a chat app can make this switch for every one of `skillIds`. `agentIds`
 * defaults to all agents.
 */
export async function showStepsIfAppControlled(
  skillIds: readonly SkillId[],
  isEnabled: boolean,
  agentIds: readonly AgentId[] = useLibrary.getState().agents.map(({ id }) => id),
): Promise<boolean> {
  const skills = skillIds.flatMap((id) => useLibrary.getState().skills.get(id) ?? [])
  const uploads = skills.flatMap((skill) =>
    // Enabling also gives the skill to an agent that does not have it.
    agentIds.filter((id) => isEnabled || skill.agents.includes(id)).map((id) => findUpload(skill, id)),
  )
  const appId = uploads[0]?.appId
  if (!appId || !uploads.every((upload) => upload?.appId === appId && isInAccount(upload))) return false
  await openSwitchSteps(
    appId,
    skills.map(({ name }) => name),
    isEnabled,
  )
  return true
}

/** Resolves to the id of the editable original, or to undefined if it was not created. */
export async function makeSkillEditable(skillId: SkillId): Promise<SkillId | undefined> {
  const copy = await invokeRequest('previewEditableCopy', { skillId })
  return (await applyChange(copy.preview)).kind === 'applied' ? copy.skillId : undefined
}

export const compareWithAccountCopy = async (skillId: SkillId) =>
  reviewChange(await invokeRequest('previewAccountVersion', { skillId }), {
    intro: createMessage('chat.compare.intro'),
    confirmLabel: createMessage('chat.compare.confirm'),
  })

async function sendSkill(skill: SkillSummary, appId: ChatAppId): Promise<void> {
  if (!findUpload(skill, appId)) {
    const preview = await invokeRequest('previewEnablement', { skillIds: [skill.id], agentIds: [appId], on: true })
    if ((await applyChange(preview)).kind !== 'applied') return
  }
  await openSendDialog(appId, [skill.id])
}

/** A chat app has no project directory, so a project's skill is not offered. */
export function getSendActions(skill: SkillSummary): MenuAction[] {
  if (skill.readOnly || !skill.hasFile || skill.project) return []
  return useLibrary
    .getState()
    .agents.map(({ id }) => id)
    .filter(isChatApp)
    .map((appId) => ({
      label: translateMessage('chat.send', { app: CHAT_SERVICE_NAMES[appId] }),
      icon: Upload,
      run: () => sendSkill(skill, appId),
    }))
}
