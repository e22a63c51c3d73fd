import { ArrowLeft } from 'lucide-react'
import { useState } from 'react'
import type { BatchResolutionPreview, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { createMessage, toErrorMessage, type Message } from '../../../shared/messages/message.ts'
import { isResolvableByRewording, type OverlapGroup } from '../../../shared/overlaps/overlap-groups.ts'
import { getPairRequest } from '../../../shared/overlaps/pair.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { ChangeDiff } from '../../changes/change-diff.tsx'
import { undoChange } from '../../changes/try-apply-change.ts'
import { Button } from '../../components/button.tsx'
import { useDialogDraft } from '../../components/dialog-draft.ts'
import { Dialog, showDialog } from '../../components/dialog.tsx'
import { SegmentedControl } from '../../components/fields.tsx'
import { Banner } from '../../components/status.tsx'
import { showToast } from '../../components/toast.tsx'
import { invokeRequest } from '../../ipc-client.ts'
import { useSkillNameLookup } from '../../library.ts'
import { useT } from '../../translate.ts'
import { OverlapCardText } from '../overlap-cards.tsx'
import { BatchAppliedStep } from './batch-applied-step.tsx'
import './batch.css'

/** Any other answer is the id of the winner. */
const [UNANSWERED, ACCEPTED] = ['unanswered', 'accepted']

const getGroupKey = ({ skillIds }: OverlapGroup) => skillIds.join()

async function createDecision({ skillIds, worstPair }: OverlapGroup, winner: SkillId): Promise<RoutingDecision> {
  const request =
    getPairRequest(worstPair) ?? (await invokeRequest('explainOverlapGroup', { skillIds: [...skillIds] })).request
  return { request, winner, losers: skillIds.filter((id) => id !== winner) }
}

function AnswerRow({
  group,
  answer,
  onChange,
}: {
  group: OverlapGroup
  answer: string
  onChange(answer: string): void
}) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const candidateIds = isResolvableByRewording(group.worstPair) ? group.skillIds : []
  return (
    <li className="stack tight">
      <OverlapCardText group={group} />
      <SegmentedControl
        label={t('batch.question', { names: group.skillIds.map(getSkillName) })}
        value={answer}
        onChange={onChange}
        options={[
          { value: UNANSWERED, label: t('batch.later') },
          ...candidateIds.map((id) => ({ value: id, label: getSkillName(id) })),
          { value: ACCEPTED, label: t('resolve.differentJobs') },
        ]}
      />
    </li>
  )
}

function BatchDialog({ groups, onClose }: { groups: readonly OverlapGroup[]; onClose(): void }) {
  const t = useT()
  const [answers, setAnswers] = useDialogDraft<Record<string, string>>(['batch', groups.map(getGroupKey)], {})
  const [plan, setPlan] = useState<BatchResolutionPreview & { decisions: RoutingDecision[] }>()
  const [isApplied, setApplied] = useState(false)
  const [failure, setFailure] = useState<Message>()
  const getAnswer = (group: OverlapGroup) => answers[getGroupKey(group)] ?? UNANSWERED
  const acceptedGroups = groups.filter((group) => getAnswer(group) === ACCEPTED)
  const decidedGroups = groups.filter((group) => group.skillIds.includes(getAnswer(group)))
  const answerCount = acceptedGroups.length + decidedGroups.length

  const createActionHandler = (action: () => Promise<void>) => () => {
    setFailure(undefined)
    return action().catch((error: unknown) => setFailure(toErrorMessage(error)))
  }
  async function setGroupsAccepted(isAccepted: boolean) {
    for (const { skillIds } of acceptedGroups)
      await invokeRequest('setOverlapAccepted', { skillIds: [...skillIds], isAccepted })
  }
  async function previewAnswers() {
    const decisions = await Promise.all(decidedGroups.map((group) => createDecision(group, getAnswer(group))))
    setPlan({ decisions, ...(await invokeRequest('previewBatchResolution', { decisions })) })
  }
  async function acceptGroups() {
    await setGroupsAccepted(true)
    onClose()
    showToast(createMessage('settle.accepted'), {
      action: { label: createMessage('common.undo'), run: () => setGroupsAccepted(false) },
    })
  }

  const failureBanner = failure && <Banner tone="error">{t(failure)}</Banner>
  if (!plan) {
    const hasEdits = decidedGroups.length > 0 || answerCount === 0
    const footer = (
      <>
        <div className="grow">
          {failureBanner || (
            <span className="muted">{t('batch.answered', { count: answerCount, total: groups.length })}</span>
          )}
        </div>
        <Button slot="close">{t('common.cancel')}</Button>
        <Button
          variant="primary"
          isDisabled={answerCount === 0}
          onPress={createActionHandler(hasEdits ? previewAnswers : acceptGroups)}
        >
          {t(hasEdits ? 'batch.preview' : 'settle.apply')}
        </Button>
      </>
    )
    return (
      <Dialog key="answers" size="wide" title={t('batch.title')} footer={footer}>
        <p className="muted">{t('batch.hint')}</p>
        <ul className="rows batch-answers">
          {groups.map((group) => (
            <AnswerRow
              key={getGroupKey(group)}
              group={group}
              answer={getAnswer(group)}
              onChange={(answer) => setAnswers((previous) => ({ ...previous, [getGroupKey(group)]: answer }))}
            />
          ))}
        </ul>
      </Dialog>
    )
  }

  const { preview } = plan
  async function applyAnswers() {
    const result = await invokeRequest('applyChange', { changeId: preview.id })
    if (result.kind !== 'applied') return setFailure(result.message)
    // An acceptance holds for the current descriptions, so it is stored after they have changed.
    await setGroupsAccepted(true).finally(() => setApplied(true))
  }
  async function undoAnswers() {
    const isUndone = await undoChange(preview)
    if (isUndone) await setGroupsAccepted(false)
    return isUndone
  }
  if (isApplied) return <BatchAppliedStep {...plan} initialFailure={failure} onUndo={undoAnswers} onClose={onClose} />

  const footer = (
    <>
      <Button variant="quiet" icon={ArrowLeft} onPress={createActionHandler(async () => setPlan(undefined))}>
        {t('settle.back')}
      </Button>
      <div className="grow">{failureBanner}</div>
      <Button
        variant="primary"
        autoFocus
        isDisabled={Boolean(preview.blockingError)}
        onPress={createActionHandler(applyAnswers)}
      >
        {t('settle.apply')}
      </Button>
    </>
  )
  return (
    <Dialog key="preview" size="wide" title={t(preview.title)} footer={footer}>
      {acceptedGroups.length > 0 && <p>{t('batch.accepted', { count: acceptedGroups.length })}</p>}
      <ChangeDiff preview={preview} />
    </Dialog>
  )
}

export async function showBatchDialog(groups: readonly OverlapGroup[]): Promise<void> {
  await showDialog<boolean>((close) => <BatchDialog groups={groups} onClose={() => close(true)} />)
}
