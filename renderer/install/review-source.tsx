import { ArrowLeft } from 'lucide-react'
import { useState } from 'react'
import type { SourceView } from '../../shared/ipc/install.ts'
import { createMessage, toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { tryApplyChange } from '../changes/try-apply-change.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { InstallTargets } from './install-targets.tsx'
import { PackageRow } from './package-row.tsx'
import { useInstallSelection } from './use-install-selection.ts'

interface SourceReviewProps {
  source: SourceView
  /** Replaces the wording for adding a skill. */
  labels?: Record<'title' | 'confirm' | 'trust' | 'success', Message>
  onBack(): void
  onClose(): void
}

export function SourceReview({ source, labels, onBack, onClose }: SourceReviewProps) {
  const t = useT()
  const selection = useInstallSelection(source)
  const { installRequest, selectedIndexes, installableIndexes, preview, isCollection } = selection
  const [failure, setFailure] = useState<Message>()
  const [visibleSkills, showMoreButton] = usePagination(source.skills)
  // Trust applies only to the skills that were selected when it was granted, not to a skill selected later.
  const [trustedIndexes, setTrustedIndexes] = useState<readonly number[]>([])
  const additions = selectedIndexes.flatMap((index) => selection.getAddition(index) ?? [])
  const dangerousIndexes = additions.filter(({ dangers }) => dangers.length > 0).map(({ index }) => index)
  const acceptsDangers =
    dangerousIndexes.length > 0 && dangerousIndexes.every((index) => trustedIndexes.includes(index))
  const unresolvedConflict = additions.find(({ needsChoice }) => needsChoice)
  const isReady =
    additions.length > 0 &&
    !preview.error &&
    !preview.isPreviousData &&
    !unresolvedConflict &&
    (dangerousIndexes.length === 0 || acceptsDangers)

  async function installSkills() {
    try {
      const change = await invokeRequest('previewInstall', { ...installRequest, acceptsDangers })
      const [firstAddition] = additions
      const successMessage =
        labels?.success ?? createMessage('add.done', { count: additions.length, name: firstAddition?.name ?? '' })
      // Replacing an existing skill is destructive, so the change is shown for review first.
      if (
        additions.some(({ nameConflict, index }) => nameConflict && selection.conflictPolicies[index] === 'replace')
      ) {
        if (await reviewChange(change, { successMessage, confirmLabel: createMessage('add.taken.replace') })) onClose()
        return
      }
      const result = await tryApplyChange(change, { successMessage })
      if (result.kind === 'applied') onClose()
      else setFailure(result.message)
    } catch (error) {
      setFailure(toErrorMessage(error))
    }
  }

  const footer = (
    <>
      <Button variant="quiet" icon={ArrowLeft} onPress={onBack}>
        {t('add.back')}
      </Button>
      <div className="grow install-footnote">
        {dangerousIndexes.length > 0 && !unresolvedConflict ? (
          <Checkbox
            isSelected={acceptsDangers}
            onChange={(isAccepted) => setTrustedIndexes(isAccepted ? dangerousIndexes : [])}
          >
            {t(labels?.trust ?? 'add.trust')}
          </Checkbox>
        ) : (
          <span className="small muted">
            {unresolvedConflict ? t('add.taken.decide', { name: unresolvedConflict.name }) : t('change.canUndo')}
          </span>
        )}
      </div>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button
        variant={dangerousIndexes.length > 0 ? 'danger' : 'primary'}
        isDisabled={!isReady}
        onPress={installSkills}
      >
        {labels ? t(labels.confirm) : t('add.confirm', { count: isCollection ? selectedIndexes.length : 1 })}
      </Button>
    </>
  )
  return (
    <Dialog
      title={
        labels ? t(labels.title) : source.label ? t('add.titleFrom', { source: source.label }) : t('add.titlePasted')
      }
      size="wide"
      footer={footer}
    >
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <div className="install-review">
        <div className="add-skills stack">
          {isCollection && (
            <div className="row install-all">
              <Checkbox
                isSelected={selectedIndexes.length === installableIndexes.length}
                onChange={(isSelected) => selection.setSelected(installableIndexes, isSelected)}
              >
                {t('add.all')}
              </Checkbox>
              <span className="grow" />
              <span className="small muted">
                {t('add.ticked', { ticked: selectedIndexes.length, total: source.skills.length })}
              </span>
            </div>
          )}
          <ul className="rows" aria-label={t('add.skills')}>
            {visibleSkills.map((skill, index) => (
              <PackageRow
                key={`${index} ${skill.path}`}
                source={source}
                skill={skill}
                index={index}
                selection={selection}
              />
            ))}
          </ul>
          {showMoreButton}
          {source.skipped.length > 0 && (
            <p className="small muted">
              {t('add.skipped', { files: source.skipped.slice(0, 10), count: source.skipped.length })}
            </p>
          )}
        </div>
        <InstallTargets source={source} selection={selection} />
      </div>
    </Dialog>
  )
}
