import { useState } from 'react'
import type { MissedRequest } from '../../shared/ipc/diagnosis.ts'
import { Button } from '../components/button.tsx'
import { Badge, Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkill } from '../library.ts'
import { useOverlaps } from '../overlaps/overlaps.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

interface MissedRequestsProps {
  onDiagnose(request: MissedRequest): void
}

function MissedRequestRow({ request, onDiagnose }: MissedRequestsProps & { request: MissedRequest }) {
  const t = useT()
  const { skillId, text } = request
  const name = useSkill(skillId)?.name ?? ''
  const [isKept, setKept] = useState(false)
  async function keepAsTest() {
    await invokeRequest('keepRequestAsTest', { skillId, text, isPrivate: true })
    setKept(true)
  }
  return (
    <li className="row">
      <div className="grow">
        <p className="truncate">{text}</p>
        <p className="truncate small muted">{t('diagnosis.missedFit', { name })}</p>
      </div>
      <Button variant="quiet" onPress={() => onDiagnose(request)}>
        {t('diagnosis.why')}
      </Button>
      {isKept ? (
        <Status tone="success">{t('diagnosis.keptShort')}</Status>
      ) : (
        <Button onPress={keepAsTest}>{t('diagnosis.keep')}</Button>
      )}
    </li>
  )
}

function MissedRequestList({ onDiagnose }: MissedRequestsProps) {
  const t = useT()
  const requests = useIpcQuery('listMissedRequests', {}, { refreshOn: [] }).data ?? []
  if (requests.length === 0) return null
  return (
    <section className="stack" aria-label={t('diagnosis.missed')}>
      <div className="row">
        <h3>{t('diagnosis.missed')}</h3>
        <Badge>{t('try.estimate')}</Badge>
      </div>
      <ul className="rows diagnosis-missed">
        {requests.map((request) => (
          <MissedRequestRow key={request.id} request={request} onDiagnose={onDiagnose} />
        ))}
      </ul>
    </section>
  )
}

/** The matcher's scores are too low for suggestions until it has indexed the skills. */
export function MissedRequests(props: MissedRequestsProps) {
  return useOverlaps(({ status }) => status.kind === 'indexing') ? null : <MissedRequestList {...props} />
}
