import { ChevronRight, ClipboardPaste, MessagesSquare } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { RecentRequest } from '../../shared/ipc/diagnosis.ts'
import { MAX_REQUEST_LENGTH } from '../../shared/ipc/routing.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { Dialog } from '../components/dialog.tsx'
import { SearchField, Select, TextField } from '../components/fields.tsx'
import { LoadingIndicator, QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { VirtualList } from '../components/virtual-list.tsx'
import { useLibrary } from '../library.ts'
import { matchesSearchTerms } from '../overlaps/search.ts'
import { useT } from '../translate.ts'
import { ConversationConsentCard, useConversationAccess } from '../usage/conversation-consent.tsx'
import { useIpcQuery } from '../use-ipc-query.ts'
import { MissedRequests } from './missed-requests.tsx'
import { RequestDetails, type ChosenRequest } from './steps.tsx'

const ROW_HEIGHT = 54
const NO_PROJECT = 'none'

interface RequestStepProps {
  onSelect(request: ChosenRequest, skillId?: SkillId): void
}

function RecentRequestList({ requests, onSelect }: RequestStepProps & { requests: readonly RecentRequest[] }) {
  const t = useT()
  const [search, setSearch] = useState('')
  const items = requests
    .filter(({ text }) => matchesSearchTerms({ name: '', description: text }, search))
    .map((request) => ({ id: request.id, name: request.text, request }))
  return (
    <>
      <div className="row">
        <SearchField label={t('diagnosis.search')} autoFocus value={search} onChange={setSearch} />
      </div>
      {items.length === 0 ? (
        <p className="muted">{t('diagnosis.noRequests')}</p>
      ) : (
        <div className="diagnosis-requests">
          <VirtualList
            label={t('diagnosis.recent')}
            items={items}
            rowHeight={ROW_HEIGHT}
            onAction={({ request }) => onSelect(request)}
          >
            {({ request }) => (
              <div className="row">
                <div className="grow">
                  <p className="truncate">{request.text}</p>
                  <RequestDetails request={request} />
                </div>
                <ChevronRight aria-hidden className="muted" />
              </div>
            )}
          </VirtualList>
        </div>
      )}
    </>
  )
}

function RecentRequests({ onSelect }: RequestStepProps) {
  const t = useT()
  return (
    <QueryResultView query={useIpcQuery('listRecentRequests', {}, { refreshOn: [] })}>
      {({ requests, failureCount }) => (
        <div className="stack diagnosis-recent">
          {failureCount > 0 && <Banner tone="warning">{t('diagnosis.unreadable', { count: failureCount })}</Banner>}
          <RecentRequestList requests={requests} onSelect={onSelect} />
          <MissedRequests onDiagnose={(request) => onSelect(request, request.skillId)} />
        </div>
      )}
    </QueryResultView>
  )
}

function PasteRequestDialog({ onSelect, secondaryAction }: RequestStepProps & { secondaryAction?: ReactNode }) {
  const t = useT()
  const { agents, settings } = useLibrary()
  const projects = settings.directories.filter(({ kind }) => kind === 'project')
  const [input, setInput] = useDialogDraft(['diagnosis-request'], '')
  const [agentId, setAgentId] = useState(agents[0]?.id ?? '')
  const [projectId, setProjectId] = useState(NO_PROJECT)
  const text = input.trim().slice(0, MAX_REQUEST_LENGTH)
  const submitRequest = () => onSelect({ text, agentId, projectId: projectId === NO_PROJECT ? undefined : projectId })
  const footer = (
    <>
      {secondaryAction}
      <span className="grow" />
      <Button variant="primary" isDisabled={!text} onPress={submitRequest}>
        {t('diagnosis.next')}
      </Button>
    </>
  )
  return (
    <Dialog size="medium" title={t('diagnosis.whichRequest')} footer={footer}>
      <TextField
        label={t('diagnosis.paste')}
        autoFocus
        rows={4}
        hint={input.trim().length > MAX_REQUEST_LENGTH ? t('try.cut', { limit: MAX_REQUEST_LENGTH }) : undefined}
        value={input}
        onChange={setInput}
      />
      <Select
        label={t('diagnosis.agent')}
        options={agents.map(({ id, name }) => ({ value: id, label: name }))}
        value={agentId}
        onChange={setAgentId}
      />
      {projects.length > 0 && (
        <Select
          label={t('diagnosis.project')}
          options={[
            { value: NO_PROJECT, label: t('diagnosis.noProject') },
            ...projects.map(({ id, location }) => ({ value: id, label: location })),
          ]}
          value={projectId}
          onChange={setProjectId}
        />
      )}
    </Dialog>
  )
}

export function RequestStep({ startsWithPaste, onSelect }: RequestStepProps & { startsWithPaste: boolean }) {
  const t = useT()
  const { data: access, error } = useConversationAccess()
  const [isPasting, setPasting] = useState(startsWithPaste)
  if (error || access?.agents.length === 0) return <PasteRequestDialog onSelect={onSelect} />
  const modeButton = (
    <Button icon={isPasting ? MessagesSquare : ClipboardPaste} onPress={() => setPasting(!isPasting)}>
      {t(isPasting ? 'diagnosis.pickInstead' : 'diagnosis.pasteInstead')}
    </Button>
  )
  if (isPasting) return <PasteRequestDialog onSelect={onSelect} secondaryAction={modeButton} />
  return (
    <Dialog size="medium" title={t('diagnosis.whichRequest')} footer={modeButton}>
      {!access && <LoadingIndicator />}
      {access &&
        (access.isGranted ? <RecentRequests onSelect={onSelect} /> : <ConversationConsentCard access={access} />)}
    </Dialog>
  )
}
