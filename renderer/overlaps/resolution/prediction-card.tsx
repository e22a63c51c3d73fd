import type { ReactNode } from 'react'
import type { RewordingPrediction } from '../../../shared/ipc/overlaps.ts'
import { Button } from '../../components/button.tsx'
import { ToneIcon, type Tone } from '../../components/status.tsx'
import { useT } from '../../translate.ts'
import { useAgentNameLookup } from '../overlaps.ts'

export function ResolutionNote({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <p className="resolution-note">
      <ToneIcon tone={tone} />
      <span>{children}</span>
    </p>
  )
}

export function PredictionCard({
  prediction: { warnings, opposingSentences, untrackedNames, agents, skills },
  onDeleteSentence,
}: {
  prediction: RewordingPrediction
  onDeleteSentence(sentence: string): Promise<void>
}) {
  const t = useT()
  const getAgentNames = useAgentNameLookup()
  const unaffectedAgents = [...new Set(skills.flatMap((skill) => skill.unaffectedAgents))]
  const affectedAgents = agents.filter((agent) => !unaffectedAgents.includes(agent))
  return (
    <div className="resolution-prediction stack tight" role="status">
      {opposingSentences.map(({ name, sentence }) => (
        <ResolutionNote key={name + sentence} tone="warning">
          {t('resolve.opposingSentence', { name, sentence })}{' '}
          <Button variant="link" onPress={() => onDeleteSentence(sentence)}>
            {t('resolve.deleteSentence')}
          </Button>
        </ResolutionNote>
      ))}
      {warnings.map((warning, i) => (
        <ResolutionNote key={i} tone="warning">
          {t(warning)}
        </ResolutionNote>
      ))}
      {untrackedNames.length > 0 && (
        <ResolutionNote tone="info">{t('resolve.unknownSource', { names: untrackedNames })}</ResolutionNote>
      )}
      <ResolutionNote tone="info">{t('resolve.untested')}</ResolutionNote>
      {affectedAgents.length > 0 && (
        <ResolutionNote tone="info">{t('settle.affects', { agents: getAgentNames(affectedAgents) })}</ResolutionNote>
      )}
      {unaffectedAgents.length > 0 && (
        <ResolutionNote tone="warning">
          {t('settle.unseen', { agents: getAgentNames(unaffectedAgents) })}
        </ResolutionNote>
      )}
    </div>
  )
}
