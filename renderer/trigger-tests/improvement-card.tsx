import { diffWords, type DiffSegment } from '../../shared/changes/word-diff.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import type { ImprovementResult } from '../../shared/trigger-tests/rewriting.ts'
import { applyChange } from '../changes/apply-change.ts'
import { Button } from '../components/button.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

const DATASET_SPLITS = ['report', 'choose', 'learn', 'neighbours'] as const

function DiffText({ segments, as: Mark }: { segments: readonly DiffSegment[]; as: 'del' | 'ins' }) {
  return segments.map(({ text, isChanged }, index) => (isChanged ? <Mark key={index}>{text}</Mark> : text))
}

export function ImprovementCard({
  skillId,
  improvement,
  isPasted,
}: {
  skillId: SkillId
  isPasted?: boolean
  improvement: Extract<ImprovementResult, { kind: 'better' }>
}) {
  const t = useT()
  const { before, after, scores } = improvement
  const diff = diffWords(before, after)
  const isVerified = !isPasted && scores.report.after > scores.report.before
  const title = t(isVerified ? 'improve.better' : 'improve.likelyBetter')
  return (
    <section className="card stack improvement" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p className="muted">
          {t(isPasted ? 'relay.opinions' : isVerified ? 'improve.proved' : 'improve.notProved', { ...scores.report })}
        </p>
      </div>
      <div className="improvement-texts">
        <h3 className="small muted">{t('improve.before')}</h3>
        <p>
          <DiffText segments={diff.before} as="del" />
        </p>
        <h3 className="small muted">{t('improve.after')}</h3>
        <p>
          <DiffText segments={diff.after} as="ins" />
        </p>
      </div>
      <table className="tests-table small">
        <thead>
          <tr>
            <th scope="col">{t('improve.passing')}</th>
            <th scope="col">{t('improve.before')}</th>
            <th scope="col">{t('improve.after')}</th>
          </tr>
        </thead>
        <tbody>
          {DATASET_SPLITS.filter((split) => scores[split].total > 0).map((split) => {
            const { before, after, total } = scores[split]
            return (
              <tr key={split}>
                <th scope="row">{t(`improve.part.${split}`)}</th>
                <td>{t('improve.outOf', { passed: before, total })}</td>
                <td>{t('improve.outOf', { passed: after, total })}</td>
              </tr>
            )
          })}
        </tbody>
      </table>
      <div className="row">
        <span className="grow" />
        <Button onPress={() => invokeRequest('dismissJob', {})}>{t('improve.keepMine')}</Button>
        <Button
          variant="primary"
          onPress={async () => applyChange(await invokeRequest('previewImprovement', { skillId }))}
        >
          {t('improve.accept')}
        </Button>
      </div>
    </section>
  )
}
