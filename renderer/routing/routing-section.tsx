import { FlaskConical, Square } from 'lucide-react'
import { useState } from 'react'
import { create } from 'zustand'
import type { RequestOutput } from '../../shared/ipc/contract.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { MAX_REQUEST_LENGTH, type SkillMatch } from '../../shared/ipc/routing.ts'
import { Button } from '../components/button.tsx'
import { TextField } from '../components/fields.tsx'
import { Section } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary, useSkill } from '../library.ts'
import { MatcherNotice } from '../overlaps/matcher-notice.tsx'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { useT } from '../translate.ts'
import { PredictionRow, SkillName } from './prediction-row.tsx'
import { correctRouting } from './correct-routing.tsx'
import { useRequestEstimate } from './use-estimate.ts'
import './routing.css'

/** Module-level store that survives unmounting, so the input is preserved while the user views a skill. */
const useRequestInputStore = create(() => ({ input: '' }))

/** A measurement is valid only for the `request` and `skills` that it was made with. */
interface RequestMeasurement extends RequestOutput<'measureRequest'> {
  readonly request: string
  readonly skills: ReadonlyMap<string, SkillSummary>
}

function MatchRow({ match: { skillId, name, score } }: { match: SkillMatch }) {
  const t = useT()
  const skill = useSkill(skillId)
  return (
    <li className="routing-match">
      <div className="grow">
        <SkillName skillId={skillId} name={name} />
        <p className="truncate small muted">{skill?.description || t('skill.noDescription')}</p>
      </div>
      <meter className="similarity-meter" value={score} aria-label={t('try.closeness', { name })} />
    </li>
  )
}

export function RoutingSection() {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const { input } = useRequestInputStore()
  const request = input.trim().slice(0, MAX_REQUEST_LENGTH)
  const estimate = useRequestEstimate(request)
  const [measurement, setMeasurement] = useState<RequestMeasurement>()
  const [isMeasuring, setMeasuring] = useState(false)
  const currentMeasurement = measurement?.request === request && measurement.skills === skills ? measurement : undefined

  async function measureRequest() {
    if (!(await confirmModelRun(() => invokeRequest('estimateMeasurementCost', { request }), { canPaste: true })))
      return
    setMeasuring(true)
    const response = await invokeRequest('measureRequest', { request }).finally(() => setMeasuring(false))
    setMeasurement({ ...response, request, skills })
  }

  const actionButton = isMeasuring ? (
    <Button icon={Square} onPress={() => void invokeRequest('stopMeasurement', {})}>
      {t('try.stop')}
    </Button>
  ) : (
    <Button icon={FlaskConical} isDisabled={estimate?.picks.length === 0} onPress={() => void measureRequest()}>
      {t('try.askModel')}
    </Button>
  )

  return (
    <>
      <Section title={t('screen.try')} subtitle={t('try.purpose')}>
        <div className="routing-request stack">
          <TextField
            label={t('try.request')}
            hideLabel
            autoFocus
            rows={1}
            placeholder={t('try.placeholder')}
            hint={input.trim().length > MAX_REQUEST_LENGTH ? t('try.cut', { limit: MAX_REQUEST_LENGTH }) : undefined}
            value={input}
            onChange={(text) => useRequestInputStore.setState({ input: text })}
          />
          <MatcherNotice />
        </div>
      </Section>
      {estimate && (
        <>
          <Section
            title={t('try.picks')}
            subtitle={isMeasuring ? t('try.asking') : t(estimate.picks.length > 0 ? 'try.picksHint' : 'try.noAgent')}
            actions={actionButton}
          >
            {estimate.picks.length > 0 && (
              <ul className="rows" data-request={estimate.request}>
                {estimate.picks.map((row) => (
                  <PredictionRow
                    key={row.id}
                    row={row}
                    measurement={currentMeasurement?.picks[row.id]}
                    onReportMisroute={(misroutedSkillId) => void correctRouting(estimate, row, misroutedSkillId)}
                  />
                ))}
              </ul>
            )}
            {currentMeasurement && currentMeasurement.usage.calls > 0 && (
              <p className="small muted">
                {t('trial.used', { ...currentMeasurement.usage, count: currentMeasurement.usage.calls })}
              </p>
            )}
          </Section>
          {estimate.matches.length > 0 && (
            <Section
              title={t('try.matches')}
              subtitle={t(estimate.meetsThreshold ? 'try.matchesHint' : 'try.matchesWeak')}
            >
              <ol className={estimate.meetsThreshold ? 'rows routing-matches' : 'rows'}>
                {estimate.matches.map((match) => (
                  <MatchRow key={match.skillId} match={match} />
                ))}
              </ol>
            </Section>
          )}
        </>
      )}
    </>
  )
}
