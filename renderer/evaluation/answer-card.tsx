import { Star } from 'lucide-react'
import Markdown from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { getFullText, type Answer } from '../../shared/evaluation/answer.ts'
import { computeDollars, formatDollars, type Price } from '../../shared/evaluation/prices.ts'
import type { RunResult } from '../../shared/evaluation/report.ts'
import { Button } from '../components/button.tsx'
import { Details } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { INERT_COMPONENTS } from '../editor/preview.tsx'
import { useT } from '../translate.ts'

/** A longer answer is shown as plain text, because Markdown is slow to render. */
const MAX_MARKDOWN_CHARACTERS = 30_000

interface AnswerCardProps {
  title: string
  run?: RunResult
  price?: Price
  onSaveReference(text: string): unknown
}

export function AnswerCard({ title, run, price, onSaveReference }: AnswerCardProps) {
  const t = useT()
  const answer = run?.answer
  return (
    <section className="card stack tight" aria-label={title}>
      <div className="row">
        <h3 className="grow">{title}</h3>
        {answer && <AnswerCost answer={answer} price={price} />}
      </div>
      {run?.cause && <Banner tone="warning">{t(run.cause)}</Banner>}
      {answer && (
        <>
          <div className="preview answer-text">
            {answer.text.length > MAX_MARKDOWN_CHARACTERS ? (
              <p>{answer.text}</p>
            ) : (
              <Markdown remarkPlugins={[remarkGfm]} components={INERT_COMPONENTS}>
                {answer.text}
              </Markdown>
            )}
            {answer.files.map(({ name, text }) => (
              <Details key={name} label={name}>
                <pre className="output-text">{text}</pre>
              </Details>
            ))}
          </div>
          {answer.observations.map((observation, index) => (
            <p key={index} className="small muted">
              {t(observation)}
            </p>
          ))}
          <div className="row">
            <Button variant="quiet" icon={Star} onPress={() => onSaveReference(getFullText(answer))}>
              {t('evaluation.saveReference')}
            </Button>
          </div>
        </>
      )}
    </section>
  )
}

function AnswerCost({ answer: { usage, durationMs }, price }: { answer: Answer; price?: Price }) {
  const t = useT()
  const dollars = computeDollars(usage, price)
  const tokenCount = usage.inputTokens + usage.outputTokens
  const parts = [
    durationMs > 0 && t('evaluation.seconds', { seconds: (durationMs / 1000).toFixed(1) }),
    tokenCount > 0 && (dollars === undefined ? t('evaluation.tokens', { tokens: tokenCount }) : formatDollars(dollars)),
  ]
  return <span className="small muted">{parts.filter(Boolean).join(' · ')}</span>
}
