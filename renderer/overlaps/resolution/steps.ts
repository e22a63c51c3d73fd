import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { OverlapGroupMember, RemovalPreview, Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'

export interface AppliedResolution {
  readonly decision: RoutingDecision
  readonly preview: ChangePreview
}

export type ResolutionStep =
  | { readonly kind: 'choose' }
  | { readonly kind: 'reword'; readonly decision: RoutingDecision; readonly suggestedRewordings: Rewording[] }
  | {
      readonly kind: 'remove'
      readonly action: 'off' | 'keep'
      readonly side: OverlapGroupMember
      readonly removal: RemovalPreview
    }
  | ({ readonly kind: 'applied'; readonly shouldVerifyOnMount: boolean } & AppliedResolution)

export interface StepProps {
  readonly sides: readonly OverlapGroupMember[]
  onStepChange(step: ResolutionStep): void
  /** Closes the dialog because the overlap has been answered. */
  onAnswer(): void
  onClose(): void
}
