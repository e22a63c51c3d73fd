import { Fragment } from 'react'
import type { DiagnosisView } from '../../shared/ipc/diagnosis.ts'
import type { Rewording } from '../../shared/ipc/overlaps.ts'
import { computeTrackedChanges, isDescriptionChanged } from '../../shared/overlaps/tracked-changes.ts'
import { Badge } from '../components/status.tsx'
import { useSkillNameLookup } from '../library.ts'
import { useT } from '../translate.ts'

export function CauseCard({ diagnosis }: { diagnosis: DiagnosisView }) {
  const t = useT()
  const { cause, evidence, title, message, notes, cureError } = diagnosis
  return (
    <div className="card stack diagnosis-cause" role="status" data-cause={cause} data-evidence={evidence}>
      <h3>{t(title)}</h3>
      <p>{t(message)}</p>
      {cureError && <p>{t(cureError)}</p>}
      {notes.length > 0 && <p className="muted">{notes.map((note) => t(note)).join(' ')}</p>}
      <div className="row">
        <Badge>{t(`diagnosis.evidence.${evidence}`)}</Badge>
      </div>
    </div>
  )
}

function TrackedText({ before, after }: Rewording) {
  const changes = computeTrackedChanges(before, after)
  return (
    <p className="diagnosis-wording">
      {changes.map(({ from, to, removed }, index) => (
        <Fragment key={index}>
          {after.slice(changes[index - 1]?.to ?? 0, from)}
          {removed && <del>{removed}</del>}
          {from < to && <ins>{after.slice(from, to)}</ins>}
        </Fragment>
      ))}
      {after.slice(changes.at(-1)?.to ?? 0)}
    </p>
  )
}

export function RewordingList({ rewordings }: { rewordings: readonly Rewording[] }) {
  const getSkillName = useSkillNameLookup()
  return (
    <ul className="rows">
      {rewordings.filter(isDescriptionChanged).map((rewording) => (
        <li key={rewording.skillId} className="stack tight">
          <strong>{getSkillName(rewording.skillId)}</strong>
          <TrackedText {...rewording} />
        </li>
      ))}
    </ul>
  )
}
