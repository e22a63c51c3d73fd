import { CircleOff } from 'lucide-react'
import { isUploadNeeded } from '../../shared/agents/chat-apps.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { UploadStateLabel } from '../chat-apps/upload-status.tsx'
import { Status } from '../components/status.tsx'
import { useT } from '../translate.ts'

const TONES = { error: 'error', warning: 'warning', dismissed: 'info', fine: 'success' } as const

/** A skill without findings is healthy only if an agent can use it. `hidesRoutine` omits what needs no action. */
export function SkillStatus({ skill, hidesRoutine }: { skill: SkillSummary; hidesRoutine?: boolean }) {
  const t = useT()
  const { status, uploads = [], agents, isUnused } = skill
  if (status !== 'fine') return <Status tone={TONES[status]}>{t(`status.${status}`)}</Status>
  const isUploadOnly = agents.length === uploads.length && !uploads.some(({ state }) => state === 'current')
  const upload = uploads.find(isUploadNeeded) ?? (isUploadOnly ? uploads[0] : undefined)
  if (upload && !(hidesRoutine && upload.state === 'unconfirmed')) return <UploadStateLabel upload={upload} />
  if (hidesRoutine) return null
  return isUnused ? (
    <Status tone="info" icon={CircleOff}>
      {t('chat.unused')}
    </Status>
  ) : (
    <Status tone="success">{t('status.fine')}</Status>
  )
}
