import type { Diagnosis } from '../../../shared/diagnosis/diagnosis.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { RecordedRequest } from '../../transcripts/conversation-reader.ts'

export const serializeDiagnosis = ({ cause, title, message, evidence, rival, notes }: Diagnosis, t: Translate) => ({
  cause,
  message: `${t(title)}\n${t(message)}`,
  evidence,
  rival: rival?.name ?? null,
  notes: notes.map((note) => t(note)),
})

export const serializeRecentRequests = (requests: readonly RecordedRequest[]) => ({
  requests: requests.map(({ id, agent, timeMs, text, usedSkillNames, directory }) => ({
    id,
    agent,
    time: new Date(timeMs).toISOString(),
    query: text,
    skills: [...usedSkillNames],
    project: directory ?? null,
  })),
})
