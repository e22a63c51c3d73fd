import { X } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { JobView } from '../../shared/ipc/trigger-tests.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import type { CaseView } from '../../shared/trigger-tests/suite.ts'
import { Button, IconButton } from '../components/button.tsx'
import { Details } from '../components/layout.tsx'
import { Banner, Progress, Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillLabel } from '../library.ts'
import { useT } from '../translate.ts'
import { ImprovementCard } from './improvement-card.tsx'
import { startJob } from './jobs.tsx'
import { SelectionCounts } from './result.tsx'
import { SkillLink } from './skill-link.tsx'

/**
 * A running job is shown in every tests view, because it blocks other jobs. A finished job is shown only in the view
 * that started it.
 */
export function JobPanel({ job, skillId }: { job?: JobView; skillId?: SkillId }) {
  const t = useT()
  if (job?.isRunning) return <RunningJob job={job} />
  if (!job || job.skillId !== skillId) return null
  const { kind, form, stopReason, usage, changedCases, improvement, isPasted } = job
  const isCancelled = stopReason?.id === 'trial.cancelled'
  const resumeJob = () => startJob({ kind, skillId, form, answers: 'resume' })
  const dismissButton = (
    <IconButton icon={X} label={t('common.close')} onPress={() => invokeRequest('dismissJob', {})} />
  )
  return (
    <div className="stack" aria-live="polite">
      {stopReason && (
        <Banner
          tone={isCancelled ? 'info' : 'error'}
          actions={
            <>
              <Button onPress={resumeJob}>
                {t(isCancelled || kind === 'improve' || job.done > 0 ? 'tests.resume' : 'common.tryAgain')}
              </Button>
              {dismissButton}
            </>
          }
        >
          {t(isCancelled ? 'tests.stopped' : stopReason)}
        </Banner>
      )}
      {improvement?.kind === 'unchanged' && (
        <Banner tone="info" actions={dismissButton}>
          <strong>{t('improve.nothing')}</strong> {t(improvement.reason)} {isPasted && t('relay.opinions')}
        </Banner>
      )}
      {improvement?.kind === 'better' && skillId && (
        <ImprovementCard skillId={skillId} improvement={improvement} isPasted={isPasted} />
      )}
      {changedCases.length > 0 && <OutcomeChanges cases={changedCases} isComplete={!stopReason} />}
      {!isPasted && (usage.calls > 0 || !stopReason) && (
        <p className="small muted">
          {usage.calls > 0 ? t('trial.used', { ...usage, count: usage.calls }) : t('tests.usedNothing')}
        </p>
      )}
    </div>
  )
}

function useSecondsUntil(untilMs = 0): number {
  const [nowMs, setNowMs] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  return Math.ceil((untilMs - nowMs) / 1000)
}

function RunningJob({ job: { kind, skillId, done, total, waitingUntil } }: { job: JobView }) {
  const t = useT()
  const name = useSkillLabel(skillId) || t('tests.allSkills')
  const seconds = useSecondsUntil(waitingUntil)
  const title = t(`tests.running.${kind}`, { name })
  const progressLabel =
    kind === 'improve' && done === 0 ? t('improve.measuring') : t(`tests.step.${kind}`, { done, total })
  return (
    <div className="card stack tests-running">
      <div className="row">
        <div className="grow">
          <strong>{title}</strong>
          <p className="small muted">{seconds > 1 ? t('trial.waiting', { seconds }) : total > 0 && progressLabel}</p>
        </div>
        <Button onPress={() => invokeRequest('stopJob', {})}>{t('tests.stop')}</Button>
      </div>
      <Progress label={title} completed={done} total={total} />
    </div>
  )
}

/** Lists regressions expanded, and newly passing cases collapsed. */
function OutcomeChanges({ cases, isComplete }: { cases: readonly CaseView[]; isComplete: boolean }) {
  const t = useT()
  const regressedCases = cases.filter(({ result }) => result?.outcome === 'fail')
  const fixedCases = cases.filter(({ result }) => result?.outcome === 'pass')
  return (
    <section className="card stack tests-changes" aria-label={t('tests.sinceLastRun')}>
      {(isComplete || regressedCases.length > 0) && (
        <Status tone={regressedCases.length > 0 ? 'error' : 'success'}>
          {regressedCases.length > 0 ? t('tests.whatBroke', { count: regressedCases.length }) : t('tests.nothingBroke')}
        </Status>
      )}
      {regressedCases.length > 0 && <ChangedCaseList cases={regressedCases} />}
      {fixedCases.length > 0 && (
        <Details label={t('tests.whatGotBetter', { count: fixedCases.length })}>
          <ChangedCaseList cases={fixedCases} />
        </Details>
      )}
    </section>
  )
}

function ChangedCaseList({ cases }: { cases: readonly CaseView[] }) {
  return (
    <ul className="stack">
      {cases.map(({ id, skillId, query, result }) => (
        <li key={skillId + id}>
          <p className="test-query">{query}</p>
          <p className="small muted">
            <SkillLink skillId={skillId} /> · <SelectionCounts counts={result?.counts ?? []} />
          </p>
        </li>
      ))}
    </ul>
  )
}
