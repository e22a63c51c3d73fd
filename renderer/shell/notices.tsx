import { X } from 'lucide-react'
import { create } from 'zustand'
import type { Message } from '../../shared/messages/message.ts'
import { IconButton } from '../components/button.tsx'
import { Banner } from '../components/status.tsx'
import { subscribeToEvent } from '../ipc-client.ts'
import { useT } from '../translate.ts'

const useNotices = create<readonly Message[]>(() => [])
const getNoticeKey = (notice: Message) => JSON.stringify(notice)
const getOtherNotices = (notice: Message) =>
  useNotices.getState().filter((other) => getNoticeKey(other) !== getNoticeKey(notice))

export function subscribeToNotices(): void {
  subscribeToEvent('noticePosted', (notice) => useNotices.setState([...getOtherNotices(notice), notice], true))
}

export function Notices() {
  const t = useT()
  return useNotices().map((notice) => (
    <Banner
      key={getNoticeKey(notice)}
      tone="warning"
      actions={
        <IconButton
          icon={X}
          label={t('common.close')}
          onPress={() => useNotices.setState(getOtherNotices(notice), true)}
        />
      }
    >
      {t(notice)}
    </Banner>
  ))
}
