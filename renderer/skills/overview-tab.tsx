import { CircleOff, FolderOpen } from 'lucide-react'
import { CHAT_SERVICE_NAMES, isInAccount } from '../../shared/agents/chat-apps.ts'
import { isInboxFinding } from '../../shared/checks/inbox-policy.ts'
import { isRequirement } from '../../shared/checks/requirements.ts'
import type { SkillOverview, AgentSkillStatus } from '../../shared/ipc/checks.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { ClashSection } from '../composition/clash-section.tsx'
import { findUpload } from '../chat-apps/actions.ts'
import { UploadAction, UploadStateLabel } from '../chat-apps/upload-status.tsx'
import { Button } from '../components/button.tsx'
import { Switch } from '../components/fields.tsx'
import { Details, QueryResultView, Section } from '../components/layout.tsx'
import { Status, type Tone } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openAgentAccessDialog } from '../editor/skill-actions.tsx'
import { FindingCard } from '../checks/finding-card.tsx'
import { RequirementsCard } from '../checks/requirements-card.tsx'
import { OverwriteBanner } from '../install/overwrite-banner.tsx'
import { SourceSection } from '../install/source-section.tsx'
import { SkillOverlaps } from '../overlaps/overlap-cards.tsx'
import { navigateTo } from '../navigation.ts'
import { SkillLabels } from '../enablement/skill-labels.tsx'
import { useT } from '../translate.ts'
import { RelatedSkillsSection } from '../usage/related-skills-section.tsx'
import { UsageSection } from '../usage/usage-section.tsx'
import { useIpcQuery } from '../use-ipc-query.ts'

interface OverviewSectionProps {
  skill: SkillSummary
  overview: SkillOverview
}

const TONES: Record<AgentSkillStatus['state'], Tone> = {
  full: 'success',
  shortened: 'warning',
  'name-only': 'warning',
  misread: 'error',
  off: 'info',
  unseen: 'error',
}

function AgentStatusRow({ skill, agentStatus }: { skill: SkillSummary; agentStatus: AgentSkillStatus }) {
  const t = useT()
  const { agentId, agentName, state, isEnabled, project } = agentStatus
  // A skill that the app could not load is explained like any other agent's.
  const upload = state === 'unseen' || state === 'misread' ? undefined : findUpload(skill, agentId)
  async function setSkillEnabled(isEnabled: boolean) {
    const { applyChange } = await import('../changes/apply-change.ts')
    await applyChange(
      await invokeRequest('previewSkillToggle', { skillId: skill.id, agentId, on: isEnabled, projectId: project?.id }),
    )
  }
  return (
    <li className="row">
      <div className="grow">
        <div className="row">
          <Button variant="link" onPress={() => navigateTo({ screen: 'agents', agentId })}>
            {agentName}
          </Button>
          {project && <span className="muted">{t('overview.inProject', { project: project.name })}</span>}
          {upload ? (
            <UploadStateLabel upload={upload} />
          ) : (
            <Status tone={TONES[state]} icon={state === 'off' ? CircleOff : undefined}>
              {t(`standing.${state}`)}
            </Status>
          )}
        </div>
        <p className="small muted">
          {upload
            ? t(`chat.why.${upload.state}`, { app: CHAT_SERVICE_NAMES[upload.appId] })
            : t(agentStatus.explanation)}
        </p>
      </div>
      {upload && <UploadAction skill={skill} upload={upload} />}
      {isEnabled !== undefined && !(upload && isInAccount(upload)) && (
        <Switch
          aria-label={t(project ? 'overview.switchInProject' : 'overview.switch', {
            agent: agentName,
            project: project?.name ?? '',
          })}
          isSelected={isEnabled}
          onChange={(isEnabled) => void setSkillEnabled(isEnabled)}
        />
      )}
    </li>
  )
}

