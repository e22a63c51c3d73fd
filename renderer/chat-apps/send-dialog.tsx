import { FolderOpen } from 'lucide-react'
import { useState } from 'react'
import { CHAT_SERVICE_NAMES, isInAccount, type ChatAppId } from '../../shared/agents/chat-apps.ts'
import { formatTruncatedList } from '../../shared/checks/excerpt.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { ExportList } from '../export/export-list.tsx'
import { usePreviewCleanup } from '../export/use-preview-cleanup.ts'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { findUpload } from './actions.ts'
import './chat-apps.css'

interface SendDialogProps {
  appId: ChatAppId
  skillIds: SkillId[]
}

/** Reports an upload only when the app's own copy has the content that was packed. */
function UploadSteps({ appId, skillIds, files }: SendDialogProps & { files: readonly string[] }) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const uploads = skillIds.flatMap((id) => findUpload(skills.get(id), appId) ?? [])
  const existingNames = skillIds
    .flatMap((id) => skills.get(id) ?? [])
    .filter((skill) => skill.uploads?.some((upload) => upload.appId === appId && isInAccount(upload)))
    .map(({ name }) => name)
  const isConfirmed = uploads.length > 0 && uploads.every(({ state }) => state === 'current')
  const values = { app: CHAT_SERVICE_NAMES[appId], count: files.length }
  const footer = (
    <>
      <Button icon={FolderOpen} onPress={() => invokeRequest('revealSavedFile', {})}>
        {t('chat.reveal', values)}
      </Button>
      <span className="grow" />
      <Button variant="primary" slot="close" autoFocus>
        {t('chat.close')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('chat.steps.title', values)} size="medium" footer={footer}>
      <ol className="chat-app-steps">
        <li>{t(`chat.steps.open.${appId}`)}</li>
        {existingNames.length > 0 && (
          <li>{t('chat.steps.replace', { ...values, names: formatTruncatedList(existingNames) })}</li>
        )}
        <li>
          {t(`chat.steps.upload.${appId}`, values)}
          <pre className="code">{files.join('\n')}</pre>
        </li>
        <li>{t('chat.steps.finish')}</li>
      </ol>
      <p className="small muted">{t(`chat.steps.missing.${appId}`)}</p>
      <Banner tone={isConfirmed ? 'success' : 'info'}>
        {t(isConfirmed ? 'chat.why.current' : `chat.steps.waiting.${appId}`, values)}
      </Banner>
    </Dialog>
  )
}

function SendDialog({ appId, skillIds }: SendDialogProps) {
  const t = useT()
  const [allowsAutomatic, setAllowsAutomatic] = useState(false)
  const [files, setFiles] = useState<readonly string[]>()
  const query = useIpcQuery(
    'previewExport',
    { skillIds, recipient: 'claude', allowsAutomatic },
    { refreshOn: [], keepsPreviousData: true },
  )
  usePreviewCleanup(query.data?.id)
  const skills = query.data?.skills ?? []
  const readyIds = skills.filter(({ blockingError }) => !blockingError).map(({ skillId }) => skillId)
  if (files) return <UploadSteps appId={appId} skillIds={readyIds} files={files} />

  const app = CHAT_SERVICE_NAMES[appId]
  const manualOnlyCount = skills.filter(({ isManualOnly }) => isManualOnly).length
  const previewId = !query.isPreviousData && readyIds.length > 0 ? query.data?.id : undefined
  const writeArchives = async () =>
    previewId && setFiles(await invokeRequest('writeUploadArchives', { appId, previewId }))
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={!previewId} onPress={writeArchives}>
        {t('chat.makeFile', { count: readyIds.length || 1 })}
      </Button>
    </>
  )
  return (
    <Dialog title={t('chat.send.title', { app })} size="medium" footer={footer}>
      <p>{t('chat.send.intro', { app })}</p>
      {appId === 'chatgpt' && <p className="small muted">{t('chat.send.unknownRules')}</p>}
      {manualOnlyCount > 0 && (
        <Checkbox isSelected={allowsAutomatic} onChange={setAllowsAutomatic}>
          {t('chat.send.allowAutomatic', { app, count: manualOnlyCount })}
        </Checkbox>
      )}
      <QueryResultView query={query}>{() => <ExportList skills={skills} />}</QueryResultView>
    </Dialog>
  )
}

export const showSendDialog = (appId: ChatAppId, skillIds: SkillId[]) =>
  showDialog(() => <SendDialog appId={appId} skillIds={skillIds} />)
