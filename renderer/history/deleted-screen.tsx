import { ArchiveRestore, Eraser, Eye, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { DeletedSkill } from '../../shared/changes/version.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { applyChange } from '../changes/apply-change.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { SearchField } from '../components/fields.tsx'
import { EmptyState, QueryResultView, Page } from '../components/layout.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLanguage, useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { formatTimestamp } from './timestamp.tsx'

const ROWS_PER_PAGE = 50

async function restoreDeletedSkill({ key, name }: DeletedSkill, { shouldReview }: { shouldReview: boolean }) {
  const preview = await invokeRequest('previewRestoreDeletedSkill', { key })
  const options = {
    confirmLabel: createMessage('deleted.bringBack'),
    successMessage: createMessage('deleted.isBack', { name }),
  }
  // Any other note reports a changed name or files that are missing from history.
  const hasNotesToReview = preview.notes.some(({ id }) => id !== 'change.addsLink')
  await (shouldReview || hasNotesToReview ? reviewChange(preview, options) : applyChange(preview, options))
}

function PurgeDialog({ skill, onClose }: { skill: DeletedSkill; onClose(): void }) {
  const t = useT()
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="danger" onPress={() => invokeRequest('purgeDeletedSkill', { key: skill.key }).then(onClose)}>
        {t('deleted.forgetConfirm')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('deleted.forgetTitle', { name: skill.name })} footer={footer}>
      <p>{t('deleted.forgetWarning')}</p>
    </Dialog>
  )
}

function DeletedRow({ skill }: { skill: DeletedSkill }) {
  const t = useT()
  const deletedAtText = formatTimestamp(skill.deletedAt, useLanguage())
  const actions = [
    { label: t('deleted.look'), icon: Eye, run: () => restoreDeletedSkill(skill, { shouldReview: true }) },
    {
      label: t('deleted.forget'),
      icon: Eraser,
      run: () => showDialog((close) => <PurgeDialog skill={skill} onClose={close} />),
    },
  ]
  return (
    <li className="row">
      <div className="grow">
        <h2 className="truncate">{escapeBidiControls(skill.name)}</h2>
        <p className="truncate">{skill.description || t('skill.noDescription')}</p>
        <p className="small muted truncate">{t('deleted.when', { when: deletedAtText, location: skill.location })}</p>
      </div>
      <Button icon={ArchiveRestore} onPress={() => restoreDeletedSkill(skill, { shouldReview: false })}>
        {t('deleted.bringBack')}
      </Button>
      <ActionMenu label={t('deleted.more', { name: skill.name })} actions={actions} />
    </li>
  )
}

function DeletedList({ skills }: { skills: readonly DeletedSkill[] }) {
  const t = useT()
  const [search, setSearch] = useState('')
  const searchTerm = search.trim().toLowerCase()
  const matchingSkills = skills.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(searchTerm),
  )
  const [visibleSkills, showMoreButton] = usePagination(matchingSkills, ROWS_PER_PAGE)
  return (
    <div className="stack">
      {(skills.length > 5 || search) && <SearchField label={t('deleted.search')} value={search} onChange={setSearch} />}
      {matchingSkills.length === 0 ? (
        <p className="muted">{t('deleted.noMatch')}</p>
      ) : (
        <ul className="rows">
          {visibleSkills.map((skill) => (
            <DeletedRow key={skill.key} skill={skill} />
          ))}
        </ul>
      )}
      {showMoreButton}
    </div>
  )
}

export function DeletedScreen() {
  const t = useT()
  const query = useIpcQuery('listDeletedSkills', {}, { refreshOn: ['historyChanged'] })
  return (
    <Page title={t('screen.deleted')} subtitle={t('deleted.subtitle')}>
      <QueryResultView query={query}>
        {(skills) =>
          skills.length > 0 ? (
            <DeletedList skills={skills} />
          ) : (
            <EmptyState icon={Trash2} title={t('deleted.none')}>
              {t('deleted.noneHint')}
            </EmptyState>
          )
        }
      </QueryResultView>
    </Page>
  )
}
