import { useState } from 'react'
import type { OverlapGroupView, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { isResolvableByRewording } from '../../../shared/overlaps/overlap-groups.ts'
import type { OverlapPair } from '../../../shared/overlaps/pair.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { useDialogDraft } from '../../components/dialog-draft.ts'
import { showDialog } from '../../components/dialog.tsx'
import { invokeRequest } from '../../ipc-client.ts'
import { AppliedStep } from './applied-step.tsx'
import { ChooseStep } from './choose-step.tsx'
import { RemoveStep } from './remove-step.tsx'
import { RewordStep } from './reword-step.tsx'
import type { ResolutionStep } from './steps.ts'
import './resolution.css'

interface ResolutionDialogProps {
  group: OverlapGroupView
  pair?: OverlapPair
  initialStep: ResolutionStep
  onAnswer(): void
  onClose(): void
  onDismiss(): void
}

function ResolutionDialog({ group, pair, initialStep, onAnswer, onClose, onDismiss }: ResolutionDialogProps) {
  const [step, setStep] = useState(initialStep)
  const [request, setRequest] = useDialogDraft(
    ['resolution-request', group.members.map(({ skillId }) => skillId).sort(), group.request],
    group.request,
  )
  const stepProps = { sides: group.members, onStepChange: setStep, onAnswer, onClose }
  switch (step.kind) {
    case 'choose':
      return (
        <ChooseStep {...stepProps} pair={pair} agents={group.agents} request={request} onRequestChange={setRequest} />
      )
    case 'reword':
      return (
        <RewordStep
          {...stepProps}
          {...step}
          onBack={group.members.length > 1 ? () => setStep({ kind: 'choose' }) : onDismiss}
        />
      )
    case 'remove':
      return <RemoveStep {...stepProps} {...step} />
    case 'applied':
      return <AppliedStep {...stepProps} {...step} />
  }
}

/** Resolves with true if the user answered, and with false if the dialog was closed otherwise. */
export async function showResolutionDialog(skillIds: readonly SkillId[], decision?: RoutingDecision): Promise<boolean> {
  const pair = (await invokeRequest('findWorstPair', { skillIds: [...skillIds] })) ?? undefined
  const explanation = await invokeRequest('explainOverlapGroup', { skillIds: [...skillIds] })
  const group = {
    ...explanation,
    request: decision?.request ?? pair?.confirmed?.query ?? pair?.review?.request ?? explanation.request,
  }
  // Rewording cannot help a model distinguish two skills with the same name, so those pairs start at the `choose` step.
  const initialStep: ResolutionStep =
    decision && (!pair || isResolvableByRewording(pair) || pair.kind === 'confusable-names')
      ? { kind: 'reword', decision, suggestedRewordings: await invokeRequest('suggestRewordings', { decision }) }
      : { kind: 'choose' }
  const isAnswered = await showDialog<boolean>((close, dismiss) => (
    <ResolutionDialog
      group={group}
      pair={pair}
      initialStep={initialStep}
      onAnswer={() => close(true)}
      onClose={() => close()}
      onDismiss={dismiss}
    />
  ))
  return isAnswered ?? false
}
