import { Bot } from 'lucide-react'
import type { AgentSummary } from '../../shared/ipc/agents.ts'
import { EmptyState, QueryResultView } from '../components/layout.tsx'
import { VirtualList } from '../components/virtual-list.tsx'
import { Status } from '../components/status.tsx'
import { navigateTo, useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { AgentDetail } from './agent-detail.tsx'
import { useScopeSelection } from './scope.ts'
import './agents.css'

const ROW_HEIGHT_PX = 54

function AgentListingStatus({ isOverBudget, failedCount, misreadCount, listedCount, namesOnly }: AgentSummary) {
  const t = useT()
  if (isOverBudget) return <Status tone="warning">{t('agents.state.full')}</Status>
  if (failedCount > 0) return <Status tone="warning">{t('agents.state.failed', { count: failedCount })}</Status>
  if (misreadCount > 0) return <Status tone="warning">{t('agents.state.misread', { count: misreadCount })}</Status>
  if (listedCount === 0) return <span className="muted">{t('agents.state.empty')}</span>
  if (namesOnly) return <Status tone="info">{t('agents.state.namesOnly')}</Status>
  return <Status tone="success">{t('agents.state.fits')}</Status>
}

function AgentRow({ agent }: { agent: AgentSummary }) {
  const t = useT()
  return (
    <>
      <div className="row">
        <strong className="truncate grow">{agent.name}</strong>
        <span className="small muted">{t('skills.count', { count: agent.listedCount })}</span>
      </div>
      <div className="small truncate">
        <AgentListingStatus {...agent} />
      </div>
    </>
  )
}

function AgentListingsContent({ agents }: { agents: readonly AgentSummary[] }) {
  const t = useT()
  const requestedAgentId = useNavigation((navigation) => navigation.agentId)
  const selectedAgent = agents.find(({ id }) => id === requestedAgentId) ?? agents[0]
  if (!selectedAgent) {
    return (
      <EmptyState icon={Bot} title={t('agents.none')}>
        {t('agents.noneHint')}
      </EmptyState>
    )
  }
  return (
    <div className="agents-screen">
      <section className="list-pane" aria-label={t('screen.agents')}>
        <VirtualList
          label={t('screen.agents')}
          items={agents}
          selectedId={selectedAgent.id}
          onSelect={(agentId) => navigateTo({ agentId })}
          rowHeight={ROW_HEIGHT_PX}
        >
          {(agent) => <AgentRow agent={agent} />}
        </VirtualList>
      </section>
      <AgentDetail key={selectedAgent.id} agentId={selectedAgent.id} />
    </div>
  )
}

export function AgentListings() {
  return (
    <QueryResultView query={useIpcQuery('listAgents', useScopeSelection(), { keepsPreviousData: true })}>
      {(agents) => <AgentListingsContent agents={agents} />}
    </QueryResultView>
  )
}
