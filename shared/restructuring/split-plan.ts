import * as z from 'zod'

export const MAX_NEW_SKILLS = 20

/** `shared` stays, and is also copied into every new skill. A number is an index into `SplitPlan.skills`. */
export const sectionTargetSchema = z.union([z.enum(['keep', 'shared', 'reference']), z.int().min(0)])
export type SectionTarget = z.infer<typeof sectionTargetSchema>

export const splitPlanSchema = z.object({
  /** One for each section. */
  targets: z.array(sectionTargetSchema),
  skills: z.array(z.object({ name: z.string(), description: z.string() })).max(MAX_NEW_SKILLS),
  /** The description of the original after the split. */
  description: z.string(),
})
export type SplitPlan = z.infer<typeof splitPlanSchema>
