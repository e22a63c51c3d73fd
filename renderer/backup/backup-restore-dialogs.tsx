import { useState, type ReactNode } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import type { RestoreStage } from '../../shared/ipc/backup.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import type { RestoreSummary } from '../../shared/backup/backup.ts'
import { tryApplyChange } from '../changes/try-apply-change.ts'
import { Button } from '../components/button.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { Details } from '../components/layout.tsx'
import { Banner, Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLanguage, useT } from '../translate.ts'
import { BackupOmissions } from './backup-omissions.tsx'
import { BackupProgress } from './backup-progress.tsx'
import { usePreviewCleanup } from '../export/use-preview-cleanup.ts'

interface StageProps<Kind> {
  stage: Extract<RestoreStage, { kind: Kind }>
  onClose(nextStage: RestoreStage): void
}

function QuestionDialog({
  isComplete,
  onContinue,
  children,
}: {
  isComplete: boolean
  onContinue(): Promise<void>
  children: ReactNode
}) {
  const t = useT()
  const [isBusy, setIsBusy] = useState(false)
  async function handleSubmit() {
    if (!isComplete || isBusy) return
    setIsBusy(true)
    await onContinue().finally(() => setIsBusy(false))
  }
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={!isComplete} isPending={isBusy} onPress={handleSubmit}>
        {t('backup.restore.continue')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('backup.restore.title')} size="medium" footer={footer}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          void handleSubmit()
        }}
      >
        {children}
        <BackupProgress id="backup-restore" label={t('backup.restore.title')} />
      </form>
    </Dialog>
  )
}

function PasswordDialog({ stage: { id, fileName: name }, onClose }: StageProps<'password'>) {
  const t = useT()
  const [password, setPassword] = useState('')
  const [rejectedPassword, setRejectedPassword] = useState<string>()
  async function handlePasswordSubmit() {
    const nextStage = await invokeRequest('continueBackupRestore', { id, password })
    if (nextStage.kind === 'password') setRejectedPassword(password)
    else onClose(nextStage)
  }
  return (
    <QuestionDialog isComplete={password !== ''} onContinue={handlePasswordSubmit}>
      <p>{t('backup.passwordMissing', { name })}</p>
      <TextField
        autoFocus
        type="password"
        label={t('backup.password.label')}
        error={password === rejectedPassword ? t('backup.passwordIncorrect', { name }) : undefined}
        value={password}
        onChange={setPassword}
      />
    </QuestionDialog>
  )
}

function ProjectsDialog({ stage: { id, questions }, onClose }: StageProps<'projects'>) {
  const t = useT()
  const [choices, setChoices] = useState(questions.map(() => ''))
  const candidateIndexes = choices.map((choice) => (choice === 'none' ? null : Number(choice)))
  const handleSubmit = async () => onClose(await invokeRequest('continueBackupRestore', { id, candidateIndexes }))
  return (
    <QuestionDialog isComplete={!choices.includes('')} onContinue={handleSubmit}>
      <p>{t('backup.project.about')}</p>
      {questions.map(({ project, candidates, skills }, questionIndex) => (
        <div key={project} className="stack tight">
          <strong>{t('backup.project.question', { project })}</strong>
          <span className="small muted">{t('backup.project.skills', { skills })}</span>
          <RadioList
            label={t('backup.project.question', { project })}
            options={[
              ...candidates.map((label, index) => ({ value: String(index), label })),
              { value: 'none', label: t('backup.project.none') },
            ]}
            value={choices[questionIndex] ?? ''}
            onChange={(choice) => setChoices(choices.with(questionIndex, choice))}
          />
        </div>
      ))}
    </QuestionDialog>
  )
}

function RestoreDialog({
  preview,
  summary,
  onClose,
}: {
  preview: ChangePreview
  summary: RestoreSummary
  onClose(): void
}) {
  const t = useT()
  const date = new Date(summary.createdAt).toLocaleDateString(useLanguage(), { dateStyle: 'long' })
  const [errorMessage, setErrorMessage] = useState<Message | undefined>(preview.blockingError)
  usePreviewCleanup(preview.id)
  const { missingAgents: agents, missingProjects: projects, skills, otherPaths, omissions } = summary
  const warnings = [
    ...(agents.length > 0 ? [createMessage('backup.missingAgents', { agents })] : []),
    ...(projects.length > 0 ? [createMessage('backup.missingProjects', { projects })] : []),
    ...(preview.warnings ?? []),
  ]

  async function handleRestore() {
    const result = await tryApplyChange(preview, { successMessage: createMessage('backup.restored') })
    if (result.kind === 'applied') onClose()
    else setErrorMessage(result.message)
  }

  const footer = (
    <>
      <span className="grow small muted">{t('change.canUndo')}</span>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={preview.blockingError !== undefined} onPress={handleRestore}>
        {t('backup.restore.confirm')}
      </Button>
    </>
  )
  return (
    <Dialog title={t(preview.title)} size="medium" footer={footer}>
      {errorMessage && <Banner tone="error">{t(errorMessage)}</Banner>}
      <p>{t('backup.restore.about', { date })}</p>
      {warnings.map((warning, index) => (
        <Banner key={index} tone="info">
          {t(warning)}
        </Banner>
      ))}
      <ul className="rows">
        {[...Map.groupBy(skills, ({ outcome }) => outcome)].map(([outcome, outcomeSkills]) => (
          <li key={outcome} className="stack tight">
            <Status tone={['new', 'same', 'completed', 'configured', 'moved'].includes(outcome) ? 'success' : 'info'}>
              {t(`backup.outcome.${outcome}`)}
            </Status>
            <Details label={t('skills.count', { count: outcomeSkills.length })}>
              <pre className="code">{outcomeSkills.map(({ location }) => location).join('\n')}</pre>
            </Details>
          </li>
        ))}
        {otherPaths.length > 0 && (
          <li className="stack tight">
            <Status tone="success">{t('backup.otherPaths')}</Status>
            <Details label={t('backup.pathCount', { count: otherPaths.length })}>
              <pre className="code">{otherPaths.join('\n')}</pre>
            </Details>
          </li>
        )}
      </ul>
      {omissions.length > 0 && <p>{t('backup.restore.omissions')}</p>}
      <BackupOmissions omissions={omissions} />
    </Dialog>
  )
}

function renderStage(stage: RestoreStage, close: (nextStage?: RestoreStage) => void): ReactNode {
  if (stage.kind === 'password') return <PasswordDialog stage={stage} onClose={close} />
  if (stage.kind === 'projects') return <ProjectsDialog stage={stage} onClose={close} />
  return <RestoreDialog {...stage} onClose={() => close()} />
}

export async function showRestoreDialog(): Promise<void> {
  let stage = await invokeRequest('previewBackupRestore', {})
  while (stage) {
    const currentStage = stage
    stage = (await showDialog<RestoreStage>((close) => renderStage(currentStage, close))) ?? null
    if (!stage) await invokeRequest('closeBackup', { id: currentStage.id })
  }
}
