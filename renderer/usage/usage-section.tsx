import type { AgentUsage } from '../../shared/ipc/usage.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { formatUsageSummary } from '../../shared/usage/wording.ts'
import { Section } from '../components/layout.tsx'
import { Badge } from '../components/status.tsx'
import { formatDay } from '../history/timestamp.tsx'
import { useLanguage, useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

function UsageRow({ usage, isLoading }: { usage: AgentUsage; isLoading: boolean }) {
  const t = useT()
  const language = useLanguage()
  const { agentName: agent, uses, since } = usage
  const formatDate = (time: string) => formatDay(time, language)
  const estimate = !isLoading && since && usage.estimate
  const notes = [
    !isLoading && uses > 0 && since && t('usage.since', { since: formatDate(since) }),
    estimate && t(`usage.estimate.${estimate}`, { agent }),
  ].filter(Boolean)
  return (
    <li>
      <div className="row">
        {agent}
        {estimate && <Badge>{t('usage.estimate')}</Badge>}
        <span className="grow" />
        <span className={uses > 0 && !isLoading ? undefined : 'muted'}>
          {t(isLoading ? 'usage.reading' : formatUsageSummary(usage, formatDate))}
        </span>
      </div>
      {notes.length > 0 && <p className="small muted">{notes.join(' ')}</p>}
    </li>
  )
}

export function UsageSection({ skillId }: { skillId: SkillId }) {
  const t = useT()
  const { data, error } = useIpcQuery('getSkillUsage', { skillId }, { refreshOn: ['libraryChanged', 'usageChanged'] })
  if (error) return <Section title={t('usage.title')} subtitle={t(error)} />
  if (!data?.agents.length) return null
  return (
    <Section title={t('usage.title')}>
      <ul className="rows">
        {data.agents.map((usage) => (
          <UsageRow key={usage.agent} usage={usage} isLoading={data.isIndexing} />
        ))}
      </ul>
      <p className="small muted">{t('usage.privacy')}</p>
    </Section>
  )
}
