import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import { splitPlanSchema, type SplitPlan } from '../restructuring/split-plan.ts'
import type { CostEstimate } from '../skill/tokens.ts'
import { defineRequest, skillId } from './request.ts'

export interface SplitOutline {
  /** Identifies the text that the sections belong to. */
  readonly digest: string
  readonly sections: readonly {
    /** Undefined for the text before the first section. */
    readonly title?: string
    readonly isNested: boolean
    readonly lineCount: number
    /** An unused skill name. */
    readonly suggestedName: string
  }[]
  /** Made without a model. */
  readonly plan: SplitPlan
}

const pairShape = { retainedId: skillId, absorbedId: skillId }

export const restructuringRequests = {
  getSplitOutline: defineRequest<SplitOutline>().acceptInput({ skillId }),
  previewSplit: defineRequest<ChangePreview>().acceptInput({ skillId, digest: z.string(), plan: splitPlanSchema }),
  getMergedDescription: defineRequest<string>().acceptInput(pairShape),
  previewMerge: defineRequest<ChangePreview>().acceptInput({ ...pairShape, description: z.string() }),
  /** One skill for `suggestSplit`, and two for `suggestMergedDescription`. */
  estimateRestructuringCost: defineRequest<CostEstimate>().acceptInput({ skillIds: z.array(skillId).min(1).max(2) }),
  suggestSplit: defineRequest<SplitPlan>().acceptInput({ skillId }),
  suggestMergedDescription: defineRequest<string>().acceptInput(pairShape),
}
