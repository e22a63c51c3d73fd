import { CircleOff, Upload } from 'lucide-react'
import {
  CHAT_APP_IDS,
  CHAT_SERVICE_NAMES,
  isUploadNeeded,
  type ChatAppId,
  type UploadState,
  type UploadStatus,
} from '../../shared/agents/chat-apps.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Banner, Status, type Tone } from '../components/status.tsx'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { compareWithAccountCopy, findUpload, openSendDialog, openSwitchSteps } from './actions.ts'

const TONES: Record<UploadState, Tone> = {
  'not-sent': 'warning',
  unconfirmed: 'info',
  changed: 'warning',
  outdated: 'warning',
  current: 'success',
  off: 'info',
}

export function UploadStateLabel({ upload: { state } }: { upload: UploadStatus }) {
  const t = useT()
  return (
    <Status tone={TONES[state]} icon={state === 'off' ? CircleOff : undefined}>
      {t(`chat.state.${state}`)}
    </Status>
  )
}

export function SendButton({
  appId,
  skillIds,
  isPrimary,
}: {
  appId: ChatAppId
  skillIds: SkillId[]
  isPrimary?: boolean
}) {
  const t = useT()
  return (
    <Button
      variant={isPrimary ? 'primary' : 'secondary'}
      icon={Upload}
      onPress={() => void openSendDialog(appId, skillIds)}
    >
      {t('chat.send', { app: CHAT_SERVICE_NAMES[appId] })}
    </Button>
  )
}

/** The action that fits the state. Sending a skill that needs it is offered in the skill's header. */
export function UploadAction({ skill, upload }: { skill: SkillSummary; upload: UploadStatus }) {
  const t = useT()
  const { appId, state } = upload
  if (state === 'outdated') return <Button onPress={() => compareWithAccountCopy(skill.id)}>{t('chat.compare')}</Button>
  if (isUploadNeeded(upload)) return null
  if (state === 'unconfirmed') return <SendButton appId={appId} skillIds={[skill.id]} />
  return (
    <Button variant="quiet" onPress={() => void openSwitchSteps(appId, [skill.name], state === 'off')}>
      {t(state === 'off' ? 'chat.enable' : 'chat.disable', { app: CHAT_SERVICE_NAMES[appId] })}
    </Button>
  )
}

/** Shows one banner per chat app that lacks the current version of any of `skillIds`, or of any skill. */
export function PendingUploads({ skillIds }: { skillIds?: readonly SkillId[] }) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const candidates = [...skills.values()].filter(({ id, uploads }) => uploads && (skillIds?.includes(id) ?? true))
  return CHAT_APP_IDS.map((appId) => {
    const pendingSkills = candidates.filter((skill) => {
      const upload = findUpload(skill, appId)
      return upload && isUploadNeeded(upload)
    })
    const [firstSkill] = pendingSkills
    if (!firstSkill) return null
    const action = <SendButton appId={appId} skillIds={pendingSkills.map(({ id }) => id)} />
    return (
      <Banner key={appId} tone="warning" actions={action}>
        {t('chat.pending', { app: CHAT_SERVICE_NAMES[appId], name: firstSkill.name, count: pendingSkills.length })}
      </Banner>
    )
  })
}
