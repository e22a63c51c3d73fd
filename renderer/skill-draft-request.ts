import { create } from 'zustand'
import type { DraftSource } from '../shared/authoring/source.ts'

export interface SkillDraftRequest {
  /** A stored draft. Without it, a new draft is started. */
  readonly draftId?: string
  readonly source?: DraftSource
}

/** Lets any feature open the New skill dialog, which belongs to a later layer. */
export const useSkillDraftRequest = create<{ request?: SkillDraftRequest }>(() => ({}))

export function openSkillDraft(request: SkillDraftRequest = {}): void {
  useSkillDraftRequest.setState({ request })
}
