import type { SkillId } from '../../shared/skill/skill.ts'
import { applyChange } from '../changes/apply-change.ts'
import { Button } from '../components/button.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openSkill } from '../navigation.ts'
import { useLanguage, useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

const MAX_LISTED_FILES = 5

/** Offers to reapply the user's edits, if history shows that they were overwritten. */
export function OverwriteBanner({ skillId }: { skillId: SkillId }) {
  const t = useT()
  const language = useLanguage()
  const { data: summary } = useIpcQuery(
    'getOverwriteSummary',
    { skillId },
    { refreshOn: ['libraryChanged', 'historyChanged', 'sourcesChanged'] },
  )
  if (!summary) return null
  const date = new Date(summary.time).toLocaleDateString(language, { dateStyle: 'medium' })
  return (
    <Banner tone="warning">
      <div className="stack">
        <p>{t('reapply.banner', { date, files: summary.files.slice(0, MAX_LISTED_FILES) })}</p>
        <div className="row wrap">
          <Button onPress={async () => (await import('./update-dialog.tsx')).reviewReapply(skillId)}>
            {t('reapply.open')}
          </Button>
          <Button
            variant="quiet"
            onPress={async () => applyChange(await invokeRequest('previewReapplyDismissal', { skillId }))}
          >
            {t('reapply.dismiss')}
          </Button>
        </div>
      </div>
    </Banner>
  )
}

/** Links to the first skill with overwritten edits, because a reinstall can affect any number of skills unnoticed. */
export function OverwrittenSkillsLink() {
  const t = useT()
  const { data: skillIds = [] } = useIpcQuery('listOverwrittenSkills', {})
  const [firstId] = skillIds
  if (!firstId) return null
  return (
    <Banner tone="warning">
      <Button variant="link" onPress={() => openSkill(firstId)}>
        {t('reapply.count', { count: skillIds.length })}
      </Button>
    </Banner>
  )
}
