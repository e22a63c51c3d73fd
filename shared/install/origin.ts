import * as z from 'zod'
import { OWNER_PATTERN, REPO_PATTERN } from './address.ts'

/** A skill's install source. `path` is its directory inside the source, and empty if the source root is the skill. */
export const originSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('github'),
    owner: z.string().regex(OWNER_PATTERN),
    repo: z.string().regex(REPO_PATTERN),
    ref: z.string().optional(),
    /** The `skills` installer does not record it. */
    commit: z.string().optional(),
    path: z.string(),
  }),
  z.object({ kind: z.literal('file'), location: z.string(), path: z.string() }),
])
export type Origin = z.infer<typeof originSchema>
