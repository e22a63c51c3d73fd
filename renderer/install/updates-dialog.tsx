import { CircleArrowUp, PackageSearch } from 'lucide-react'
import { useState } from 'react'
import type { UpdateStatus } from '../../shared/ipc/install.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { EmptyState, QueryResultView, LoadingIndicator } from '../components/layout.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillLabel } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { reviewUpdate } from './update-dialog.tsx'
import './install.css'

const STATUS_SORT_ORDER: readonly UpdateStatus['kind'][] = ['available', 'failed', 'current']

interface UpdateRowProps {
  status: UpdateStatus
  isUpdated: boolean
  onUpdatedChange(isUpdated: boolean): void
}

function UpdateRow({ status: { skillId, name, source, kind, cause }, isUpdated, onUpdatedChange }: UpdateRowProps) {
  const t = useT()
  const handleReview = async () => onUpdatedChange(await reviewUpdate(skillId, () => onUpdatedChange(false)))
  const label = useSkillLabel(skillId, name)
  const isPending = kind === 'available' && !isUpdated
  return (
    <li className="stack tight" aria-label={label}>
      <div className="row">
        <div className="grow">
          <h3 className="truncate">{label}</h3>
          <p className="small muted truncate">{source}</p>
        </div>
        <Status tone={isPending ? 'info' : cause ? 'warning' : 'success'} icon={isPending ? CircleArrowUp : undefined}>
          {t(cause ? 'update.notChecked' : `update.status.${isUpdated ? 'updated' : kind}`)}
        </Status>
        {isPending && <Button onPress={handleReview}>{t('update.review')}</Button>}
      </div>
      {cause && <p>{t(cause)}</p>}
    </li>
  )
}

function UpdatesDialog({ skillId }: { skillId?: SkillId }) {
  const t = useT()
  const updatesQuery = useIpcQuery('checkUpdates', { skillId }, { refreshOn: [] })
  const [updatedBySkillId, setUpdatedBySkillId] = useState<ReadonlyMap<SkillId, boolean>>(new Map())
  const markUpdated = (ids: readonly SkillId[], isUpdated: boolean) =>
    setUpdatedBySkillId((previous) => new Map([...previous, ...ids.map((id) => [id, isUpdated] as const)]))
  const [visibleStatuses, showMoreButton] = usePagination(
    (updatesQuery.data ?? []).toSorted(
      (a, b) => STATUS_SORT_ORDER.indexOf(a.kind) - STATUS_SORT_ORDER.indexOf(b.kind) || a.name.localeCompare(b.name),
    ),
  )
  const pendingSkillIds = (updatesQuery.data ?? []).flatMap(({ kind, skillId: id }) =>
    kind === 'available' && !updatedBySkillId.get(id) ? id : [],
  )

  async function updateAllSkills() {
    const { change, skillIds } = await invokeRequest('previewSafeUpdates', { skillIds: pendingSkillIds })
    const remainingCount = pendingSkillIds.length - skillIds.length
    const intro = createMessage(remainingCount > 0 ? 'update.someLeft' : 'update.allKept', { count: remainingCount })
    const onUndone = () => markUpdated(skillIds, false)
    markUpdated(
      skillIds,
      await reviewChange(change, { intro, confirmLabel: createMessage('update.confirm'), onUndone }),
    )
  }

  const footer = (
    <>
      <Button slot="close">{t('common.close')}</Button>
      {pendingSkillIds.length > 1 && (
        <Button variant="primary" onPress={updateAllSkills}>
          {t('update.all')}
        </Button>
      )}
    </>
  )
  return (
    <Dialog title={t('update.title')} size="medium" footer={footer}>
      {!updatesQuery.data && !updatesQuery.error ? (
        <LoadingIndicator label={t('update.checking')} />
      ) : (
        <QueryResultView query={updatesQuery}>
          {(statuses) =>
            statuses.length === 0 ? (
              <EmptyState icon={PackageSearch} title={t('update.nothingToCheck')}>
                {t('update.noneTracked')}
              </EmptyState>
            ) : (
              <ul className="rows install-search-results">
                {visibleStatuses.map((status) => (
                  <UpdateRow
                    key={status.skillId}
                    status={status}
                    isUpdated={updatedBySkillId.get(status.skillId) ?? false}
                    onUpdatedChange={(isUpdated) => markUpdated([status.skillId], isUpdated)}
                  />
                ))}
                {showMoreButton && <li>{showMoreButton}</li>}
              </ul>
            )
          }
        </QueryResultView>
      )}
    </Dialog>
  )
}

export async function showUpdatesDialog(skillId?: SkillId): Promise<void> {
  await showDialog(() => <UpdatesDialog skillId={skillId} />)
  await invokeRequest('stopDownloads', {})
}
