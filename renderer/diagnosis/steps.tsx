import { ArrowLeft } from 'lucide-react'
import { getAgentName } from '../../shared/agents/catalog.ts'
import type { DiagnosisQuery, RecentRequest } from '../../shared/ipc/diagnosis.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { formatTimestamp } from '../history/timestamp.tsx'
import { useLanguage, useT } from '../translate.ts'

/** A pasted request has no `id`. */
export type ChosenRequest = Pick<RecentRequest, 'agentId' | 'text' | 'projectId'> & Partial<RecentRequest>

export function toDiagnosisQuery({ id, agentId, projectId, text }: ChosenRequest, skillId: SkillId): DiagnosisQuery {
  return { skillId, agentId, projectId, text, requestId: id }
}

export function RequestDetails({ request: { agentId, time, usedSkillNames: names } }: { request: ChosenRequest }) {
  const t = useT()
  const language = useLanguage()
  const parts = [
    getAgentName(agentId),
    time && formatTimestamp(time, language),
    names && t(names.length > 0 ? 'diagnosis.used' : 'diagnosis.usedNone', { names }),
  ]
  return <p className="truncate small muted">{parts.filter(Boolean).join(' · ')}</p>
}

export function RequestQuote({ request }: { request: ChosenRequest }) {
  return (
    <div className="stack tight">
      <p className="diagnosis-quote">{request.text}</p>
      <RequestDetails request={request} />
    </div>
  )
}

export function BackButton({ onPress }: { onPress(): void }) {
  return (
    <Button variant="quiet" icon={ArrowLeft} onPress={onPress}>
      {useT()('settle.back')}
    </Button>
  )
}
