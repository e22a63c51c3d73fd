import * as z from 'zod'

/** `output` exists only for type inference. */
export interface RequestDefinition<Input, Output> {
  readonly input: z.ZodType<Input>
  readonly output?: Output
}

/**
 * Declares a request: `openSkill: defineRequest<SkillDetail>().acceptInput({ skillId })`. Unknown input fields are
 * rejected.
 */
export function defineRequest<Output = void>() {
  return {
    acceptInput: <Shape extends z.ZodRawShape>(
      shape: Shape,
    ): RequestDefinition<z.infer<z.ZodObject<Shape, z.core.$strict>>, Output> => ({
      input: z.strictObject(shape),
    }),
  }
}

export type InferInput<R> = R extends RequestDefinition<infer Input, unknown> ? Input : never
export type InferOutput<R> = R extends RequestDefinition<unknown, infer Output> ? Output : never

export type RequestHandlers<Requests> = {
  [Name in keyof Requests]: (
    input: InferInput<Requests[Name]>,
  ) => InferOutput<Requests[Name]> | Promise<InferOutput<Requests[Name]>>
}

export const skillId = z.string().regex(/^[0-9a-f]{16}$/)
