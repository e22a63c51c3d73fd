import { useState } from 'react'
import { getAgentName } from '../../shared/agents/catalog.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import type { AgentScope, AgentView } from '../../shared/ipc/agents.ts'
import type { FitPreview, FitSkillView } from '../../shared/ipc/fit.ts'
import type { Message } from '../../shared/messages/message.ts'
import { ChangeDiff } from '../changes/change-diff.tsx'
import { tryApplyChange } from '../changes/try-apply-change.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox, Select } from '../components/fields.tsx'
import { Details, QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { openShorteningDialog, type FitDialogOptions } from './actions.tsx'
import { ModelSelect } from './model-select.tsx'
import { PinList } from './pin-list.tsx'
import { getAgentKind } from '../../shared/agent-id.ts'
import './fit.css'

const DEFAULT_PERCENT = 'default'
const PERCENT_OPTIONS = [1, 3, 5, 20, 50]

function PlanDetails({ plan: { steps, outcome, limitations, preview } }: { plan: FitPreview }) {
  const t = useT()
  return (
    <>
      <Banner tone={limitations.length > 0 ? 'warning' : 'success'}>
        <div className="stack tight">
          {[outcome, ...limitations].map((message) => (
            <p key={message.id}>{t(message)}</p>
          ))}
        </div>
      </Banner>
      {steps.length > 0 && (
        <ol className="fit-steps stack tight">
          {steps.map(({ kind, message, skills = [] }) => (
            <li key={kind}>
              {t(message)}
              {skills.length > 1 && (
                <Details label={t('fit.plan.skills')}>{escapeBidiControls(skills.join(', '))}</Details>
              )}
            </li>
          ))}
        </ol>
      )}
      {preview.blockingError && <Banner tone="error">{t(preview.blockingError)}</Banner>}
      {preview.files.length > 0 && (
        <Details label={t('fit.plan.files')}>
          <ChangeDiff preview={preview} layout="inline" />
        </Details>
      )}
    </>
  )
}

interface FitFormProps extends Pick<FitDialogOptions, 'pinnedIds'> {
  scope: AgentScope
  view: AgentView
  skills: readonly FitSkillView[]
  onApplied(): void
}

function FitForm({ scope, view, skills, pinnedIds: requestedIds = [], onApplied }: FitFormProps) {
  const t = useT()
  const storedIds = skills.filter(({ isPinned }) => isPinned).map(({ skillId }) => skillId)
  const [pinnedIds, setPinnedIds] = useState(() => [...new Set([...requestedIds, ...storedIds])])
  const [percent, setPercent] = useState(DEFAULT_PERCENT)
  const [allowsDisabling, setAllowsDisabling] = useState(false)
  const [failure, setFailure] = useState<Message>()
  const request = {
    ...scope,
    pinnedIds,
    unpinnedIds: storedIds.filter((skillId) => !pinnedIds.includes(skillId)),
    maxPercent: percent === DEFAULT_PERCENT ? undefined : Number(percent),
    allowsDisabling,
  }
  const planQuery = useIpcQuery('previewFit', request, { keepsPreviousData: true })
  const plan = planQuery.data
  const isPartial = Boolean(plan?.limitations.length)

  async function handleApply() {
    if (!plan) return
    const result = await tryApplyChange(plan.preview)
    if (result.kind === 'applied') return onApplied()
    setFailure(result.message)
    planQuery.reload()
  }

  const footer = (
    <>
      <Button onPress={() => openShorteningDialog(scope)}>{t('shorten.open')}</Button>
      <span className="grow small muted">{t('fit.restart')}</span>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button
        variant="primary"
        isDisabled={!plan?.steps.length || planQuery.isPreviousData || plan.preview.blockingError !== undefined}
        onPress={handleApply}
      >
        {t(isPartial ? 'fit.applyPartial' : 'fit.apply')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('fit.title', { agent: view.name })} size="wide" footer={footer}>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <div className="fit-columns">
        <PinList skills={skills} pinnedIds={pinnedIds} onChange={setPinnedIds} />
        <section className="stack" aria-label={t('fit.plan')}>
          <div className="fit-options">
            <ModelSelect view={view} />
            {getAgentKind(view.id) === 'claude-code' && (
              <Select
                label={t('fit.maxPercent')}
                value={percent}
                onChange={setPercent}
                options={[
                  { value: DEFAULT_PERCENT, label: t('fit.maxPercent.default') },
                  ...PERCENT_OPTIONS.map((value) => ({
                    value: String(value),
                    label: t('fit.maxPercent.value', { percent: value }),
                  })),
                ]}
              />
            )}
          </div>
          <h3>{t('fit.plan')}</h3>
          <QueryResultView query={planQuery}>{(currentPlan) => <PlanDetails plan={currentPlan} />}</QueryResultView>
          {plan?.canDisable && (isPartial || allowsDisabling) && (
            <Checkbox isSelected={allowsDisabling} onChange={setAllowsDisabling}>
              {t('fit.allowDisabling')}
            </Checkbox>
          )}
        </section>
      </div>
    </Dialog>
  )
}

export function FitDialog({ agentId, projectId, ...props }: FitDialogOptions & { onApplied(): void }) {
  const t = useT()
  const scope = { agentId, projectId }
  const viewQuery = useIpcQuery('getAgentView', scope)
  const skillsQuery = useIpcQuery('listFitSkills', scope)
  if (viewQuery.data && skillsQuery.data)
    return <FitForm {...props} scope={scope} view={viewQuery.data} skills={skillsQuery.data} />
  const error = viewQuery.error ?? skillsQuery.error
  return (
    <Dialog title={t('fit.title', { agent: getAgentName(agentId) })} size="wide">
      {error ? <Banner tone="error">{t(error)}</Banner> : <p className="muted">{t('common.loading')}</p>}
    </Dialog>
  )
}
