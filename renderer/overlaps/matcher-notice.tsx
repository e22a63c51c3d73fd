import { Banner, Progress } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { useOverlaps } from './overlaps.ts'

/** Shows a banner whenever estimates use lexical matching only, including during indexing. */
export function MatcherNotice() {
  const t = useT()
  const status = useOverlaps((overlaps) => overlaps.status)
  if (status.kind === 'ready') return null
  if (status.kind === 'words-only') return <Banner tone="info">{t('matching.wordsOnly')}</Banner>
  const { done, total } = status
  const label = t('matching.indexing', { percent: Math.floor((100 * done) / total) })
  return (
    <Banner tone="info">
      <div className="stack tight">
        <p>{t('overlaps.indexing', { progress: label })}</p>
        <Progress label={label} completed={done} total={total} />
      </div>
    </Banner>
  )
}
