import {
  CircleCheck,
  CircleOff,
  CircleX,
  Copy,
  Equal,
  Hand,
  Minus,
  Plus,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react'
import { getAgentName } from '../../shared/agents/catalog.ts'
import type { UploadStatus } from '../../shared/agents/chat-apps.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { isCellEnabled, type CellState } from '../../shared/enablement/cell.ts'
import { applyChange } from '../changes/apply-change.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { findUpload, openSendDialog, openSwitchSteps } from '../chat-apps/actions.ts'
import { UploadStateLabel } from '../chat-apps/upload-status.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'

const CELL_STYLES: Record<CellState, [LucideIcon, string]> = {
  on: [CircleCheck, 'tone-success'],
  manual: [Hand, 'tone-info'],
  copy: [Copy, 'tone-success'],
  drifted: [TriangleAlert, 'tone-warning'],
  problem: [CircleX, 'tone-error'],
  off: [CircleOff, ''],
  none: [Plus, 'muted'],
  twin: [Equal, 'muted'],
  unavailable: [Minus, 'muted'],
}

/** If the cell cannot be changed, the preview request is rejected with the reason. */
export async function activateCell(skill: SkillSummary, agentId: string, state: CellState): Promise<unknown> {
  const skillId = skill.id
  if (state === 'problem') return openSkill(skillId)
  if (state === 'on' && agentId === 'claude-code' && skill.origin === 'plugin' && skill.readOnly)
    return showToast(createMessage('agents.switch.plugin', { name: skill.name, agent: getAgentName(agentId) }))
  const upload = findUpload(skill, agentId)
  if (upload?.state === 'current' || upload?.state === 'off')
    return openSwitchSteps(upload.appId, [skill.name], upload.state === 'off')
  if (upload) return openSendDialog(upload.appId, [skillId])
  if (state === 'drifted') return reviewChange(await invokeRequest('previewCopyUpdate', { skillId, agentId }))
  const preview = await invokeRequest('previewEnablement', {
    skillIds: [skillId],
    agentIds: [agentId],
    on: !isCellEnabled(state),
  })
  if (state !== 'none') return applyChange(preview)
  return reviewChange(preview, { intro: preview.warnings?.length ? undefined : createMessage('grid.linkIntro') })
}

export function CellLabel({ state, upload }: { state: CellState; upload?: UploadStatus }) {
  const t = useT()
  if (upload && state !== 'problem') return <UploadStateLabel upload={upload} />
  const [Icon, tone] = CELL_STYLES[state]
  return (
    <span className={`enablement-state small ${tone}`}>
      <Icon aria-hidden />
      <span className="truncate">{t(`grid.state.${state}`)}</span>
    </span>
  )
}
