import type { Diagnostic } from '@codemirror/lint'
import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import type { DraftFinding } from '../../shared/ipc/editor.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import type { Span } from '../../shared/skill/text-edit.ts'
import { Button } from '../components/button.tsx'
import { Status, ToneIcon } from '../components/status.tsx'
import { navigateTo } from '../navigation.ts'
import { useT } from '../translate.ts'
import type { EditorSession } from './session.ts'
import { useSessionState } from './use-session.ts'

/**
 * `mapSpan` maps a span of the file to a span in one editor, or returns undefined if that editor does not contain it.
 */
export function toEditorDiagnostics(
  session: EditorSession,
  findings: readonly DraftFinding[],
  t: Translate,
  mapSpan: (span: Span) => Span | undefined = (span) => span,
): Diagnostic[] {
  return findings.flatMap(({ finding, fixes }): Diagnostic[] => {
    const span = finding.location && mapSpan(finding.location)
    if (!span) return []
    const actions = fixes.map(({ label }, fixIndex) => ({
      name: t(label),
      apply: () => void session.applyFix(finding.key, fixIndex),
    }))
    const severity = finding.severity === 'tip' ? 'info' : finding.severity
    return [{ from: span.from, to: span.to, severity, message: `${t(finding.message)}\n${t(finding.advice)}`, actions }]
  })
}

interface FindingsProps {
  session: EditorSession
  onReveal(span: Span): void
}

function FindingRow({ session, onReveal, finding, fixes }: FindingsProps & DraftFinding) {
  const t = useT()
  const { location } = finding
  return (
    <li>
      <ToneIcon tone={finding.severity} />
      <div className="grow">
        <strong>{t(finding.title)}</strong>
        <p className="small muted">
          {t(finding.message)} {fixes.length === 0 && t(finding.advice)}
        </p>
        <div className="row wrap">
          {fixes.map(({ label }, fixIndex) => (
            <Button key={fixIndex} onPress={() => session.applyFix(finding.key, fixIndex)}>
              {t(label)}
            </Button>
          ))}
          {finding.fix && fixes.length === 0 && (
            <Button onPress={() => navigateTo({ tab: 'overview' })}>{t('editor.fixInOverview')}</Button>
          )}
        </div>
      </div>
      {location && (
        <Button variant="quiet" onPress={() => onReveal(location)}>
          {t('editor.findings.show')}
        </Button>
      )}
    </li>
  )
}

/** Lists the findings, for keyboard access and for findings that have no location in the text. */
export function FindingsPanel({ session, onReveal }: FindingsProps) {
  const t = useT()
  const { findings } = useSessionState(session, (state) => state.checkResult)
  const [isOpenOverride, setOpenOverride] = useState<boolean>()
  const [mostSevere] = findings
  if (!mostSevere) return null
  const isOpen = isOpenOverride ?? mostSevere.finding.severity !== 'tip'
  const problemCount = findings.filter(({ finding }) => finding.severity !== 'tip').length
  const tipCount = findings.length - problemCount
  return (
    <section className="editor-findings" aria-label={t('editor.findings')}>
      <AriaButton
        className="editor-findings-toggle row"
        aria-expanded={isOpen}
        onPress={() => setOpenOverride(!isOpen)}
      >
        <ChevronRight aria-hidden />
        {problemCount > 0 && (
          <Status tone={mostSevere.finding.severity}>{t('editor.findings.problems', { count: problemCount })}</Status>
        )}
        {tipCount > 0 && <Status tone="tip">{t('editor.findings.tips', { count: tipCount })}</Status>}
      </AriaButton>
      {isOpen && (
        <ul>
          {findings.map((draftFinding) => (
            <FindingRow key={draftFinding.finding.key} session={session} onReveal={onReveal} {...draftFinding} />
          ))}
        </ul>
      )}
    </section>
  )
}
