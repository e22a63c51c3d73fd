import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import type { PricedEstimate } from '../evaluation/prices.ts'
import type { GainAssessment } from '../improvement/gain.ts'
import { defineRequest, skillId } from './request.ts'

export interface ImprovementOutcome extends Omit<GainAssessment, 'isGain'> {
  /** Set only for a measured gain. */
  readonly preview?: ChangePreview
}

export const improvementRequests = {
  estimateInstructionImprovement: defineRequest<PricedEstimate>().acceptInput({ skillId }),
  /** Runs the job `instruction-improvement`, and writes nothing. */
  improveInstructions: defineRequest<ImprovementOutcome>().acceptInput({
    skillId,
    allowsScripts: z.boolean().optional(),
  }),
}
