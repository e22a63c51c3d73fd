import { Link, RefreshCw } from 'lucide-react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { applyChange } from '../changes/apply-change.ts'
import { Button } from '../components/button.tsx'
import { Section } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkill } from '../library.ts'
import { useLanguage, useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { openLinkSourceDialog, openUpdatesDialog } from './entry.tsx'

/** Shows the source that a skill was installed from, or offers to link one. */
export function SourceSection({ skillId }: { skillId: SkillId }) {
  const t = useT()
  const dateFormat = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'medium' })
  const { data: source } = useIpcQuery('getSkillSource', { skillId }, { refreshOn: ['sourcesChanged'] })
  const isLinkable = useSkill(skillId)?.readOnly === false
  const linkButton = (
    <Button variant="quiet" icon={Link} onPress={() => openLinkSourceDialog([skillId])}>
      {t('sources.link.open')}
    </Button>
  )
  if (source === null && isLinkable)
    return (
      <Section title={t('update.source')} actions={linkButton}>
        <p className="muted">{t('sources.unknown')}</p>
      </Section>
    )
  if (!source) return null
  const { label, link, time, isFromInstaller, uncheckableReason } = source
  const timeMs = Date.parse(time ?? '')
  const details = [
    isFromInstaller && t('update.source.installer'),
    !Number.isNaN(timeMs) && t('update.source.fetched', { date: dateFormat.format(timeMs) }),
    uncheckableReason && t(uncheckableReason),
  ]
  const checkButton = !uncheckableReason && (
    <Button variant="quiet" icon={RefreshCw} onPress={() => openUpdatesDialog(skillId)}>
      {t('update.check')}
    </Button>
  )
  return (
    <Section title={t('update.source')} actions={checkButton || linkButton}>
      <div>
        <p>
          {link ? (
            <Button variant="link" onPress={() => invokeRequest('openWebLink', { url: link })}>
              {label}
            </Button>
          ) : (
            label
          )}
        </p>
        <p className="small muted">
          {details.filter(Boolean).join(' ')}{' '}
          <Button
            variant="link"
            onPress={async () => applyChange(await invokeRequest('previewSourceRemoval', { skillId }))}
          >
            {t('update.forget')}
          </Button>
        </p>
      </div>
    </Section>
  )
}
