import { BadgeCheck, BookOpen } from 'lucide-react'
import { useState } from 'react'
import type { AgentId } from '../../shared/agents/agent.ts'
import { CHAT_SERVICE_NAMES, isChatApp } from '../../shared/agents/chat-apps.ts'
import type { AgentScope, AgentView } from '../../shared/ipc/agents.ts'
import { Button } from '../components/button.tsx'
import { SegmentedControl } from '../components/fields.tsx'
import { Details, QueryResultView } from '../components/layout.tsx'
import { Badge, Banner } from '../components/status.tsx'
import { openFitDialog } from '../fit/actions.tsx'
import { useT } from '../translate.ts'
import { UnusedSkillsBanner } from '../usage/unused-banner.tsx'
import { useIpcQuery } from '../use-ipc-query.ts'
import { AgentDirectories } from './agent-directories.tsx'
import { BudgetBar } from './budget-bar.tsx'
import { ListingText } from './listing-text.tsx'
import { ScopeSelectors } from './scope-selectors.tsx'
import { useAgentScope } from './scope.ts'
import { enableCodexDescriptions } from './codex-descriptions.ts'
import { LeftOutSkills, ListedSkills } from './skill-rows.tsx'
import { getAgentKind } from '../../shared/agent-id.ts'

type DetailTab = 'listed' | 'leftOut' | 'text' | 'folders'

function ListingStatusBanner({ view, scope }: { view: AgentView; scope: AgentScope }) {
  const t = useT()
  const { isOverBudget, tone, namesOnly } = view
  const showsCodexAdvice = namesOnly && getAgentKind(view.id) === 'codex'
  const canFit = isOverBudget || (!showsCodexAdvice && view.bar.some(({ kind }) => kind === 'name'))
  const action = canFit ? (
    <Button variant={isOverBudget ? 'primary' : undefined} onPress={() => void openFitDialog(scope)}>
      {t('fit.open')}
    </Button>
  ) : (
    showsCodexAdvice && <Button onPress={() => enableCodexDescriptions(view.id)}>{t('agents.showDescriptions')}</Button>
  )
  return (
    <Banner tone={tone} actions={!view.isPreview && action}>
      <div className="stack tight">
        <p>{t(view.summary)}</p>
        {showsCodexAdvice && <Details>{t('agents.advice.codexDescriptions')}</Details>}
      </div>
    </Banner>
  )
}

function AgentDetailContent({ view, scope }: { view: AgentView; scope: AgentScope }) {
  const t = useT()
  const [activeTab, setActiveTab] = useState<DetailTab>('listed')
  const { evidence } = view
  const isNewerThanTested = 'newerVersion' in evidence
  const tabOptions: { value: DetailTab; label: string }[] = [
    { value: 'listed', label: t('agents.listed', { count: view.listedCount }) },
    { value: 'leftOut', label: t('agents.leftOut', { count: view.omittedCount }) },
    { value: 'text', label: t('agents.text') },
    ...(view.isPreview ? [] : [{ value: 'folders' as const, label: t('agents.folders') }]),
  ]
  return (
    <section className="pane agent-detail" aria-label={view.name}>
      <header className="stack tight">
        <div className="row">
          <h1>{view.name}</h1>
          <Badge icon={evidence.kind === 'tested' && !isNewerThanTested ? BadgeCheck : BookOpen}>
            {t(`agents.badge.${isNewerThanTested ? 'newer' : evidence.kind}`)}
          </Badge>
        </div>
        <p className="small muted">{t(view.evidenceText)}</p>
      </header>
      {view.isPreview && <Banner tone="info">{t('agents.preview', { agent: view.name })}</Banner>}
      {view.unreadableFiles.map((file) => (
        <Banner key={file} tone="warning">
          {t('agents.unreadable', { file })}
        </Banner>
      ))}
      {isChatApp(scope.agentId) ? (
        <Banner tone="info">{t('chat.listingNote', { app: CHAT_SERVICE_NAMES[scope.agentId] })}</Banner>
      ) : (
        <ListingStatusBanner view={view} scope={scope} />
      )}
      {view.isOverBudget && <UnusedSkillsBanner agentName={view.name} scope={scope} />}
      <div className="card stack">
        <BudgetBar view={view} />
        <ScopeSelectors scope={scope} view={view} />
      </div>
      <div className="stack">
        <div className="row">
          <SegmentedControl<DetailTab>
            label={t('agents.show')}
            options={tabOptions}
            value={activeTab}
            onChange={setActiveTab}
          />
        </div>
        {activeTab === 'listed' && <ListedSkills view={view} scope={scope} />}
        {activeTab === 'leftOut' && <LeftOutSkills view={view} scope={scope} />}
        {activeTab === 'text' && <ListingText view={view} scope={scope} />}
        {activeTab === 'folders' && <AgentDirectories view={view} />}
      </div>
    </section>
  )
}

export function AgentDetail({ agentId }: { agentId: AgentId }) {
  const scope = useAgentScope(agentId)
  return (
    <QueryResultView query={useIpcQuery('getAgentView', scope, { keepsPreviousData: true })}>
      {(view) => <AgentDetailContent view={view} scope={scope} />}
    </QueryResultView>
  )
}
