import { ScanSearch } from 'lucide-react'
import { Button } from '../components/button.tsx'
import { Banner } from '../components/status.tsx'
import { useSkillNameLookup } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

const openReviewDialog = async () => (await import('./review-dialog.tsx')).showReviewDialog()

export function ReviewButton({ label }: { label?: string }) {
  const t = useT()
  return (
    <Button icon={ScanSearch} onPress={() => void openReviewDialog()}>
      {label ?? t('review.title')}
    </Button>
  )
}

/** Offers a review while any skill is unreviewed. It is not a card, and is not counted as one. */
export function ReviewBanner() {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const status = useIpcQuery('getReviewStatus', {}, { refreshOn: ['reviewSaved', 'overlapsChanged'] }).data
  if (!status?.unreviewedCount) return null
  const { skillCount, unreviewedCount: count, unreviewedSkillIds, outdatedPairCount } = status
  if (count === skillCount && outdatedPairCount === 0)
    return (
      <Banner tone="info" actions={<ReviewButton />}>
        {t('review.offer')}
      </Banner>
    )
  const names = unreviewedSkillIds.map(getSkillName)
  return (
    <Banner tone="info" actions={<ReviewButton label={t('review.changesOnly')} />}>
      {t(count === names.length ? 'review.offerNamed' : 'review.offerChanged', { count, names })}{' '}
      {outdatedPairCount > 0 && t('review.outdatedPairs', { count: outdatedPairCount })}
    </Banner>
  )
}
