import { CircleSlash, FlaskConical } from 'lucide-react'
import type { Measurement } from '../../shared/ipc/overlaps.ts'
import type { PredictedSelection } from '../../shared/ipc/routing.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { countRuns } from '../../shared/trigger-tests/matrix.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { Button } from '../components/button.tsx'
import { Badge, Status, ToneIcon } from '../components/status.tsx'
import { useLibrary, useSkillLabel } from '../library.ts'
import { useAgentNameLookup } from '../overlaps/overlaps.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'

export function SkillName({ skillId, name }: { skillId?: SkillId; name: string }) {
  const t = useT()
  const label = useSkillLabel(skillId, escapeBidiControls(name))
  if (!skillId) return <strong>{t('try.builtIn', { name })}</strong>
  return (
    <Button variant="link" onPress={() => openSkill(skillId)}>
      <strong>{label}</strong>
    </Button>
  )
}

interface PredictionRowProps {
  row: PredictedSelection
  measurement?: Measurement
  onReportMisroute(misroutedSkillId?: SkillId): unknown
}

/** Shows the skill that a group of agents is predicted to select. A successful `measurement` replaces the estimate. */
export function PredictionRow({
  row: { agents, scopeName, pick: estimatedSkill, explanation },
  measurement,
  onReportMisroute,
}: PredictionRowProps) {
  const t = useT()
  const agentNames = useAgentNameLookup()(agents)
  const firstAgentName = useLibrary((view) => view.agents.find(({ id }) => id === agents[0])?.name)
  const counts = measurement?.outcome === 'pass' ? measurement.counts : undefined
  const selectedSkill = counts ? counts[0] : estimatedSkill
  const runs = countRuns(counts ?? [])
  const countLabels = counts?.map(({ name, count }) =>
    t('trial.won', { name: name ?? t('trial.noSkill'), times: count, runs }),
  )
  const agentsLabel =
    agentNames.length === 0
      ? scopeName
      : t(scopeName ? 'try.agentsIn' : 'try.agents', { agents: agentNames, place: scopeName ?? '' })

  return (
    <li className="routing-selection">
      <p className="muted">{agentsLabel}</p>
      <div className="stack tight">
        <div className="row wrap">
          {selectedSkill?.name ? (
            <SkillName skillId={selectedSkill.skillId} name={selectedSkill.name} />
          ) : (
            <strong className="row">
              <CircleSlash aria-hidden className="muted" />
              {t('try.noSkillFits')}
            </strong>
          )}
          {counts && !measurement?.isPasted ? (
            <Status tone="success" icon={FlaskConical}>
              {t('try.measured')}
            </Status>
          ) : (
            <Badge>{t(counts ? 'relay.opinion' : 'try.estimate')}</Badge>
          )}
        </div>
        {countLabels && (
          <p className="small muted">
            {countLabels.join(' · ')} {agents.length > 1 && `· ${t('try.askedAs', { agent: firstAgentName ?? '' })}`}
          </p>
        )}
        {[measurement?.cause && t('try.notMeasured', { cause: measurement.cause }), explanation && t(explanation)].map(
          (text) =>
            text && (
              <p key={text} className="routing-reason small">
                <ToneIcon tone="warning" />
                {text}
              </p>
            ),
        )}
      </div>
      <Button variant="quiet" onPress={() => onReportMisroute(selectedSkill?.skillId)}>
        {t('try.wrong')}
      </Button>
    </li>
  )
}
