import type { AgentScope } from '../../shared/ipc/agents.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { showDialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { formatDay } from '../history/timestamp.tsx'
import { useLanguage, useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { UnusedSkillsDialog } from './unused-dialog.tsx'

export function UnusedSkillsBanner({ agentName, scope }: { agentName: string; scope: AgentScope }) {
  const t = useT()
  const language = useLanguage()
  const { data: unusedSkills } = useIpcQuery('getUnusedSkills', scope, {
    refreshOn: ['libraryChanged', 'usageChanged'],
  })
  if (!unusedSkills) return null

  const handleSelectSkills = async () => {
    const skillIds = await showDialog<SkillId[]>((close) => (
      <UnusedSkillsDialog agentName={agentName} unusedSkills={unusedSkills} onClose={close} />
    ))
    if (skillIds)
      await reviewChange(await invokeRequest('previewEnablement', { skillIds, agentIds: [scope.agentId], on: false }))
  }
  return (
    <Banner tone="tip" actions={<Button onPress={handleSelectSkills}>{t('usage.unused.choose')}</Button>}>
      {t('usage.unused', {
        count: unusedSkills.skills.length,
        agent: agentName,
        since: formatDay(unusedSkills.since, language),
      })}
    </Banner>
  )
}
