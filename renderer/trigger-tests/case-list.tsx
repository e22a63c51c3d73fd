import { Pencil, Plus, Trash2 } from 'lucide-react'
import { useState, type ClipboardEvent } from 'react'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { getExpectedSkillId, type CaseKind, type CaseView } from '../../shared/trigger-tests/suite.ts'
import { Button, IconButton } from '../components/button.tsx'
import { TextField } from '../components/fields.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillLabel } from '../library.ts'
import { useT } from '../translate.ts'
import { openCaseDialog } from './case-dialog.tsx'
import { showCasesAddedToast } from './case-transfer.tsx'
import { OutcomeChangeBadge, OutcomeStatus, SelectionCounts } from './result.tsx'
import { ResolveOverlapLink } from './skill-link.tsx'

interface CaseListProps {
  skillId: SkillId
  kind: CaseKind
}

export function CaseList({ skillId, kind, cases }: CaseListProps & { cases: readonly CaseView[] }) {
  const t = useT()
  const [visibleCases, showMoreButton] = usePagination(cases)
  const title = t(`tests.kind.${kind}`)
  return (
    <section className="stack tight" aria-label={title}>
      <div className="row">
        <h3>{title}</h3>
        <span className="small muted grow">{t(`tests.kind.${kind}.hint`)}</span>
      </div>
      <ul className="rows case-list">
        {visibleCases.map((testCase) => (
          <CaseRow key={testCase.id} testCase={testCase} />
        ))}
        {showMoreButton && <li>{showMoreButton}</li>}
        <li className="case-add">
          {kind === 'other' ? (
            <Button variant="quiet" icon={Plus} onPress={() => void openCaseDialog({ skillId, kind })}>
              {t('tests.addFor.other')}
            </Button>
          ) : (
            <QuickAddForm skillId={skillId} kind={kind} />
          )}
        </li>
      </ul>
    </section>
  )
}

function QuickAddForm({ skillId, kind }: CaseListProps) {
  const t = useT()
  const [query, setQuery] = useState('')
  async function addCase() {
    if (!query.trim()) return
    setQuery('')
    const counts = await invokeRequest('addCases', { skillId, cases: [{ query, kind }] }).catch((error: unknown) => {
      setQuery(query)
      throw error
    })
    // The new row already confirms success, so show a toast only if nothing was added.
    if (counts.count === 0) showCasesAddedToast(counts)
  }
  function handlePaste(event: ClipboardEvent) {
    const pastedText = event.clipboardData.getData('text/plain').trim()
    if (!pastedText.includes('\n')) return
    event.preventDefault()
    void openCaseDialog({ skillId, kind, query: pastedText })
  }
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault()
        void addCase()
      }}
    >
      <Plus aria-hidden className="muted" />
      <TextField
        label={t(`tests.addFor.${kind}`)}
        hideLabel
        placeholder={t(`tests.addFor.${kind}`)}
        value={query}
        onChange={setQuery}
        onPaste={handlePaste}
      />
      {query.trim() && <Button type="submit">{t('tests.add')}</Button>}
    </form>
  )
}

function CaseRow({ testCase }: { testCase: CaseView }) {
  const t = useT()
  const { id, skillId, query, kind, other, isPrivate, result } = testCase
  const otherSkillName = useSkillLabel(other) || undefined
  async function removeCase() {
    await invokeRequest('removeCases', { skillId, ids: [id] })
    const restoreCase = () => invokeRequest('addCases', { skillId, cases: [{ query, kind, other, isPrivate }] })
    showToast(createMessage('tests.removed'), { action: { label: createMessage('common.undo'), run: restoreCase } })
  }
  return (
    <li className="case-row">
      <div className="grow">
        <p className="test-query">{query}</p>
        <p className="small muted">
          {otherSkillName && `${t('tests.meantFor', { name: otherSkillName })}${result ? ' · ' : ''}`}
          {result && (result.cause ? t(result.cause) : <SelectionCounts {...result} />)}{' '}
          {result?.outcome === 'fail' && !result.stale && (
            <ResolveOverlapLink
              request={query}
              expectedSkillId={getExpectedSkillId(testCase)}
              selectedSkillId={result.counts[0]?.skillId}
            />
          )}
        </p>
      </div>
      <div className="row">
        {isPrivate && <span className="small muted">{t('diagnosis.private')}</span>}
        {result && <OutcomeChangeBadge result={result} />}
        <OutcomeStatus result={result} />
      </div>
      <div className="case-actions">
        <IconButton icon={Pencil} label={t('tests.editCase')} onPress={() => void openCaseDialog(testCase)} />
        <IconButton icon={Trash2} label={t('tests.removeCase')} onPress={removeCase} />
      </div>
    </li>
  )
}
