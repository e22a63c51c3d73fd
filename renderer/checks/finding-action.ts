import type { Finding } from '../../shared/checks/finding.ts'
import { isInScript, isScriptLint } from '../../shared/checks/inbox-policy.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { enableCodexDescriptions } from '../agents/codex-descriptions.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openCopySkillDialog } from '../editor/skill-actions.tsx'
import { openEnablementDialog } from '../enablement/actions.ts'
import { openFitDialog } from '../fit/actions.tsx'
import { useLibrary } from '../library.ts'
import { navigateTo, openSkill } from '../navigation.ts'
import { openSplitDialog } from '../restructuring/actions.tsx'
import { copyAgentRequest } from './copy-request.ts'
import { getAgentKind } from '../../shared/agent-id.ts'

export interface FindingAction {
  readonly label: Message
  run(): unknown
}

async function fixFinding({ key }: Finding): Promise<void> {
  const [{ chooseAndApplyFix }, previews] = await Promise.all([
    import('./choose-fix.tsx'),
    invokeRequest('previewFixes', { findingKey: key }),
  ])
  await chooseAndApplyFix(previews)
}

export async function fixAllFindings(): Promise<void> {
  const canFix = [...useLibrary.getState().inbox.values()].some((finding) => finding.fix === 'automatic')
  if (canFix) await reviewChange(await invokeRequest('previewFixAll', {}))
  else showToast(createMessage('inbox.nothingToFix'))
}

export function getSecondaryAction(finding: Finding): FindingAction | undefined {
  const [a, b] = finding.skillIds
  if (a && isInScript(finding))
    return { label: createMessage('finding.openCode'), run: () => openSkill(a, 'files', finding.location) }
  if (!a || !b) return undefined
  const openComparison = async () => (await import('../history/compare-skills.tsx')).showSkillComparison(a, b)
  return { label: createMessage('finding.compare'), run: openComparison }
}

/**
 * Returns the primary action for `finding`: its fix if it has one, otherwise navigation to the view where the user can
 * fix it.
 */
export function getPrimaryAction(finding: Finding, t: Translate): FindingAction {
  const { location, skillIds, agents } = finding
  if (finding.fix) return { label: createMessage(`finding.fix.${finding.fix}`), run: () => fixFinding(finding) }
  if (finding.rule === 'names-only' && getAgentKind(agents[0] ?? '') === 'codex')
    return { label: createMessage('agents.showDescriptions'), run: () => enableCodexDescriptions(agents[0]) }
  if (finding.rule === 'listing-full' || finding.rule === 'names-only') {
    const run = async () => void openFitDialog(await invokeRequest('findOverBudgetScope', { agentId: agents[0] ?? '' }))
    return { label: createMessage('fit.open'), run }
  }
  const skill = useLibrary.getState().skills.get(skillIds[0] ?? '')
  if (!skill)
    return {
      label: createMessage('finding.seeAgent'),
      run: () => navigateTo({ screen: 'agents', agentsView: 'listing', agentId: agents[0] }),
    }
  const revealAction = {
    label: createMessage('skill.reveal'),
    run: () => invokeRequest('revealSkill', { skillId: skill.id }),
  }
  if (!skill.hasFile) return revealAction
  if (!skill.readOnly && (finding.rule === 'body-too-long' || finding.rule === 'too-many-jobs'))
    return { label: createMessage('split.open'), run: () => openSplitDialog(skill.id) }
  if (skill.isAccountCopy && skillIds.length === 1 && !isInScript(finding))
    return { label: createMessage('chat.makeEditable'), run: () => openCopySkillDialog(skill, 'overview') }
  // A load error in a read-only skill can be fixed only in a copy. A security finding has no `agents` and falls through
  // to showing its location.
  if (skill.readOnly && skillIds.length === 1 && finding.severity === 'error' && agents.length > 0) {
    return { label: createMessage('editor.ownCopy'), run: () => openCopySkillDialog(skill) }
  }
  if (location && isScriptLint(finding)) {
    const values = { directory: JSON.stringify(skill.location), line: location.line, message: finding.message }
    return { label: createMessage('finding.copyRequest'), run: () => copyAgentRequest(t('finding.request', values)) }
  }
  // A dangerous script is never passed to an agent, which could run it or send its secret to a provider.
  if (isInScript(finding) && finding.severity !== 'tip')
    return { label: createMessage('finding.turnOff'), run: () => openEnablementDialog([skill.id], false) }
  if (isInScript(finding)) return revealAction
  const isInOtherFile = location && location.file.toLowerCase() !== SKILL_FILE_NAME.toLowerCase()
  return {
    label: createMessage(skill.readOnly || isInOtherFile ? 'finding.show' : 'finding.edit'),
    run: () => openSkill(skill.id, isInOtherFile ? 'files' : 'edit', location),
  }
}
