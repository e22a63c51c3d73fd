import { ScanSearch } from 'lucide-react'
import type { ComparedFile, ComparisonResult } from '../../shared/ipc/composition.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Section } from '../components/layout.tsx'
import { Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import './composition.css'

async function chooseLeader(leader: ComparedFile, follower: ComparedFile): Promise<void> {
  const preview = await invokeRequest('previewPrecedence', { leaderId: leader.skillId, followerId: follower.skillId })
  await reviewChange(preview, {
    intro: createMessage('clash.lead.intro'),
    successMessage: createMessage('clash.lead.saved', { name: leader.name }),
  })
}

function Quote({ source, children }: { source: string; children: string }) {
  return (
    <figure className="clash-quote">
      <figcaption className="small muted">{source}</figcaption>
      <blockquote>{children}</blockquote>
    </figure>
  )
}

function ClashCard({ result: { kind, first, second, clashes = [], leaderId } }: { result: ComparisonResult }) {
  const t = useT()
  const isScript = kind === 'script'
  const [a, b] = isScript ? [first.file, second.file] : [first.name, second.name]
  const currentLeader = [first, second].find(({ skillId }) => skillId === leaderId)
  const renderLeaderButton = (leader: ComparedFile, follower: ComparedFile) =>
    leader !== currentLeader && (
      <Button onPress={() => chooseLeader(leader, follower)}>{t('clash.lead.choose', { name: leader.name })}</Button>
    )
  return (
    <div className="card stack">
      <Status tone={currentLeader ? 'info' : 'warning'}>{t(`clash.heading.${kind}`, { a, b })}</Status>
      {clashes.map(({ firstQuote, secondQuote, reason }, index) => (
        <div key={index} className="stack tight">
          <p>{reason}</p>
          <div className="clash-quotes">
            <Quote source={a}>{firstQuote}</Quote>
            <Quote source={b}>{secondQuote}</Quote>
          </div>
        </div>
      ))}
      <div className="row wrap">
        {currentLeader && <strong className="grow">{t('clash.lead.saved', { name: currentLeader.name })}</strong>}
        {!isScript && renderLeaderButton(first, second)}
        {!isScript && renderLeaderButton(second, first)}
        {isScript && <Button onPress={() => openSkill(first.skillId, 'edit')}>{t('clash.openInstructions')}</Button>}
      </div>
    </div>
  )
}

/** Renders nothing for a skill that works with no other skill and names no script. */
export function ClashSection({ skillId }: { skillId: SkillId }) {
  const t = useT()
  const refreshOn = ['libraryChanged', 'clashReviewSaved', 'reviewSaved', 'testResultsSaved'] as const
  const results = useIpcQuery('listComparisons', { skillId }, { refreshOn }).data
  if (!results?.length) return null
  const formatSubject = ({ kind, first, second }: ComparisonResult) =>
    kind === 'script' ? second.file : (first.skillId === skillId ? second : first).name
  const pendingNames = results.filter(({ clashes, error }) => !clashes && !error).map(formatSubject)
  const clearNames = results.filter(({ clashes }) => clashes?.length === 0).map(formatSubject)
  const errors = new Set(results.flatMap(({ error }) => (error ? t(error) : [])))
  const isFresh = pendingNames.length === 0
  const openDialog = async () => (await import('./clash-dialog.tsx')).showClashDialog({ skillId, isFresh })
  const reviewButton = results.some(({ error }) => !error) && (
    <Button icon={ScanSearch} onPress={() => void openDialog()}>
      {t(isFresh ? 'clash.reviewAgain' : 'clash.review')}
    </Button>
  )
  return (
    <Section title={t('clash.title')} actions={reviewButton}>
      {results.map((result, index) => Boolean(result.clashes?.length) && <ClashCard key={index} result={result} />)}
      {clearNames.length > 0 && <p className="muted">{t('clash.clear', { names: clearNames })}</p>}
      {pendingNames.length > 0 && <p className="muted">{t('clash.pending', { names: pendingNames })}</p>}
      {[...errors].map((error) => (
        <p key={error} className="muted">
          {error}
        </p>
      ))}
    </Section>
  )
}