function AgentsSection({ skill, overview: { agentStatuses, agentsWithoutAccess } }: OverviewSectionProps) {
  const t = useT()
  return (
    <Section title={t('overview.agents')} subtitle={agentStatuses.length === 0 ? t('overview.noAgents') : undefined}>
      {agentStatuses.length > 0 && (
        <>
          <ul className="rows">
            {agentStatuses.map((agentStatus) => (
              <AgentStatusRow
                key={`${agentStatus.agentId} ${agentStatus.project?.id}`}
                skill={skill}
                agentStatus={agentStatus}
              />
            ))}
          </ul>
          {agentsWithoutAccess.length > 0 && (
            <p className="muted">
              {t('overview.blindAgents', { agents: agentsWithoutAccess, count: agentsWithoutAccess.length })}{' '}
              {!skill.readOnly && (
                <Button variant="link" onPress={() => openAgentAccessDialog(skill)}>
                  {t('overview.share')}
                </Button>
              )}
            </p>
          )}
          <Details label={t('overview.evidence')}>
            {agentStatuses
              .filter(({ project }) => !project)
              .map(({ agentId, evidence }) => (
                <p key={agentId} className="small muted">
                  {t(evidence)}
                </p>
              ))}
          </Details>
        </>
      )}
    </Section>
  )
}

function FindingsSection({ skill, overview: { findings, dismissedErrors } }: OverviewSectionProps) {
  const t = useT()
  const problems = findings.filter(isInboxFinding)
  const notes = findings.filter((finding) => finding.severity !== 'tip' && !isInboxFinding(finding))
  const tips = findings.filter(({ severity }) => severity === 'tip')
  const renderFindings = (listedFindings: typeof findings, isDismissed = false) => (
    <ul className="rows findings">
      <RequirementsCard findings={listedFindings.filter(isRequirement)} currentSkillId={skill.id} />
      {listedFindings
        .filter((finding) => !isRequirement(finding))
        .map((finding) => (
          <FindingCard key={finding.key} finding={finding} currentSkillId={skill.id} isDismissed={isDismissed} />
        ))}
    </ul>
  )
  if (findings.length + dismissedErrors.length === 0) return null
  return (
    <div className="stack">
      {problems.length > 0 && <Section title={t('screen.inbox')}>{renderFindings(problems)}</Section>}
      {dismissedErrors.length > 0 && (
        <Section title={t('overview.dismissedErrors')}>{renderFindings(dismissedErrors, true)}</Section>
      )}
      {notes.length > 0 && (
        <Details label={t('overview.notes', { count: notes.length })}>{renderFindings(notes)}</Details>
      )}
      {tips.length > 0 && <Details label={t('overview.tips', { count: tips.length })}>{renderFindings(tips)}</Details>}
    </div>
  )
}

function MetadataSection({ skill, overview: { links, fileCount, tokens } }: OverviewSectionProps) {
  const t = useT()
  const revealButton = (
    <Button variant="quiet" icon={FolderOpen} onPress={() => invokeRequest('revealSkill', { skillId: skill.id })}>
      {t('skill.reveal')}
    </Button>
  )
  const metadataRows = [
    ['overview.origin', [t(`origin.${skill.origin}`), skill.originName].filter(Boolean).join(' · ')],
    ['overview.folder', skill.location],
    ['overview.links', links.join('\n')],
    ['overview.files', String(fileCount)],
    ['overview.cost', skill.hasFile && t('overview.tokens', tokens)],
  ] as const
  return (
    <Section title={t('overview.about')} actions={revealButton}>
      <dl className="skill-facts">
        {metadataRows
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <div key={label}>
              <dt className="muted">{t(label)}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </Section>
  )
}

export function OverviewTab({ skill }: { skill: SkillSummary }) {
  const t = useT()
  const query = useIpcQuery('getSkillOverview', { skillId: skill.id })
  return (
    <div className="pane">
      <div className="skill-overview stack loose">
        <p className={skill.description ? 'skill-description' : 'muted'}>
          {skill.description || t('skill.noDescription')}
        </p>
        <SkillLabels skillId={skill.id} />
        <OverwriteBanner skillId={skill.id} />
        <QueryResultView query={query}>
          {(overview) => (
            <>
              <FindingsSection skill={skill} overview={overview} />
              <SkillOverlaps skill={skill} />
              <AgentsSection skill={skill} overview={overview} />
              <ClashSection skillId={skill.id} />
              <UsageSection skillId={skill.id} />
              <RelatedSkillsSection skillId={skill.id} />
              <SourceSection skillId={skill.id} />
              <MetadataSection skill={skill} overview={overview} />
            </>
          )}
        </QueryResultView>
      </div>
    </div>
  )
}
